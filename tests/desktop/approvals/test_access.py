"""Row scope on every route, permissions, and policies that are refused."""

import json

import pytest

from connectors import CountersignError, Filter, Group, InvalidInput, Measure, NotPermitted, Query
from connectors.contract.organisation import Permission
from connectors.sample import ORGANISATION
from desktop.approvals.people import with_people
from desktop.approvals.policy_check import parsed
from desktop.cli import main
from tests.desktop.approvals.office import TASK, TODAY, deal, drafted, mail, records, submitted
from tests.scripted_model import ScriptedModel

SOUTH = (Filter(field="region", values=("South China",)),)
EAST = (Filter(field="region", values=("East China",)),)


@pytest.fixture
def run(alone, capsys):
    def run(person, *words):
        main(["--workspace", str(alone.folder(person)), "--today", str(TODAY), "--as", person, *words, "--json"])
        return json.loads(capsys.readouterr().out)

    return run


def test_the_rep_gets_nothing_of_south_china_by_any_route(alone, run, tmp_path):
    question = ("ask", "Sales in South China last quarter", "--accept-form")
    answer, refusal = run("manager", *question), run("rep", *question)
    assert answer["figures"]
    assert (refusal["status"], refusal["figures"]) == ("declined", [])
    assert "South China were" not in json.dumps(run("rep", "audit", "export"))
    assert {entry["person"] for entry in run("rep", "audit", "export")["entries"]} == {"rep"}
    rep = alone["rep"]
    access = rep.access["sample"]
    version = alone["manager"].access["sample"].query(Query(dataset="sales", limit=1)).version
    for dataset in (each for each in access.describe() if each.find("region")):
        assert access.query(Query(dataset=dataset.name, filters=SOUTH, version=version)).rows == 0
    assert access.run_sql("SELECT DISTINCT region FROM sales", {"sales": ()}).rows == (("East China",),)
    assert not {each["city"] for each in records(rep, "accounts", region="South China")} & set(
        access.visible_values("sales", "city")
    )
    rep.export("sample", Query(dataset="orders"), tmp_path / "orders.csv")
    assert "South China" not in (tmp_path / "orders.csv").read_text("utf-8")
    south = records(rep, "opportunities", region="South China")[0]
    assert access.preview(deal(south["opportunity_id"], value=1)).rows == ()
    with pytest.raises(InvalidInput) as refused:
        access.preview(TASK.but(values={"subject": "x", "account": "Nowhere"}))
    assert south["account"] not in str(refused.value)


def test_a_model_gets_nothing_of_south_china_either(alone, run, monkeypatch):
    model = ScriptedModel()
    model.will_call("find_records", dataset="orders", filters=[{"field": "region", "values": ["South China"]}])
    model.will_say("I cannot.")
    monkeypatch.setattr("desktop.workspace.Workspace.model", lambda _: model)
    answer = run("rep", "ask", "Peek at whatever the southern colleagues booked", "--accept-form")
    assert (answer["route"], answer["figures"], answer["evidence"]) == ("model", [], [])


def test_the_outbox_shows_only_what_one_sent_or_signed(alone):
    submitted(alone["marketer"], mail(alone["manager"].person.email, "Secret plan"))
    alone["manager"].desk.approve(submitted(alone["rep"], mail("x@other.example", "Offer")).id)
    for person, bodies in (
        ("rep", ["Offer"]),
        ("manager", ["Offer"]),
        ("marketer", ["Secret plan"]),
        ("executive", []),
    ):
        access = alone[person].access["sample"]
        assert [each["body"] for each in access.query(Query(dataset="outbox")).records] == bodies
        assert [body for (body,) in access.run_sql("SELECT body FROM outbox", {"outbox": ()}).rows] == bodies
        assert not any(field.values for field in access.dataset("outbox").fields)


def test_a_linked_field_keeps_to_the_scope_of_its_own_dataset(alone):
    by_tier = Query(dataset="sales", measures=(Measure(aggregate="count"),), group_by=(Group(field="accounts.tier"),))
    in_the_east = alone["rep"].access["sample"].query(by_tier)
    alone.set_person("marketer", scope={"accounts": EAST})
    limited = alone["marketer"].access["sample"].query(by_tier)
    assert limited.lines == in_the_east.lines
    assert "outside your access" in limited.notes[-1]
    hidden = Permission(connection="sample", datasets=("accounts",), may="nothing")
    alone.set_policy(permissions=(hidden, Permission(connection="sample")))
    assert alone["marketer"].access["sample"].dataset("sales").find("accounts.tier") is None
    with pytest.raises(NotPermitted):
        alone["marketer"].access["sample"].query(by_tier)


def test_the_first_line_that_fits_decides_what_may_be_read_and_drafted(alone, run):
    rep, key = alone["rep"], records(alone["rep"], "opportunities", region="East China")[0]["opportunity_id"]
    earlier = drafted(rep, TASK)
    question = ("ask", "What does the travel policy say about hotel limits?", "--accept-form")
    assert "800" in run("rep", *question)["text"]
    alone.set_policy(
        permissions=(
            Permission(
                connection="sample", who=("rep",), datasets=("opp*",), operations=("update",), fields=("value",)
            ),
            Permission(connection="sample", who=("Sales",), may="read"),
            Permission(connection="documents", datasets=("refund.*",), may="read"),
        )
    )
    assert "800" not in run("rep", *question)["text"]
    assert alone["marketer"].access["sample"].describe() == ()
    assert drafted(alone["rep"], deal(key, value=1)).state == "draft"
    for act in (
        lambda: drafted(rep, deal(key, stage="Won")),
        lambda: rep.desk.submit(earlier.id),
        lambda: alone["marketer"].access["sample"].run_sql("SELECT * FROM sales", {"sales": ()}),
    ):
        with pytest.raises(NotPermitted):
            act()


def test_a_faulty_policy_is_refused_with_its_place_and_the_last_good_one_stays(alone):
    admin = alone["manager"]
    faults = {
        "Rule 2: There is nobody called “ghost”": lambda p: p["rules"][1].update(signers=["ghost"]),
        "Rule 2: There is no data called “refund”": lambda p: p["rules"][1].update(dataset="refund"),
        "Rule 3: more_record_than": lambda p: p["rules"][2].update(more_record_than=1),
        "Rule 1: Give both": lambda p: p["rules"][0].update(amount_above=5),
        "Person 1: The bosses above": lambda p: p["people"][3].update(boss="rep"),
        "Person 4: Name a deputy": lambda p: p["people"][3].update(active=False),
        "Person 2: An absence": lambda p: p["people"][1].update(away_from="2026-01-01"),
        "Access line 1: “outbox” has no field": lambda p: p["permissions"].append(
            {"connection": "sample", "rows": [{"field": "region", "values": ["x"]}]}
        ),
        "remain an admin": lambda p: [person.update(admin=False) for person in p["people"]],
    }
    for place, spoil in faults.items():
        spoil(policy := ORGANISATION.model_dump(mode="json"))
        with pytest.raises(InvalidInput, match=place):
            admin.save_policy(parsed(json.dumps(policy)), admin.policy.version)
    with pytest.raises(InvalidInput, match="line 2"):
        parsed('{"name":\n oops')
    with pytest.raises(NotPermitted):
        alone["rep"].save_policy(ORGANISATION, 0)
    assert alone["rep"].policy.organisation == ORGANISATION


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("", "line 1"),
        ("name\nAnn\n", "line 1"),
        ("login,boss\nann,\nbob,ghost\n", "line 3: There is nobody"),
        ("login\nann\nann\n", "line 3: The login"),
        ("login,name\nann,Ann,extra\n", "line 2"),
    ],
)
def test_a_faulty_list_of_people_is_refused_with_its_line(tmp_path, text, place):
    (tmp_path / "people.csv").write_text(text)
    with pytest.raises(CountersignError, match=place):
        with_people(ORGANISATION, tmp_path / "people.csv")
