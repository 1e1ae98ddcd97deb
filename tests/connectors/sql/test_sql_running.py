import threading
from contextlib import closing

import pytest

from connectors import ChangeRequest, Connector, Filter, InvalidInput, Stopped, StopSignal
from connectors.engine.duck import literal, open_duckdb, quoted
from connectors.sql import inspect, sandbox
from desktop.approvals.access import Access
from tests.connectors.sql.shop import TABLES, open_shop, rows_sql

ENDLESS = "SELECT max(a.n * b.n + c.n * d.n) FROM numbers a, numbers b, numbers c, numbers d"
DAY = '"Order Date"'


@pytest.fixture(scope="module")
def plain_duckdb():
    with open_duckdb() as duck:
        for name in TABLES:
            duck.execute(f"CREATE TABLE {quoted(name)} AS {rows_sql(name)}")
        yield duck


@pytest.mark.parametrize(
    "sql",
    [
        *(
            f"SELECT {output} FROM orders ORDER BY id;"
            for output in [
                f"year({DAY}), quarter({DAY}), month({DAY}), week({DAY}), day({DAY}), dayofweek({DAY}), isodow({DAY})",
                f"extract(year FROM {DAY}), date_part('month', {DAY}), strftime({DAY}, '%Y-%m')",
                f"monthname({DAY}), dayname({DAY}), last_day({DAY})::VARCHAR, make_date(2024, 1, 2)::VARCHAR",
                f"date_diff('day', {DAY}, DATE '2025-03-01'), datediff('month', DATE '2020-01-01', {DAY})",
                f"DATE '2025-03-01' - {DAY}, year({DAY} + INTERVAL 11 MONTH), month(date_trunc('quarter', {DAY}))",
                "amount / 3, amount // 3, amount % 3, -amount, abs(amount), ceil(amount / 3), power(amount, 2)",
                "upper(region) || id, substr(region, 2, 2), length(trim(region)), replace(region, 'W', 'B')",
                "concat(id, NULL, region), left(region, 1), split_part(region, 'e', 1), strpos(region, 's')",
                "if(amount > 50, 'a', 'b'), CASE id WHEN 'A' THEN 1 END, ifnull(id, 'x'), least(amount, NULL, 50)",
                "rank() OVER (ORDER BY amount DESC), lag(amount) OVER (PARTITION BY region ORDER BY id)",
                "avg(amount) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW), ntile(2) OVER (ORDER BY id)",
                "amount * 2 AS twice, twice + 1",
                "amount * 2 AS amount, amount + 1",
                f"* EXCLUDE ({DAY})",
            ]
        ),
        "SELECT median(amount), stddev(amount), mode(region), count_if(amount > 50), arg_min(id, amount) FROM orders",
        "SELECT string_agg(id, ', ' ORDER BY id DESC), count(), corr(amount, amount), var_pop(amount) FROM orders",
        "SELECT region, sum(amount) AS amount FROM orders GROUP BY region HAVING sum(amount) > 100 ORDER BY amount",
        "SELECT lower(region) AS r, count(*) n FROM ORDERS GROUP BY r ORDER BY n DESC, r",
        "SELECT region, sum(amount) FROM orders GROUP BY ROLLUP (region) ORDER BY 1 NULLS FIRST",
        "SELECT region, sum(amount) FROM orders GROUP BY ALL ORDER BY ALL",
        "SELECT id FROM orders QUALIFY row_number() OVER (PARTITION BY region ORDER BY amount) = 1 ORDER BY 1",
        "SELECT sum(amount) OVER w FROM orders WINDOW w AS (ORDER BY id) ORDER BY id LIMIT 2 OFFSET 1",
        "SELECT DISTINCT ON (region) id FROM orders ORDER BY region, amount FETCH FIRST 2 ROWS ONLY",
        "SELECT id FROM orders EXCEPT SELECT order_id FROM items",
        "(SELECT id FROM orders ORDER BY id LIMIT 1) UNION ALL (SELECT sku FROM items) ORDER BY id",
        "WITH orders AS (SELECT id FROM orders WHERE amount < 50) SELECT * FROM orders",
        "WITH a AS (SELECT id FROM orders), b AS (SELECT * FROM a) SELECT id FROM b WHERE id IN (FROM a) ORDER BY 1",
        "WITH a(x) AS (SELECT id FROM orders UNION SELECT sku FROM items) SELECT x FROM a ORDER BY x",
        "WITH a AS (SELECT id FROM orders) SELECT * FROM a UNION ALL SELECT * FROM a ORDER BY 1",
        "SELECT id FROM orders WHERE amount > (SELECT avg(amount) FROM orders) AND region ILIKE 'w%'",
        "SELECT id FROM orders o WHERE amount >= ALL (SELECT amount FROM orders WHERE region = o.region) ORDER BY 1",
        "SELECT * FROM items JOIN payments ON items.order_id = payments.order_id ORDER BY qty, paid",
        'SELECT sku, 单价 FROM items FULL JOIN "price list" USING (sku) ORDER BY 1',
    ],
)
def test_checking_and_rewriting_keep_the_meaning(shop, run, plain_duckdb, sql):
    assert list(run(sql).rows) == plain_duckdb.execute(sql).fetchall()
    assert "Reads “" in inspect(sql, shop.describe()).description


def test_a_result_holds_cells_and_says_where_it_came_from(shop, run):
    result = run(f"SELECT region, date_trunc('month', {DAY}) AS Month, amount / 0, 1.50 x FROM orders WHERE id = 'A'")
    assert result.columns == ("Region", "Month", "amount ÷ 0", "x")
    assert result.rows == (("West", "2024-01-01", None, 1.5),)
    assert "divided by zero" in result.notes[0]
    assert (result.complete, result.rows_read, result.version) == (True, {"orders": 3}, str(shop.shelf.version()))


def test_only_permitted_datasets_and_rows_are_seen(shop):
    access = Access(shop, {"orders": (Filter(field="Region", values=("West",)),)})
    sql = "SELECT sum(amount), (SELECT count(*) FROM orders WHERE region = 'East' OR true) FROM orders"
    assert access.speaks_sql
    assert access.run_sql(sql, {"orders": ()}).rows == ((140, 2),)
    narrowed = access.run_sql(sql, {"orders": (Filter(field="amount", op="below", values=(50,)),)})
    assert (narrowed.rows, narrowed.rows_read) == (((40, 1),), {"orders": 1})
    with pytest.raises(InvalidInput, match="no data called “items”"):
        access.run_sql("SELECT * FROM items", {"orders": ()})


def test_a_filter_may_follow_a_relation(shop):
    dear = (Filter(field="Price List.单价", op="above", values=(5,)),)
    assert shop.run_sql("SELECT sum(qty) FROM items", {"items": dear}).rows == ((5,),)


def test_any_connector_runs_sql_over_its_records_unless_it_opts_out(shop, monkeypatch):
    sql, everything = "SELECT sum(amount) FROM orders WHERE amount > 50", {"orders": ()}
    assert Connector.run_sql(shop, sql, everything).rows == shop.run_sql(sql, everything).rows
    monkeypatch.setattr(shop, "speaks_sql", False)
    with pytest.raises(InvalidInput, match="cannot be read with SQL"):
        Connector.run_sql(shop, sql, everything)


def test_a_result_over_some_of_a_systems_records_says_so(shop, monkeypatch):
    query = shop.query
    monkeypatch.setattr(shop, "query", lambda asked, stop: query(asked.but(limit=1), stop))
    result = Connector.run_sql(shop, "SELECT sum(amount) FROM orders", {"orders": ()})
    assert (result.complete, "incomplete" in result.notes[0]) == (False, True)


def test_signed_changes_are_read(tmp_path):
    with closing(open_shop(tmp_path)) as shop:
        only_c = (Filter(field="id", values=("C",)),)
        shop.apply(
            shop.preview(ChangeRequest(dataset="orders", op="update", filters=only_c, values={"amount": 7})), "t"
        )
        assert shop.run_sql("SELECT sum(amount) FROM orders", {"orders": ()}).rows == ((207,),)


@pytest.mark.parametrize(
    "sql",
    ["SELECT * FROM read_csv({file})", "COPY t TO {file}", "SET enable_external_access = true", "SET threads = 1"],
)
def test_the_engine_is_locked_even_without_the_parser(tmp_path, sql):
    file = tmp_path / "private.csv"
    file.write_text("a\n1\n")
    with pytest.raises(InvalidInput, match=r"disabled|locked"), sandbox.sandbox({"t": "SELECT 2"}, StopSignal()) as box:
        box.fetch(sql.format(file=literal(str(file))))
    assert file.read_text() == "a\n1\n"


def test_a_cut_result_says_so(run, monkeypatch):
    monkeypatch.setattr(sandbox, "MOST_ROWS", 3)
    cut = run("SELECT n FROM numbers ORDER BY n")
    assert (cut.rows, cut.complete) == (((0,), (1,), (2,)), False)
    assert "first 3 lines" in cut.notes[0]
    assert run("SELECT id FROM orders").complete


def test_time_is_limited(run, monkeypatch):
    monkeypatch.setattr(sandbox, "MOST_SECONDS", 0.2)
    with pytest.raises(InvalidInput, match="stopped after"):
        run(ENDLESS)


def test_memory_is_limited(run, monkeypatch):
    monkeypatch.setattr(sandbox, "MOST_MEMORY", "30MB")
    with pytest.raises(InvalidInput, match="memory"):
        run("SELECT a.n, b.n, c.n FROM numbers a, numbers b, numbers c WHERE c.n < 20 ORDER BY 3, 2, 1")


def test_stop_ends_a_running_statement(run):
    stop = StopSignal()
    timer = threading.Timer(0.2, stop.stop)
    timer.start()
    with pytest.raises(Stopped):
        run(ENDLESS, stop)
    timer.join()


def test_the_engines_own_complaint_is_passed_on(run):
    with pytest.raises(InvalidInput, match="GROUP BY"):
        run("SELECT region, sum(amount) FROM orders")
