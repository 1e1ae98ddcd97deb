"""Plain questions and reports on BI systems. A measure of theirs is never added up across groups."""

import pytest

from connectors import StopSignal
from desktop.workspace import Workspace
from tests.connectors.systems.metabase_stand_in import Metabase
from tests.connectors.systems.powerbi_stand_in import PowerBi
from tests.connectors.systems.retail import SALES, STORES, TODAY, buyers, by, in_year, margin, revenue, semantic_model
from tests.desktop.reports.making import files_of, frozen_report
from tests.desktop.reports.readers import text_of, workbook
from tests.shop import Chat, by_group, first, marks

LAST_YEAR = in_year(2024)


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    keys = {store["Name"]: store["StoreKey"] for store in STORES}
    orders = [
        {
            "id": n,
            "created_at": row["day"],
            "store_id": keys[row["store"]],
            "channel": row["channel"],
            "total": row["sales"],
        }
        for n, row in enumerate(SALES)
    ]
    tables = {"orders": orders, "stores": [{"id": key, "name": name} for name, key in keys.items()]}
    folder = tmp_path_factory.mktemp("bi")
    with (
        pytest.MonkeyPatch.context() as patch,
        PowerBi(semantic_model()) as powerbi,
        Metabase(tables, [(name, "id") for name in tables], {("orders", "store_id"): ("stores", "id")}) as metabase,
    ):
        patch.setenv("COUNTERSIGN_HOME", str(folder / "home"))
        with Workspace(folder / "workspace", today=TODAY) as opened:
            for kind, server in (("powerbi", powerbi), ("metabase", metabase)):
                opened.connections.add(kind, kind, server.typed)
                opened.connections.test(kind, StopSignal())
            yield opened
            for kind in ("powerbi", "metabase"):
                opened.connections.remove(kind)


def ask(workspace, request, connection="powerbi"):
    turn = Chat(workspace, {connection: ()}).ask(request)
    assert (turn.status, marks(turn)) == ("answered", []), turn.answer.text
    return turn


@pytest.mark.parametrize(
    ("connection", "asked", "expected"),
    [
        ("powerbi", "sales by region last year", by(revenue, "region", LAST_YEAR)),
        ("powerbi", "margin by store in 2024", by(margin, "store", LAST_YEAR)),
        ("powerbi", "buyers by month in 2024", by(buyers, lambda row: f"{row['day']:%Y-%m}", LAST_YEAR)),
        ("powerbi", "how many buyers for Phone in 2024", {"": by(buyers, "channel", LAST_YEAR)["Phone"]}),
        ("metabase", "total by store last year", by(revenue, "store", LAST_YEAR)),
        ("metabase", "how many orders by store", by(len, "store")),
        ("metabase", "order total by month in 2024", by(revenue, lambda row: f"{row['day']:%Y-%m}", LAST_YEAR)),
        ("metabase", "how many Phone orders in 2024", {"": by(len, "channel", LAST_YEAR)["Phone"]}),
        ("metabase", "average total in 2024", {"": revenue(LAST_YEAR) / len(LAST_YEAR)}),
    ],
)
def test_plain_questions(workspace, connection, asked, expected):
    assert by_group(ask(workspace, asked, connection)) == pytest.approx(expected)


def test_the_models_measure_is_preferred_to_a_raw_sum_and_its_refresh_is_said(workspace):
    turn = ask(workspace, "sales in 2024")
    assert first(turn) == pytest.approx(revenue(LAST_YEAR))
    assert turn.evidence[0].query.measures[0].field == "[Total Sales]"
    assert "last refreshed this data on 2025-02-13" in turn.answer.model_dump_json()


def test_a_share_of_a_distinct_count_is_of_the_whole_that_the_system_gives(workspace):
    shares = by_group(ask(workspace, "share of buyers by region in 2024"))
    assert shares == pytest.approx({key: n / buyers(LAST_YEAR) for key, n in by(buyers, "region", LAST_YEAR).items()})
    assert sum(shares.values()) > 1


@pytest.mark.parametrize(
    "asked", ["what share of margin is online", "share of margin by channel", "average monthly buyers in 2024"]
)
def test_what_would_need_it_to_add_up_gets_no_figure(workspace, asked):
    turn = Chat(workspace, {"powerbi": ()}).ask(asked)
    assert not turn.answer.figures
    assert "does not add up" in turn.model_dump_json()


@pytest.mark.parametrize(("name", "figure"), [("margin", margin), ("buyers", buyers)])
def test_comparisons_and_reports_take_the_whole_from_the_system(workspace, name, figure):
    turn = ask(workspace, f"compare {name} in 2024 with 2023 by region")
    assert "Sum of" not in turn.model_dump_json()
    report = frozen_report(workspace, turn)
    total = workspace.reports.evidence(report).total
    assert (total.now, total.before) == pytest.approx((figure(LAST_YEAR), figure(in_year(2023))))
    assert not total.adds_up
    for file, content in files_of(workspace, report).items():
        kind = file.rpartition(".")[2]
        text = text_of(kind, content)
        assert "Sum of" not in text, file
        assert "last refreshed" in text, file
        if kind == "xlsx":
            cells = (cell for sheet in workbook(content, values=False) for row in sheet.values for cell in row)
            assert not [cell for cell in cells if "SUM(" in str(cell)], file
