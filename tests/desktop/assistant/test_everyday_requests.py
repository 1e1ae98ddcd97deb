"""Changed answers, drill-downs, saved questions, completion, and a person's own measures and defaults."""

from datetime import date

import pytest

from connectors import Filter, InvalidInput, Measure, Metric
from desktop.assistant.conversation.form import FormEdit
from desktop.workspace import Workspace
from tests.shop import LINES, TODAY, Chat, by_group, field, first, total, write_csv, write_deals, write_lines


@pytest.fixture(autouse=True)
def forgetful(shop, monkeypatch):
    """The shop is shared, and each test finds it as it was."""
    glossary = shop.assistant.glossary
    yield
    shop.assistant.glossary = glossary
    for question in shop.assistant.saved.all():
        shop.assistant.saved.remove(question.id)


def drilled(chat, turn, figure, by):
    assistant = chat.workspace.assistant
    choice = next(each for each in assistant.drills(turn, figure) if each.by == by)
    return list(assistant.drill(turn, choice))[-1].turn


def run_saved(chat, question, day, monkeypatch):
    monkeypatch.setattr(chat.workspace, "_today", day)
    chat.workspace.assistant.saved.keep(question)
    (stored,) = chat.workspace.assistant.saved.all()
    waiting = list(chat.workspace.assistant.ask_saved(chat.conversation, stored))[-1].turn
    assert waiting.status == "needs_review" and not waiting.form.assumes
    return chat.run(waiting)


def test_a_changed_answer_is_worded_from_its_form(lines):
    old = lines.ask("what did we sell in the Highlands in 2025")
    edits = {"0/filter:Region": FormEdit(value=["Isles"], op="is"), "0/period": FormEdit(value="2024-01-01/2024-12-31")}
    new = lines.run(lines.workspace.assistant.reopen(old.id), edits)
    assert (new.request, new.form.unused) == ("Sales for Isles in 2024", ())
    assert first(new) == pytest.approx(total(Region="Isles", year=2024))
    assert lines.workspace.assistant.turn(old.id).request == old.request


def test_the_parts_of_a_drill_down_make_up_the_bar(lines):
    turn = lines.ask("Top 2 regions by sales in 2025")
    region = turn.answer.figures[1].group["Region"]
    assert lines.workspace.assistant.drills(turn, 1)[0].by == "City"
    cities = drilled(lines, turn, 1, "City")
    assert (cities.status, cities.request) == ("answered", f"Sales by City for {region} in 2025")
    assert sum(by_group(cities).values()) == pytest.approx(total(Region=region, year=2025))
    assert cities.answer.notes == ()
    assert not {"Region", "City"} & {each.by for each in lines.workspace.assistant.drills(cities, 0)}


@pytest.mark.parametrize("year", [2024, 2025])
def test_a_compared_month_drills_into_its_own_year(lines, year):
    turn = lines.ask("Sales by month in 2025 vs the year before")
    march = Filter(field="Order Date", op="between", values=(f"{year}-03-01", f"{year}-03-31"))
    bar = next(at for at, each in enumerate(turn.answer.figures) if each.filters == (march,) and each.unit != "%")
    parts = drilled(lines, turn, bar, "Category").answer.figures
    own = [each.value for each in parts if each.evidence == "e1" and not each.other_evidence]
    assert sum(own) == pytest.approx(total(year=year, keep=lambda line: line["Order Date"].month == 3))


@pytest.mark.parametrize(
    ("request_", "period"),
    [
        ("Sales last quarter", "2025-04-01/2025-06-30"),
        ("上个月的销售额", "2025-07-01/2025-07-31"),
        ("Sales in the last 2 months", "2025-06-21/2025-08-20"),
        ("Sales in Q1 2025", "2025-01-01/2025-03-31"),
    ],
)
def test_a_saved_question_moves_with_today_unless_its_period_is_fixed(lines, monkeypatch, request_, period):
    monkeypatch.setattr(lines.workspace, "_today", date(2025, 5, 9))
    question = lines.workspace.assistant.saving(lines.ask(request_)).question
    turn = run_saved(lines, question, date(2025, 8, 20), monkeypatch)
    start, end = map(date.fromisoformat, period.split("/"))
    assert field(turn, "period").value == period
    assert first(turn) == pytest.approx(total(keep=lambda line: start <= line["Order Date"] <= end))


def test_a_saved_follow_up_keeps_its_edits_and_its_comparison_moves_along(lines, monkeypatch):
    monkeypatch.setattr(lines.workspace, "_today", date(2025, 5, 9))
    lines.ask("Profit in the Highlands last month vs April 2024")
    waiting = lines.ask("And in the Isles?", accept=False)
    turn = lines.run(waiting, {"0/filter:Category": FormEdit(value=["Paint"], op="is")})
    again = run_saved(lines, lines.workspace.assistant.saving(turn).question, date(2025, 12, 2), monkeypatch)
    assert [each.query.period.iso for each in again.evidence] == ["2025-11-01/2025-11-30", "2024-11-01/2024-11-30"]
    assert {item.values for item in again.evidence[0].query.filters} == {("Isles",), ("Paint",)}


def test_a_saved_condition_that_counts_from_today_moves_too(deals, monkeypatch):
    turn = deals.ask("How many deals have not been contacted for five weeks?")
    assert first(turn) == 4
    assert first(run_saved(deals, deals.workspace.assistant.saving(turn).question, date(2026, 7, 1), monkeypatch)) == 6


def test_a_saved_skill_runs_all_its_steps_again(sample, monkeypatch):
    chat = sample("rep")
    turn = chat.ask("How is Drug A doing?")
    again = run_saved(chat, chat.workspace.assistant.saving(turn).question, date(2026, 2, 1), monkeypatch)
    assert len(again.results) == len(turn.results) > 2
    assert again.evidence[0].query.period.iso == "2025-10-01/2025-12-31"


def test_a_saved_question_says_when_its_data_has_gone(lines, deals):
    question = lines.workspace.assistant.saving(lines.ask("Sales")).question
    with pytest.raises(InvalidInput, match="no longer here"):
        list(lines.workspace.assistant.ask_saved(deals.conversation, question))


def test_saved_questions_need_a_name_of_their_own(lines):
    saved, turn = lines.workspace.assistant.saved, lines.ask("Sales")
    saved.keep(lines.workspace.assistant.saving(turn).question)
    for name in (" ", "SALES", "x" * 81):
        with pytest.raises(InvalidInput):
            saved.keep(lines.workspace.assistant.saving(turn).question.but(name=name))
    assert [each.name for each in saved.all()] == ["Sales"]


@pytest.mark.parametrize(
    ("person", "text", "typed", "name"),
    [
        ("manager", "sales in south c", "south c", "South China"),
        ("manager", "上季度华南的平均单", "平均单", "平均单价"),
        ("manager", "销售额在广", "广", "广东"),
        ("rep", "net sales in Zhe", "Zhe", "Zhejiang"),
        ("rep", "sales in south c", None, None),
        ("rep", "sales in Guangd", None, None),
        ("rep", "销售额在广", None, None),
        ("manager", "sales in South China", None, None),
        ("manager", "sales for the", None, None),
    ],
)
def test_names_are_completed_from_what_the_person_may_see(sample, person, text, typed, name):
    found = sample(person).workspace.assistant.complete({"sample": ()}, text)
    assert (typed, name) in [(each.typed, each.name) for each in found] if name else found == []


def test_a_defined_measure_is_understood_until_it_is_forgotten(lines):
    definitions = lines.workspace.assistant.definitions
    paint = Measure(field="Profit", only=(Filter(field="Category", values=("Paint",)),))
    definitions.define("files", "lines", Metric(label="Paint yield", measure=paint.but(per=Measure(field="Sales"))))
    definitions.define("files", "lines", Metric(label="油漆利润", measure=paint))
    turn = lines.ask("paint yield in the Isles in 2025")
    where = {"Region": "Isles", "year": 2025}
    assert first(turn) == pytest.approx(total("Profit", Category="Paint", **where) / total(**where))
    assert (turn.answer.figures[0].label, turn.answer.figures[0].unit) == ("Paint yield", "%")
    assert first(lines.ask("2024年的油漆利润")) == pytest.approx(total("Profit", Category="Paint", year=2024))
    definitions.forget("files", "lines", "paint yield")
    assert lines.ask("paint yield in the Isles in 2025", accept=False).status != "answered"
    assert [each.label for each in lines.workspace.assistant.glossary.habits[0].metrics] == ["油漆利润"]


@pytest.mark.parametrize("name", ["", "Region", "Isles", "last year", "x" * 61])
def test_a_measure_cannot_take_a_name_that_means_something_else(lines, name):
    with pytest.raises(InvalidInput):
        lines.workspace.assistant.definitions.define(
            "files", "lines", Metric(label=name, measure=Measure(field="Sales"))
        )
    assert lines.workspace.assistant.glossary.habits == ()


def test_defaults_take_effect_are_shown_and_give_way_to_the_request(tmp_path):
    rows = [("2025-12-30", "2026-01-02", "North", 10, 1), ("2026-01-05", "2026-01-06", "South", 200, 20)]
    rows += [("2026-02-01", "2027-01-01", "North", 3000, 300)]
    path = write_csv(tmp_path / "loads.csv", ["Order Date", "Ship Date", "Region", "Sales", "Profit"], rows)
    with Workspace(tmp_path / "workspace", today=TODAY) as workspace:
        chat, north = Chat.on_files(workspace, path), Filter(field="Region", values=("North",))
        definitions = workspace.assistant.definitions
        definitions.set_defaults("files", "loads", date_field="Ship Date", main_measure="Profit", filters=(north,))
        turn = chat.ask("Total in 2026")
        assert turn.answer.text == "Profit for North in 2026: 1."
        assert (field(turn, "filter:Region").origin, field(turn, "date_field").shown) == ("default", "Ship Date")
        assert first(chat.ask("Sales in the South in 2026")) == 200
        workspace.view_as("rep")
        assert first(Chat(workspace, chat.about).ask("Total in 2026")) == 3200


def test_a_month_with_no_rows_keeps_its_place_on_a_chart(tmp_path):
    with Workspace(tmp_path / "workspace", today=TODAY) as workspace:
        turn = Chat.on_files(workspace, write_deals(tmp_path)).ask("Amount by month")
    (chart,) = turn.answer.charts
    assert (chart.categories[1], chart.series[0].figures[1]) == ("Dec 2025", None)
    assert len(chart.categories) == 7 and len(turn.answer.tables[0].rows) == 5


def test_a_measure_that_its_system_defines_keeps_its_name_and_is_never_filled_in(tmp_path, monkeypatch):
    with Workspace(tmp_path / "workspace", today=TODAY) as workspace:
        chat = Chat.on_files(workspace, write_lines(tmp_path))
        described = tuple(
            each.but(fields=tuple(f.but(defined=f.name == "Profit") for f in each.fields))
            for each in workspace.files.describe()
        )
        monkeypatch.setattr(workspace.files, "describe", lambda: described)
        assert chat.ask("Profit in 2025").answer.figures[0].formula == "Profit"
        assert "can only be read as it is" in chat.ask("Average profit").form.problem
        day = max(line["Order Date"] for line in LINES)
        compared = f"by city on {day} vs {min(line['Order Date'] for line in LINES)}"
        assert 0 in [each.value for each in chat.ask(f"Sales {compared}").answer.figures]
        assert 0 not in [each.value for each in chat.ask(f"Profit {compared}").answer.figures]
