"""What code mends in any model's statement, and what it refuses."""

from datetime import date
from statistics import mean, median

import pytest
from pytest import approx

from connectors import Query
from tests.desktop.assistant.statements.conftest import CUSTOMERS, Asker
from tests.desktop.assistant.statements.right import column, totals_by
from tests.scripted_model import ScriptedModel
from tests.shop import LINES, TODAY, by_group, first, total, write_csv

SINCE = {name: date.fromisoformat(since) for name, _, _, since in CUSTOMERS}
DAYS = mean((line["Order Date"] - SINCE[line["Customer"]]).days for line in LINES)
TRADE = [name for name, kind, _, _ in CUSTOMERS if kind == "Trade"]
ORDERS = totals_by("Order ID").values()


@pytest.mark.parametrize(
    ("sql", "right"),
    [
        (
            "SELECT SUM(sales - profit) FROM lines WHERE year(order_date) = 2025",
            total(year=2025) - total("Profit", year=2025),
        ),
        ('select sum(`Sales`) from Lines where city = "oban";', total(City="Oban")),
        ("SELECT SUM(Sales) FROM lines WHERE strftime('%Y', order_date) = '2024'", total(year=2024)),
        ("SELECT SUM(Sales) FROM lines WHERE Region = 'Oban'", total(City="Oban")),
        ("SELECT SUM(Sales) FROM lines WHERE Discount > 30", total(keep=lambda line: line["Discount"] > 0.3)),
        (
            "SELECT SUM(Sales) FROM lines WHERE City = 'Ayr' OR Discount > 0.3",
            total(keep=lambda line: line["City"] == "Ayr" or line["Discount"] > 0.3),
        ),
        (
            "SELECT SUM(Sales) FROM lines WHERE order_date > date('now', '-30 days')",
            total(keep=lambda line: (TODAY - line["Order Date"]).days < 30),
        ),
        ("SELECT SUM(Sales) FROM lines WHERE Kind = 'Trade'", total(keep=lambda line: line["Customer"] in TRADE)),
        ("SELECT AVG(DATEDIFF(order_date, Since)) FROM lines, customers", DAYS),
        ("SELECT AVG(julianday(order_date) - julianday(Since)) FROM lines JOIN customers USING (id)", DAYS),
        ("SELECT MEDIAN(Sales) FROM (SELECT SUM(Sales) FROM lines GROUP BY order_id)", median(ORDERS)),
        (
            "SELECT COUNT(*) FROM lines WHERE Sales > AVG(Sales)",
            sum(line["Sales"] > total() / len(LINES) for line in LINES),
        ),
        ("SELECT 100.0 * SUM(Profit) / SUM(Sales) FROM lines", total("Profit") / total()),
        ("SELECT margin FROM lines", total("Profit") / total()),
        ("SELECT SUM(l.Sales) FROM shop_db.lines l", total()),
        ("SELECT SUM(Sales) FROM lines WHERE whereabouts = 'Oban'", total(City="Oban")),
        ("SELECT SUM(Sales) FROM lines WHERE \"last yr\" BETWEEN '2025-01-01' AND '2025-12-31'", total(year=2025)),
    ],
)
def test_a_statement_is_mended_with_no_second_call(shop, sql, right):
    turn = shop.sql(sql)
    assert (first(turn), turn.refusals) == (approx(right), 0)


def test_a_missing_group_is_added(shop):
    assert by_group(shop.sql("SELECT City, SUM(Sales) FROM lines")) == approx(totals_by("City"))


def test_never_bought(shop):
    turn = shop.sql("SELECT Customer FROM customers WHERE Customer NOT IN (SELECT Customer FROM lines)")
    assert column(turn) == ["Willow Works"]


@pytest.mark.parametrize(
    ("sql", "tool"),
    [
        (
            "SELECT Town, SUM(Sales) FROM lines JOIN customers USING (Customer) GROUP BY 1 ORDER BY 2 DESC LIMIT 2",
            "query",
        ),
        ("SELECT * FROM lines WHERE City IN ('Ayr', 'Oban') AND Sales > 800", "find_records"),
        ("SELECT SUM(Sales * Quantity) FROM lines", "run_sql"),
        ("SELECT Town, COUNT(order_id) FROM customers LEFT JOIN lines USING (Customer) GROUP BY 1", "run_sql"),
    ],
)
def test_what_a_query_can_say_becomes_one(shop, sql, tool):
    assert [result.call.tool for result in shop.sql(sql).results] == [tool]


@pytest.mark.parametrize(
    ("sql", "told"),
    [
        ("SELECT SUM(Sales + 0) FROM lines WHERE City = 'Inverness'", "The nearest are"),
        ("SELECT SUM(Turnips) FROM lines", "no field called"),
        ("SELECT SUM(Sales + 0) FROM lines WHERE Sales > 'lots'", "needs a number"),
        ("SELECT * FROM read_csv('/etc/passwd')", "cannot use"),
        ("SELECT * FROM information_schema.tables", "cannot use"),
        ("DROP TABLE lines", "exactly one SELECT"),
    ],
)
def test_what_cannot_be_mended_goes_back_to_the_model(shop, sql, told):
    turn = shop.sql(sql)
    assert (turn.results, told in shop.model.requests[1].messages[-1].text) == ((), True)


def test_a_datasets_usual_conditions_hold_in_a_statement(sample):
    chat = sample()
    [usual] = chat.workspace.sample.dataset("sales").usual_filters
    asked = chat.sql("SELECT SUM(net_sales) FROM sales")
    assert first(chat.sql("SELECT SUM(ABS(net_sales)) FROM sales")) == approx(first(asked))
    assert usual.filter in asked.evidence[0].query.filters


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT DISTINCT region FROM sales",
        "SELECT region FROM sales UNION SELECT region FROM opportunities UNION SELECT region FROM visits",
        "SELECT DISTINCT region FROM sales WHERE region <> 'North China' OR net_sales > 0",
        "SELECT (SELECT max(region) FROM accounts) FROM opportunities LIMIT 1",
        "WITH every AS (SELECT region FROM targets) SELECT DISTINCT region FROM every",
    ],
)
def test_a_rep_gets_nothing_outside_their_region(sample, sql):
    assert column(sample("rep").sql(sql)) == ["East China"]


def test_a_rep_is_refused_another_region_and_not_given_a_zero(sample):
    chat = sample("rep")
    turn = chat.sql("SELECT SUM(net_sales + 0) FROM sales WHERE region = 'South China'")
    assert (turn.answer.figures, "East China only" in chat.model.requests[1].messages[-1].text) == ((), True)


def test_an_update_is_drafted_and_never_run(deals):
    sql = "UPDATE deals SET status = 'lost' WHERE status = 'Proposal' AND last_contact_date < '2026-03-01'"
    turn = deals.to(ScriptedModel().will_call("draft_change", sql=sql).will_say(""), "bin proposals from before March")
    assert deals.changes(turn) == [("update", "Harbour Refit", {"status": "Lost"})]
    assert deals.workspace.files.query(Query(dataset="deals")).records[0]["status"] == "Proposal"


def test_codes_that_one_file_holds_as_numbers_are_found_in_a_list_of_text(shop, tmp_path):
    plans = write_csv(tmp_path / "plans.csv", ["pl_id", "Colour"], [(41, "red"), (42, "red"), (43, "blue")])
    dues = write_csv(tmp_path / "dues.csv", ["Ref", "plan", "Fee"], [("A1", 41, 5), ("A2", 41, 6), ("A3", 43, 7)])
    chat = Asker.on_files(shop.workspace, plans, dues)
    assert column(chat.sql("SELECT pl_id FROM plans WHERE pl_id NOT IN (SELECT plan FROM dues)")) == ["42"]


def test_the_name_of_a_joined_table_is_its_own_and_not_another_tables(sample):
    ranked = "GROUP BY 1 ORDER BY SUM(net_sales) DESC LIMIT 3"
    joined = sample().sql(
        f"SELECT a.name, SUM(net_sales) FROM sales s JOIN accounts a ON a.account = s.account {ranked}"
    )
    assert by_group(joined) == by_group(sample().sql(f"SELECT account, SUM(net_sales) FROM sales {ranked}")) != {}


def test_a_join_on_a_code_that_has_no_known_link_is_kept(shop, tmp_path):
    files = [
        write_csv(tmp_path / "shops.csv", ["shop_id", "Name"], [(1, "Ash"), (2, "Elm"), (3, "Oak")]),
        write_csv(
            tmp_path / "moves.csv",
            ["move_id", "shop_id", "receiver_id", "Crates"],
            [(1, 1, 2, 5), (2, 1, 3, 7), (3, 2, 3, 1)],
        ),
    ]
    turn = Asker.on_files(shop.workspace, *files).sql(
        "SELECT Name, SUM(Crates) FROM moves m JOIN shops s ON m.receiver_id = s.shop_id GROUP BY 1"
    )
    assert by_group(turn) == {"Elm": 5, "Oak": 8}


@pytest.mark.parametrize(
    "hours",
    [
        "EXTRACT(EPOCH FROM (Ended - Began)) / 3600",
        "date_diff('hour', Began, Ended)",
        "TIMESTAMPDIFF(MINUTE, Began, Ended) / 60",
        "(julianday(Ended) - julianday(Began)) * 24",
    ],
)
def test_hours_between_two_moments_take_in_the_time_of_day(shop, tmp_path, hours):
    moments = [("2025-03-01 09:45:00", "2025-03-01 10:15:00"), ("2025-03-02 23:00:00", "2025-03-03 01:30:00")]
    chat = Asker.on_files(shop.workspace, write_csv(tmp_path / "calls.csv", ["Began", "Ended"], moments))
    assert first(chat.sql(f"SELECT AVG({hours}) FROM calls")) == approx(1.5)
    assert first(chat.desk("how many hours do they drag on, roughly", "SELECT AVG(Ended - Began) FROM calls")) == 1.5


def test_a_percentile_is_taken_over_a_step(shop):
    step = "WITH big AS (SELECT Sales FROM lines l JOIN customers c ON l.Customer = c.Customer)"
    turn = shop.sql(f"{step} SELECT PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY Sales) AS middle FROM big")
    assert first(turn) == approx(median(line["Sales"] for line in LINES))
