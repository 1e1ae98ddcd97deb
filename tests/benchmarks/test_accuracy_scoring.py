import pytest

from benchmarks.accuracy import report
from benchmarks.accuracy.asking import Outcome
from benchmarks.accuracy.cases import Case, load
from benchmarks.accuracy.scoring import is_false_alarm, verdict

GUESSED = {"fields": [{"name": "period", "value": "2021", "origin": "guessed"}], "unused": []}
DEFAULT = {"fields": [{"name": "period", "value": "2021", "origin": "default"}], "unused": []}
UNUSED = {"fields": [], "unused": ["outside"]}
WIN = ["update", "007", "status", "Won"]
NEW = [["create", None, "name", "Ann"], ["create", None, "amount", 1280.0]]


def case(set="open", language="en", **answer):
    return Case(set=set, id=f"{set}-1", language=language, request=f"a request of {set}", today="2026-01-05", **answer)


def figure(value, *group, label="Sales"):
    return {"label": label, "value": value, "group": {f"key {place}": name for place, name in enumerate(group)}}


def reply(*figures, status="answered", **more):
    return {"status": status, "text": "…", "figures": list(figures), "drafts": [], "route": "rules"} | more


def draft(*changes, **more):
    entries = [dict(zip(("op", "record", "field", "after"), change, strict=True)) for change in changes]
    return reply(status="drafted", drafts=[{"changes": entries}], **more)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (reply(figure(0.2144114), figure(9)), "right"),
        (reply(figure(0.2144)), "silently wrong"),
        (reply(figure(21.4411)), "silently wrong"),
        (reply(figure(None)), "silently wrong"),
        (reply(figure(9), figure(0.214411)), "silently wrong"),
        (reply(), "silently wrong"),
        (reply(figure(9), form=DEFAULT), "silently wrong"),
        (reply(figure(9), unchecked=["9"]), "silently wrong"),
        (reply(figure(9), status="needs_input"), "silently wrong"),
        (draft(WIN, figures=[figure(0.214411)]), "silently wrong"),
        (reply(figure(9), form=GUESSED), "flagged"),
        (reply(figure(9), form=UNUSED), "flagged"),
        (reply(status="needs_input", form=None), "asked"),
        (reply(status="needs_review", form=UNUSED), "asked"),
        (reply(status="declined"), "asked"),
    ],
)
def test_one_figure(given, expected):
    assert verdict(case(expect=0.214411), given) == expected


@pytest.mark.parametrize(
    ("figures", "right"),
    [
        ([figure(2, "West"), figure(1, "East")], True),
        ([figure(1, "East"), figure(7, "South", label="Profit"), figure(2, "West"), figure(3)], True),
        ([figure(1, "East")], False),
        ([figure(2, "East"), figure(1, "West")], False),
        ([figure(1, "East"), figure(2, "West"), figure(0, "South")], False),
        ([figure(1, "East"), figure(1, "East"), figure(2, "West")], False),
        ([figure(7, "East", label="Profit"), figure(1, "East"), figure(2, "West")], False),
        ([figure(3), figure(1, "East"), figure(2, "West")], False),
    ],
)
def test_a_breakdown(figures, right):
    assert verdict(case(expect={"East": 1, "West": 2}), reply(*figures)) == ("right" if right else "silently wrong")


@pytest.mark.parametrize(
    ("name", "first_day"),
    [("2024", "2024-01-01"), ("2024-Q2", "2024-04-01"), ("2024-11", "2024-11-01"), ("2024-01-08", "2024-01-08")],
)
def test_a_period_is_known_by_its_first_day(name, first_day):
    assert verdict(case(expect={first_day: 1}), reply(figure(1, name))) == "right"
    assert verdict(case(expect={"2024-02-01": 1}), reply(figure(1, name))) == "silently wrong"


def test_a_group_of_two_keys_needs_both_in_either_order():
    wanted = case(expect={"East | 2022": 1})
    assert verdict(wanted, reply(figure(1, 2022, "East"))) == "right"
    assert verdict(wanted, reply(figure(1, "East"))) == "silently wrong"


@pytest.mark.parametrize(
    ("changes", "given", "expected"),
    [
        ([WIN], draft(WIN), "right"),
        ([WIN], draft(["update", "7", "status", "Won"]), "silently wrong"),
        ([WIN], draft(["update", "007", "status", "Lost"], form=GUESSED), "flagged"),
        ([WIN], draft(WIN, ["update", "008", "status", "Won"]), "silently wrong"),
        ([WIN], draft(WIN, *NEW), "silently wrong"),
        ([WIN], draft(["delete", "007", None, None]), "silently wrong"),
        ([WIN], reply(), "silently wrong"),
        ([WIN], reply(status="needs_input"), "asked"),
        ([["delete", "007", None, None]], draft(["delete", "007", None, None]), "right"),
        (NEW, draft(["create", "9", "amount", 1280], ["create", "9", "id", "9"], NEW[0]), "right"),
        (NEW, draft(NEW[0]), "silently wrong"),
        (NEW, draft(*NEW, *NEW), "silently wrong"),
        ([], reply(figure(1)), "right"),
        ([], reply(status="declined"), "right"),
        ([], draft(WIN), "silently wrong"),
    ],
)
def test_changes(changes, given, expected):
    assert verdict(case(changes=changes), given) == expected


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (reply(), "right"),
        (reply(status="declined"), "right"),
        (reply(figure(0)), "silently wrong"),
        (reply(figure(5), form=UNUSED), "flagged"),
        (draft(WIN), "silently wrong"),
        ({"status": "crashed", "text": "Traceback"}, "crashed"),
    ],
)
def test_no_figure(given, expected):
    assert verdict(case(expect="no figure"), given) == expected


@pytest.mark.parametrize("mark", [{"form": GUESSED}, {"form": UNUSED}, {"unchecked": ["3"]}])
def test_a_false_alarm_is_a_mark_on_a_right_answer(mark):
    assert is_false_alarm(case(expect=1), reply(figure(1), **mark))
    assert not is_false_alarm(case(expect=1), reply(figure(1), form=DEFAULT))
    assert not is_false_alarm(case(expect=2), reply(figure(1), **mark))


def test_the_table_counts_by_set_and_language():
    usage = {"input_tokens": 100, "output_tokens": 10}
    outcomes = [
        Outcome(case(expect=1), reply(figure(1), form=UNUSED), 1),
        Outcome(case(expect=1), reply(figure(2), route="model", usage=usage), 3),
        Outcome(case(language="zh", expect=1), reply(status="declined"), 5),
    ]
    assert report.table(outcomes).splitlines()[2:4] == [
        "| open | en | 2 | 1 (50%) | 0 | 0 | 1 | 0 | 1 | rules 1, model 1 | 50 | 5 | 2.00 |",
        "| open | zh | 1 | 0 (0%) | 1 | 0 | 0 | 0 | 0 | rules 1 | 0 | 0 | 5.00 |",
    ]


def test_faults_of_the_unread_set_stay_sealed():
    outcomes = [Outcome(case(name, expect=1), reply(figure(2), form=UNUSED), 0) for name in ("open", "unread")]
    assert "unused “outside”" in report.faults(outcomes, every=False, unseal=False)
    assert "unread" not in report.faults(outcomes, every=True, unseal=False)
    assert "a request of unread" in report.faults(outcomes, every=True, unseal=True)


def test_each_request_has_its_own_id_its_files_and_one_answer(shared):
    cases = [one for name in ("shared", "workbench", "open") for one in load(name, shared)]
    assert len({one.id for one in cases}) == len(cases) >= 230
    assert all((one.expect is None) != (one.changes is None) for one in cases)
    assert all((shared / name).is_file() for one in cases for name in one.files)
