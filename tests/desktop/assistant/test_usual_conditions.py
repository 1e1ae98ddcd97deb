"""A competitor's sales are shown beside ours, and never counted with them."""

import pytest
from pytest import approx

from connectors import Filter, Measure, Period, Query
from desktop.assistant.conversation.form import FormEdit
from desktop.workspace import Workspace
from tests.desktop.assistant.statements.conftest import Asker
from tests.shop import TODAY, by_group, first

YEAR = TODAY.year - 1
IN_YEAR = f"FROM sales WHERE year(date) = {YEAR}"


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("usual"), today=TODAY) as opened:
        yield opened


@pytest.fixture
def chat(workspace):
    workspace._model = None
    return Asker(workspace, {"sample": ()})


@pytest.fixture(scope="module")
def ours(workspace):
    query = Query(
        dataset="sales",
        measures=(Measure(field="net_sales"),),
        filters=(Filter(field="maker", values=("Qinglan Pharma",)),),
        period=Period.from_iso(f"{YEAR}-01-01/{YEAR}-12-31"),
    )
    return workspace.sample.query(query).lines[0].values[0]


def reported(workspace, turn):
    return workspace.reports.evidence(workspace.reports.run(workspace.reports.begin(turn, "executive").id, {}))


def test_a_breakdown_names_the_other_group_and_its_report_leaves_it_out(chat, workspace, ours):
    turn = chat.ask(f"net sales by product in {YEAR}")
    assert "Drug B" in by_group(turn) and "Shown for comparison only: Drug B." in turn.answer.notes[0]
    frozen = reported(workspace, turn)
    assert (frozen.totals[0].now, 0.9 < frozen.totals[0].now / frozen.totals[0].target < 1.1) == (approx(ours), True)


@pytest.mark.parametrize("request_", ["share of net sales by product", "net sales against target by product"])
def test_shares_and_targets_are_ours(chat, request_):
    groups = by_group(chat.ask(f"{request_} in {YEAR}"))
    assert "Drug A" in groups and "Drug B" not in groups


def test_a_share_by_maker_is_of_the_market(chat):
    assert len(by_group(chat.ask(f"share of net sales by maker in {YEAR}"))) == 2


@pytest.mark.parametrize("by_model", [False, True])
def test_taking_the_breakdown_off_the_form_brings_the_condition_back(chat, workspace, ours, by_model):
    sql = f"SELECT product, SUM(net_sales - cost + cost) {IN_YEAR} GROUP BY 1"
    request = f"net sales by product in {YEAR}"
    waiting = chat.sql(sql, accept=False) if by_model else chat.ask(request, False)
    *_, last = workspace.assistant.run(waiting.id, {"0/group_by": FormEdit(value=[])})
    assert last.turn.answer.figures[0].value == approx(ours)


@pytest.mark.parametrize(
    "sql",
    [
        f"SELECT SUM(s) FROM (SELECT product, SUM(net_sales) AS s {IN_YEAR} GROUP BY 1)",
        f"SELECT SUM(net_sales), COUNT(DISTINCT product) {IN_YEAR}",
    ],
)
def test_a_statement_that_adds_the_groups_up_counts_ours(chat, ours, sql):
    assert first(chat.sql(sql)) == approx(ours)


def test_a_statements_breakdown_has_no_total_and_its_report_is_ours(chat, workspace, ours):
    turn = chat.sql(f"SELECT product, SUM(net_sales - cost + cost) {IN_YEAR} GROUP BY 1")
    assert ("Drug B" in by_group(turn), turn.answer.tables[0].total) == (True, ())
    assert reported(workspace, turn).totals[0].now == approx(ours)


def test_a_visits_brief_is_about_our_products(chat):
    turn = chat.ask("prepare my visit to Harbour General")
    assert {each.group.get("product") for each in turn.answer.figures} & {"Drug A", "Drug B"} == {"Drug A"}
