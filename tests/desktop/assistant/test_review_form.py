import pytest
from pytest import approx

from desktop.assistant.conversation.events import Finished, Paused, Progressed, Started
from desktop.assistant.conversation.form import FormEdit
from desktop.workspace import Workspace
from tests.shop import TODAY, Chat, by_group, field, first, marks, total, write_csv, write_lines


def test_nothing_is_read_before_the_form_is_run(lines):
    waiting = lines.ask("sales in Oban", accept=False)
    assert [type(event) for event in lines.events] == [Started, Progressed, Paused]
    assert (waiting.status, waiting.evidence) == ("needs_review", ())
    origins = {each.name: each.origin for each in waiting.form.fields}
    assert origins == {
        "dataset": "default",
        "measures": "said",
        "filter:City": "said",
        "period": "default",
        "group_by": "default",
    }
    turn = lines.run(waiting)
    assert isinstance(lines.events[-1], Finished)
    assert turn.steps[-1].text.endswith(f"{turn.evidence[0].rows} rows read")


def test_exactly_what_was_edited_runs(lines):
    edits = {
        "0/measures": FormEdit(value=["Sum of Profit"]),
        "0/filter:City": FormEdit(value=["Ayr"]),
        "0/filter:Quantity": FormEdit(value=[5], op="at_least"),
        "0/period": FormEdit(value="2024-01-01/2024-12-31"),
    }
    turn = lines.run(lines.ask("sales in Oban in 2025", accept=False), edits)
    assert first(turn) == approx(total("Profit", lambda line: line["Quantity"] >= 5, City="Ayr", year=2024))
    assert (field(turn, "filter:City").edited, marks(turn)) == (True, [])


def test_the_lists_open_with_what_is_useful_for_an_old_file(tmp_path):
    with Workspace(tmp_path / "workspace", today=TODAY.replace(year=2031)) as workspace:
        waiting = Chat.on_files(workspace, write_lines(tmp_path)).ask("sales", accept=False)
        fields = workspace.assistant.open_form(waiting).fields
    offered = {each.name: [choice.label for choice in each.choices] for each in fields}
    assert offered["period"] == ["2026", "2025", "2024"]
    assert (offered["group_by"][0], offered["group_by"][-1]) == ("Region", "Order ID")


def test_the_person_completes_what_was_not_understood(lines):
    waiting = lines.ask("how much dough did we make by region")
    assert (waiting.status, waiting.form.unused, bool(waiting.form.problem)) == ("needs_review", ("dough",), True)
    offered = next(
        each for each in lines.workspace.assistant.open_form(waiting).fields if each.name == "measures"
    ).choices
    turn = lines.run(waiting, {"0/measures": FormEdit(value=[offered[0].value])})
    assert by_group(turn)["Isles"] == approx(total(Region="Isles"))


@pytest.mark.parametrize(
    ("edit", "problem"),
    [
        ({"0/filter:City": FormEdit(value=["Narnia"])}, "There is no “Narnia”"),
        ({"0/period": FormEdit(value="2025-02-01/2025-01-01")}, "ends before it starts"),
        ({"0/limit": FormEdit(value=-3)}, "cannot take that value"),
        ({"0/filter:Sales": FormEdit(value=["lots"], op="above")}, "needs a number"),
    ],
)
def test_an_edit_passes_the_gate_too(lines, edit, problem):
    turn = lines.run(lines.ask("sales in Oban", accept=False), edit)
    assert (turn.status, turn.evidence) == ("needs_review", ())
    assert problem in turn.form.problem


def test_a_form_runs_once(lines):
    waiting = lines.ask("sales in Oban", accept=False)
    lines.run(waiting)
    assert len(lines.run(waiting).results) == 1


def test_an_edited_form_survives_a_restart(tmp_path):
    with Workspace(tmp_path / "workspace", today=TODAY) as workspace:
        chat = Chat.on_files(workspace, write_lines(tmp_path))
        workspace.assistant.revise(
            chat.ask("sales in Oban", accept=False).id, {"0/filter:City": FormEdit(value=["Ayr"])}
        )
    with Workspace(tmp_path / "workspace", today=TODAY) as workspace:
        [conversation] = workspace.assistant.conversations()
        [waiting] = workspace.assistant.turns(conversation.id)
        assert first(Chat(workspace, chat.about).run(waiting)) == approx(total(City="Ayr"))


def test_only_when_assumed_skips_a_sure_form_and_still_shows_a_guess(tmp_path):
    with Workspace(tmp_path / "workspace", today=TODAY) as workspace:
        chat = Chat.on_files(workspace, write_lines(tmp_path))
        workspace.assistant.form_only_when_assumed = True
        assert chat.ask("sales in Oban", accept=False).status == "answered"
        assert chat.ask("wholesale sales in Oban", accept=False).status == "needs_review"


def test_a_join_never_multiplies_and_a_near_match_is_the_persons_to_refuse(tmp_path):
    orders = [
        ("O-1", "Saw Pro", 100),
        ("O-2", "SawPro", 40),
        ("O-3", "Hose", 7),
        ("O-4", "Hose", 2),
        ("O-5", "Rake", 1),
    ]
    paths = [
        write_csv(tmp_path / "orders.csv", ["order_id", "product", "sales"], orders),
        write_csv(
            tmp_path / "range.csv",
            ["product", "family"],
            [("Saw Pro", "Tools"), ("Hose", "Garden"), ("Rake", "Garden")],
        ),
        write_csv(tmp_path / "returns.csv", ["order_id", "returned"], [("O-1", "Yes")] * 3 + [("O-3", "Yes")] * 2),
    ]
    with Workspace(tmp_path / "workspace", today=TODAY) as workspace:
        chat = Chat.on_files(workspace, *paths)
        assert first(chat.ask("sales of returned orders")) == 107
        waiting = chat.ask("total sales for the Tools family", accept=False)
        assert (marks(waiting), "“SawPro” is taken to be “Saw Pro”" in field(waiting, "near_matches").hint) == (
            ["near_matches"],
            True,
        )
        assert first(chat.run(waiting)) == 140
        exact = chat.run(workspace.assistant.reopen(waiting.id), {"0/near_matches": FormEdit(value=False)})
    assert first(exact) == 100
    assert "1 row has no match" in exact.answer.notes[0]


def test_a_rep_gets_no_figure_outside_their_region(sample):
    chat = sample("rep")
    assert chat.ask("sales in South China").status == "declined"
    assert list(by_group(chat.ask("sales by region"))) == ["East China"]
    edited = chat.run(chat.ask("sales last year", accept=False), {"0/filter:region": FormEdit(value=["South China"])})
    assert (edited.evidence, "East China only" in edited.form.problem) == ((), True)


def test_attainment_reads_the_target_with_the_same_conditions(sample):
    chat = sample()
    sales, target = (
        first(chat.ask("total sales in North China in 2025")),
        first(Chat(chat.workspace, chat.about).ask("total target for North China in 2025")),
    )
    turn = Chat(chat.workspace, chat.about).ask("Did North China hit target in 2025?")
    assert (first(turn), turn.answer.figures[0].unit) == (approx(sales / target), "%")
