from contextlib import ExitStack, closing
from datetime import UTC, date, datetime

import pytest

from connectors import Filter, Group, InvalidInput, Measure, NotPermitted, Period, Query, StopSignal
from connectors.kinds import kind_called
from tests.connectors.systems.metabase_stand_in import Metabase
from tests.connectors.systems.retail import SALES, STORES, by, lines, revenue
from tests.contract.shop import opener_of

COUNT, TOTAL = Measure(aggregate="count"), Measure(field="sales")
KEYS = {store["Name"]: store["StoreKey"] for store in STORES}
ORDERS = [{"id": n, "store_id": KEYS[row["store"]], "sales": row["sales"]} for n, row in enumerate(SALES)]
SHOPS = [{"id": store["StoreKey"], "name": store["Name"], "floor_area": 90} for store in STORES]


@pytest.fixture
def connect(tmp_path):
    def connect(server, *names):
        opener = opener_of("metabase", tmp_path, opened.enter_context(server).typed, names)
        return opened.enter_context(closing(opener()))

    with ExitStack() as opened:
        yield connect


@pytest.fixture
def server():
    keys, foreign = [("orders", "id"), ("stores", "id")], {("orders", "store_id"): ("stores", "id")}
    return Metabase({"orders": ORDERS, "stores": SHOPS}, keys, foreign, {"All sales": SALES, "orders": ORDERS[:3]})


def ask(connector, *measures, **parts):
    return connector.query(Query(dataset=connector.describe()[0].name, measures=measures, **parts))


def test_tables_are_suggested_and_saved_questions_offered(server, connect):
    connector = connect(server)
    offered = {each.name: each.suggested for each in connector.offers(StopSignal())}
    assert offered == {"orders": True, "stores": True, "All sales": False, "orders (#12)": False}
    assert connector.check(StopSignal()) == "Signed in as Countersign key."


def test_a_foreign_key_shows_as_its_name_and_is_grouped_by_metabase(server, connect):
    connector = connect(server, "orders")
    (orders,) = connector.describe()
    roles = {field.label: field.role for field in orders.fields}
    assert roles == {"ID": "identifier", "Store ID": "identifier", "Store": "dimension", "Sales": "measure"}
    server.requests.clear()
    assert lines(ask(connector, TOTAL, group_by=(Group(field="store_id → name"),))) == pytest.approx(
        by(revenue, "store")
    )
    assert ["aggregation" in query for query in server.queries] == [True]


@pytest.mark.parametrize(
    ("text", "store"), [("0% f", "100% Fresh"), ("NEIL'", "O'Neil's"), ("a_b", None), ("%s", None)]
)
def test_wildcards_stay_text(server, connect, text, store):
    found = ask(connect(server, "All sales"), COUNT, filters=(Filter(field="store", op="contains", values=(text,)),))
    assert found.rows == by(len, "store").get(store, 0)


def test_more_groups_than_the_cap_of_ten_thousand(connect):
    rows = [{"part": f"P{n}", "sales": n} for n in range(10_007)]
    server = Metabase({"parts": rows})
    connector = connect(server)
    connector.source.sample_rows = 50
    evidence = ask(connector, TOTAL, group_by=(Group(field="part"),), order="lowest")
    assert (lines(evidence), evidence.complete) == ({row["part"]: row["sales"] for row in rows}, True)


def test_caps_that_an_administrator_lowered_lose_nothing(server, connect):
    server.most_plain, server.most_grouped = 100, 130
    connector = connect(server, "All sales")
    assert sorted(record["sales"] for record in ask(connector).records) == sorted(row["sales"] for row in SALES)
    by_day = ask(connector, TOTAL, group_by=(Group(field="day"),))
    assert lines(by_day) == pytest.approx(by(revenue, lambda row: str(row["day"])))


def test_a_saved_question_that_may_only_be_viewed_is_run_as_it_is_and_says_when_it_is_cut(server, connect):
    server.may_build = False
    connector, north = connect(server), (Filter(field="region", values=("North",)),)
    whole = ask(connector, TOTAL, filters=north)
    assert (whole.lines[0].values[0], whole.complete) == (pytest.approx(by(revenue, "region")["North"]), True)
    assert connector.describe()[0].url == f"{server.url}/question/11"
    server.most_plain = 300
    cut = ask(connector, TOTAL, filters=north)
    assert (cut.complete, cut.notes) == (False, ("Metabase gives only the first 300 rows of this saved question.",))


def test_a_saved_question_of_averages_warns_that_its_rows_are_combined(connect):
    server = Metabase({"stores": SHOPS}, cards={"Basket": [{"region": "North", "avg": 4.0}]})
    server.cards[11]["result_metadata"][1]["field_ref"] = ["aggregation", 0]
    assert "summaries already" in ask(connect(server, "Basket"), Measure(field="avg")).notes[0]


@pytest.mark.parametrize("status", [202, 400, 500])
def test_a_failure_is_no_empty_result_whatever_its_status(server, connect, status):
    connector, server.failure_status = connect(server, "orders"), status
    connector.describe()
    server.planned.append(server.failure('ERROR: relation "orders" does not exist'))
    with pytest.raises(InvalidInput, match="does not exist"):
        ask(connector, COUNT)
    server.may_build = False
    with pytest.raises(NotPermitted):
        ask(connector, COUNT)


def test_big_integers_keep_every_digit_as_ids_and_are_numbers_as_amounts(connect):
    rows = [{"id": 2**60 + n, "sales": 2**55} for n in range(3)]
    connector = connect(Metabase({"orders": rows}, [("orders", "id")]))
    (record,) = ask(connector, filters=(Filter(field="id", values=(str(2**60 + 1),)),)).records
    assert (record["id"], record["sales"]) == (str(2**60 + 1), 2**55)
    assert ask(connector, TOTAL).lines[0].values == (3 * 2**55,)
    assert ask(connector, COUNT, filters=(Filter(field="id", values=("A-1",)),)).rows == 0


@pytest.mark.parametrize(("zone", "in_2024"), [("Asia/Shanghai", 1), ("UTC", 2), ("America/Los_Angeles", 3)])
def test_days_are_those_of_the_report_time_zone(connect, zone, in_2024):
    moments = [datetime(2024, 12, 31, 15, 59), datetime(2024, 12, 31, 16), datetime(2025, 1, 1, 7, 59)]
    server = Metabase({"calls": [{"at": moment.replace(tzinfo=UTC)} for moment in moments]}, zone=zone)
    connector, old_year = connect(server), Period(end=date(2024, 12, 31))
    assert [record["at"] for record in ask(connector).records].count("2024-12-31") == in_2024
    assert lines(ask(connector, COUNT, group_by=(Group(field="at", grain="month"),)))["2024-12-01"] == in_2024
    counted = ask(connector, COUNT, period=old_year)
    assert (counted.rows, counted.notes) == (in_2024, ())
    server.asked_zone = "Europe/Paris"
    assert ask(connector, COUNT, period=old_year).notes[0].startswith(f"Days are counted in {zone}")


def test_sensitive_columns_are_left_out(server, connect):
    next(field for field in server.fields.values() if field["name"] == "name")["visibility_type"] = "sensitive"
    labels = {field.label for dataset in connect(server).describe() for field in dataset.fields}
    assert labels == {"ID", "Store ID", "Sales", "Floor Area"}


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("bi.example.com/question/12-sales?x=1", "https://bi.example.com"),
        ("https://dashboard.example.com/metabase/dashboard/3", "https://dashboard.example.com/metabase"),
    ],
)
def test_the_address_of_any_page_will_do(typed, kept):
    assert kind_called("metabase").checked({"url": typed})["url"] == kept
