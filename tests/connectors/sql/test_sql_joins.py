import pytest

from connectors import InvalidInput
from connectors.sql import inspect

ITEMS = "orders o JOIN items i ON i.order_id = o.id"
PAID = "orders o JOIN payments p ON p.order_id = o.id"
BOTH = f"{ITEMS} JOIN payments p ON p.order_id = o.id"


@pytest.mark.parametrize(
    "sql",
    [
        f"SELECT sum(amount) FROM {BOTH} WHERE id = 'A'",
        f"SELECT avg(amount) FROM {ITEMS}",
        f"SELECT median(amount) FROM {ITEMS}",
        f"SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY amount) FROM {ITEMS}",
        f"SELECT count(o.id) FROM {ITEMS}",
        f"SELECT count(*) FROM {BOTH}",
        f"SELECT count(*) FROM {BOTH} LEFT JOIN numbers ON n < 0",
        f"SELECT sum(DISTINCT amount) FROM {BOTH}",
        f"SELECT sum(amount * qty) FROM {BOTH}",
        f"SELECT sum(amount - paid) FROM {PAID}",
        f"SELECT sum(CASE WHEN qty > 0 THEN amount END) FROM {ITEMS}",
        f"SELECT sum(amount) OVER () FROM {BOTH}",
        f"SELECT sum(max(amount)) OVER () FROM {ITEMS} GROUP BY id, sku",
        f"SELECT id FROM {BOTH} GROUP BY id HAVING sum(amount) > 500",
        f"SELECT id FROM {BOTH} GROUP BY id ORDER BY sum(amount)",
        "SELECT sum(amount) FROM orders, items WHERE id = order_id",
        f"WITH j AS (SELECT amount FROM {BOTH}) SELECT sum(amount) FROM j",
        f"WITH j AS (SELECT amount - paid AS due FROM {PAID}) SELECT sum(due) FROM (SELECT * FROM j)",
        f"SELECT sum(amount) FROM (SELECT DISTINCT amount, id, sku FROM {ITEMS})",
        f"SELECT sum(x) FROM (SELECT max(amount) AS x FROM {BOTH} GROUP BY sku, paid)",
        f"SELECT sum(amount) FROM (SELECT amount FROM {BOTH} UNION ALL SELECT paid FROM payments)",
        "SELECT sum(t) FROM (SELECT order_id, sum(paid) t FROM payments GROUP BY 1) JOIN items USING (order_id)",
        "SELECT sum((SELECT amount FROM orders WHERE id = order_id)) FROM items",
        "SELECT sum((SELECT sum(paid) FROM payments p WHERE p.order_id = i.order_id)) FROM items i",
        f"SELECT (SELECT sum(amount) FROM {ITEMS} WHERE o.id = x.id) FROM orders x",
    ],
)
def test_an_aggregate_over_multiplied_rows_is_refused(shop, run, sql):
    assert inspect(sql, shop.describe()).joins_may_multiply
    with pytest.raises(InvalidInput, match="The join repeats rows"):
        run(sql)


@pytest.mark.parametrize(
    ("sql", "figure"),
    [
        (f"SELECT sum(amount) FROM {BOTH} WHERE id = 'B'", 100),
        (f"SELECT sum(amount) FILTER (WHERE sku = 'pen') FROM {ITEMS}", 200),
        (f"SELECT sum(CASE WHEN sku = 'pen' THEN amount ELSE 0 END) FROM {ITEMS}", 200),
        (f"SELECT sum(qty) FROM {ITEMS}", 10),
        (f"SELECT max(amount) FROM {BOTH}", 100),
        (f"SELECT count(DISTINCT id) FROM {BOTH}", 2),
        (f"SELECT count(*) FROM (SELECT id FROM {BOTH} GROUP BY id)", 2),
        (f"SELECT sum(sum(qty)) OVER () FROM {ITEMS} GROUP BY region LIMIT 1", 10),
        ("SELECT count(*) FROM orders LEFT JOIN items ON id = order_id", 5),
        ('SELECT sum(qty * 单价) FROM items JOIN "Price List" USING (sku)', 60),
        ('WITH j AS (SELECT * FROM items JOIN "Price List" USING (sku)) SELECT sum(qty * 单价) FROM j', 60),
        ("SELECT sum(amount) FROM orders WHERE EXISTS (SELECT 1 FROM items WHERE order_id = id)", 200),
        ("SELECT sum(amount) FROM orders SEMI JOIN items ON order_id = id", 200),
        ("SELECT sum((SELECT sum(paid) FROM payments WHERE order_id = id)) FROM orders", 170),
        ("SELECT sum((SELECT count(*) FROM payments WHERE order_id = id)) FROM orders", 3),
        (f"SELECT sum(amount) FROM (SELECT DISTINCT id, amount FROM {BOTH})", 200),
        (f"SELECT sum(amount) FROM (SELECT id, amount FROM {BOTH} GROUP BY ALL)", 200),
        (f"SELECT sum(amount) FROM (SELECT id, amount FROM {ITEMS} UNION SELECT id, amount FROM {PAID})", 200),
        (
            f"SELECT sum(amount) FROM (SELECT amount, row_number() OVER (PARTITION BY id) r FROM {BOTH}) WHERE r = 1",
            200,
        ),
        (
            "SELECT sum(amount - t) FROM orders JOIN"
            " (SELECT order_id id, sum(paid) t FROM payments GROUP BY 1) USING (id)",
            30,
        ),
        ("SELECT sum(amount) / max(t) FROM orders, (SELECT sum(amount) t FROM orders)", 1),
    ],
)
def test_the_data_decides_so_a_sound_join_runs(run, sql, figure):
    assert run(sql).rows == ((figure,),)


def test_a_count_says_what_it_counted_when_that_is_not_the_first_dataset(run):
    result = run(f"SELECT count(*) FROM {ITEMS}")
    assert (result.rows, result.notes) == (((4,),), ("The count is of rows of “items”, joined to their matches.",))


def test_rows_with_no_partner_are_counted(run):
    result = run('SELECT sum(qty) FROM items JOIN "Price List" USING (sku)')
    assert result.notes == ("1 row of “items” has no match in “Price List”.",)
