"""A statement as a form that a person edits, and as a result like any other."""

import pytest
from pytest import approx

from desktop.assistant.conversation.form import FormEdit
from tests.desktop.assistant.statements.right import column, rows, totals_by
from tests.shop import LINES, by_group, field, first, marks, total

COST = (
    "SELECT City, SUM(Sales - Profit) FROM lines WHERE Region = 'Isles' AND year(order_date) = 2025 "
    "GROUP BY 1 ORDER BY 2 DESC LIMIT 5"
)
ASKED = "crunch sales less profit by city in the Isles in 2025, top 5"
EITHER = "SELECT City, SUM(Sales) FROM lines WHERE Category = 'Paint' OR Discount > 0.3 GROUP BY 1"


def cost(name, keep):
    return {
        key: approx(sales - totals_by(name, "Profit", keep)[key]) for key, sales in totals_by(name, keep=keep).items()
    }


def groups(turn):
    return {key: value for key, value in by_group(turn).items() if key}


def passes_either(line):
    return line["Category"] == "Paint" or line["Discount"] > 0.3


def test_the_form_has_the_usual_widgets_and_no_sql(shop):
    waiting = shop.sql(COST, ASKED, accept=False)
    assert [(each.name, each.widget, each.shown) for each in waiting.form.fields] == [
        ("data", "choice", "lines"),
        ("measures", "choices", "Total of Sales − Profit"),
        ("group_by", "choices", "City"),
        ("filter:Region", "condition", "Isles"),
        ("period", "period", "1 Jan – 31 Dec 2025"),
        ("order", "choice", "Highest first"),
        ("limit", "value", "5"),
    ]
    assert marks(waiting) == []


def test_every_edit_is_exactly_what_runs(shop):
    edits = {
        "0/filter:Region": FormEdit(value=["Isles"], op="is_not"),
        "0/period": FormEdit(value="2024-01-01/2024-12-31"),
        "0/group_by": FormEdit(value=["Category"]),
        "0/filter:Quantity": FormEdit(value=[3], op="at_least"),
        "0/order": FormEdit(value="lowest"),
        "0/limit": FormEdit(value=2),
    }
    turn = shop.run(shop.sql(COST, ASKED, accept=False), edits)
    right = cost(
        "Category", lambda line: line["Region"] != "Isles" and line["Order Date"].year == 2024 and line["Quantity"] >= 3
    )
    assert list(groups(turn).items()) == sorted(right.items(), key=lambda item: item[1].expected)[:2]
    assert marks(turn) == []


def test_emptied_fields_come_off_and_the_figure_can_be_chosen(shop):
    edits = {f"0/{name}": FormEdit() for name in ("filter:Region", "period", "group_by", "limit")}
    turn = shop.run(shop.sql(COST, ASKED, accept=False), edits | {"0/measures": FormEdit(value=["Quantity"])})
    assert first(turn) == total("Quantity")


def test_a_condition_added_to_several_steps_holds_where_the_rows_are_read(shop):
    waiting = shop.sql("SELECT MAX(t) FROM (SELECT SUM(Sales) AS t FROM lines GROUP BY order_id)", accept=False)
    assert field(waiting, "sql").shown.startswith("Step 1: Reads “lines”. Groups by Order ID.")
    turn = shop.run(waiting, {"0/filter:City": FormEdit(value=["Ayr"])})
    assert first(turn) == approx(max(totals_by("Order ID", keep=lambda line: line["City"] == "Ayr").values()))


@pytest.mark.parametrize("edit", [FormEdit(value=["lots"], op="above"), FormEdit(value=[1], op="between")])
def test_an_edit_that_cannot_run_keeps_the_form(shop, edit):
    turn = shop.run(shop.sql(COST, ASKED, accept=False), {"0/filter:Quantity": edit})
    assert (turn.status, "Quantity" in turn.form.problem) == ("needs_review", True)


def test_typed_text_stays_text(shop):
    turn = shop.run(
        shop.sql(COST, ASKED, accept=False), {"0/filter:Product": FormEdit(value=["' OR 1=1 --%"], op="contains")}
    )
    assert turn.answer.text.startswith("No rows")


def test_a_breakdown_has_a_chart_a_total_and_the_rows_behind_each_figure(shop):
    turn = shop.sql(EITHER)
    [table], [chart] = turn.answer.tables, turn.answer.charts
    assert (chart.kind, len(chart.categories)) == ("bar", 6)
    assert turn.answer.value_of(table.total[1]) == approx(total(keep=passes_either))
    [reading] = shop.workspace.assistant.source(turn, 0).readings
    records = shop.workspace.access["files"].query(reading.rows_query).records
    city = turn.answer.figures[0].group["City"]
    assert (reading.rows, sum(each["Sales"] for each in records)) == (len(records), approx(first(turn)))
    assert len(records) == sum(passes_either(line) and line["City"] == city for line in LINES)


@pytest.mark.parametrize(
    ("sql", "unit"),
    [
        ("SELECT AVG(order_date - Since) FROM lines JOIN customers USING (Customer)", "days"),
        ("SELECT SUM(Sales - Profit) / SUM(Sales) FROM lines", "%"),
        ("SELECT ROUND(100 * COUNT(CASE WHEN Profit < 0 THEN 1 END) / COUNT(*), 1) FROM lines", "%"),
        ("SELECT SUM(Sales - Profit) FROM lines", None),
    ],
)
def test_a_figure_has_its_unit(shop, sql, unit):
    [figure] = shop.sql(sql).answer.figures
    assert (figure.unit, unit != "%" or 0 < figure.value < 1) == (unit, True)


def test_a_number_from_the_request_may_go_into_a_figure_and_any_other_is_not_checked(shop):
    sql = "SELECT SUM(Sales) * 1.05 FROM lines"
    assert first(shop.sql(sql, "crunch sales, up 5%")) == approx(total() * 1.05)
    assert (shop.sql(sql).answer.figures, len(shop.sql(sql).answer.unchecked)) == ((), 1)


def test_a_running_total_is_a_line_and_is_not_added_up(shop):
    month = "date_trunc('month', order_date)"
    turn = shop.sql(f"SELECT {month}, SUM(SUM(Sales)) OVER (ORDER BY {month}) FROM lines GROUP BY 1 ORDER BY 1")
    assert (rows(turn)[0][0], rows(turn)[-1][1]) == ("2024-01", approx(total()))
    assert (turn.answer.charts[0].kind, turn.answer.tables[0].total) == ("line", ())


def test_a_list_is_said_as_a_colleague_would(deals):
    turn = deals.sql("SELECT * FROM deals WHERE status IN ('Lead', 'Proposal')", "crunch the open deals")
    assert turn.answer.text == "3 open deals, with Amount of 20,000 in all."
    assert (column(turn)[0], "20,000" in [span.text for span in turn.answer.tables[0].total]) == ("Harbour Refit", True)


def test_a_model_is_told_how_many_rows_it_was_not_shown(shop):
    shop.sql("SELECT order_id, SUM(Sales - Profit) FROM lines GROUP BY 1")
    assert '"rows":300,"rows_shown_to_you":50' in shop.model.told


def test_a_saved_statement_runs_again_with_no_model(shop):
    assistant, turn = shop.workspace.assistant, shop.sql(EITHER)
    shop.workspace._model = None
    *_, paused = assistant.ask_saved(shop.conversation, assistant.saving(turn).question)
    assert groups(shop.run(paused.turn)) == approx(totals_by("City", keep=passes_either))


@pytest.mark.parametrize("role", ["rep", "manager", "executive"])
def test_a_report_has_the_statements_figures(shop, role):
    reports = shop.workspace.reports
    report = reports.run(reports.begin(shop.sql("SELECT City, AVG(Sales - Profit) FROM lines GROUP BY 1"), role).id, {})
    frozen = reports.evidence(report)
    assert frozen.total.now == approx((total() - total("Profit")) / len(LINES))
    assert (len(frozen.breakdowns[0].slices), frozen.rows.count) == (6, len(LINES))
    assert all(reports.files(report).values())
