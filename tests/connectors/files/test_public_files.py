from datetime import date

import pytest

from connectors import Filter
from tests.connectors.files.asking import total, totals


def test_orders_with_the_day_first(files, shared):
    [orders] = files.add(shared / "superstore/orders_day_first.csv")
    assert (orders.rows, len(orders.field("Order ID").values)) == (10_194, 5_111)
    assert (orders.field("Order Date").first, orders.field("Order Date").last) == (date(2019, 1, 3), date(2022, 12, 30))
    assert [round(total(files, name, orders.name), 2) for name in ("Sales", "Profit")] == [2_326_534.35, 292_296.81]
    assert (orders.key, orders.date_field, orders.main_measure) == ("Row ID", "Order Date", "Sales")
    roles = [orders.field(name).role for name in ("Order ID", "City", "Product Name", "Postal Code")]
    assert roles == ["identifier", "dimension", "dimension", "dimension"]


def test_orders_with_decimal_commas(files, shared):
    [orders] = files.add(shared / "superstore/orders_semicolon.csv")
    assert (orders.rows, round(total(files, "Sales", orders.name), 2)) == (9_994, 2_297_200.86)


def test_returns_do_not_multiply_sales(files, shared):
    assert files.add(shared / "superstore/orders_zh.xlsx")[0].rows == 9_959
    found = totals(files, "销售额", "orders_zh.退货.退回", "orders_zh")
    assert (found["是"], sum(found.values())) == pytest.approx((1_961_023.155, 16_068_954.125), abs=0.001)


def test_a_misspelt_product_is_a_near_match(files, shared):
    for path in sorted((shared / "maven_crm").glob("*.csv")):
        files.add(path)
    won = (Filter(field="deal_stage", values=("Won",)),)
    found = totals(files, "close_value", "products.series", "sales_pipeline", filters=won, near_matches=True)
    assert (files.dataset("sales_pipeline").rows, found["GTX"], sum(found.values())) == (8_800, 7_344_767, 10_005_534)
    # Matched exactly, those deals have no product. They stay in the total, where a plain join drops them.
    exact = totals(files, "close_value", "products.series", "sales_pipeline", filters=won)
    assert (round(exact[None] / 10_005_534, 2), exact["GTX"] + exact[None]) == (0.35, found["GTX"])


def test_customers_keep_their_leading_zeros(files, shared):
    [customers] = files.add(shared / "workbench/customers.csv")
    assert (customers.rows, customers.name_field, customers.owner_field) == (200, "customer_name", "assigned_to_email")
    assert "00000189" in customers.field(customers.key).values
