"""One statement, with a join and the days between two dates, gives the same figures on every system."""

from datetime import date
from statistics import mean

import pytest

from connectors import Filter
from connectors.engine.duck import literal, quoted
from tests.contract.shop import SHOPS, shop_data

pytestmark = pytest.mark.systems_with("relations", "shops")
END = date(2025, 6, 30)


@pytest.fixture(scope="module")
def joined(system, connector):
    """The statement, and the datasets that it reads. Systems hold the same tickets under other names."""
    names = {name: system.names.get(name, name) for name in ("tickets", "Shop", "Sold on", "Amount")}
    datasets = {each.name: each for each in connector.describe()}
    tickets = datasets[names["tickets"]]
    [relation] = [each for each in tickets.relations if SHOPS[0] in names_in(datasets[each.target])][:1]
    shops = datasets[relation.target]
    shop, sold, amount = (f"t.{quoted(names[name])}" for name in ("Shop", "Sold on", "Amount"))
    sql = (
        f"SELECT s.{quoted(shops.name_field or shops.key)}, avg(DATE '{END}' - {sold}) FROM {quoted(tickets.name)} t "
        f"JOIN {quoted(shops.name)} s ON t.{quoted(relation.field)} = s.{quoted(relation.target_field)} "
        f"WHERE {amount} > 100 AND {shop} <> {literal(SHOPS[-1])} GROUP BY 1"
    )
    return sql, {tickets.name: (), shops.name: ()}, (tickets.name, names["Shop"])


def names_in(dataset):
    return dataset.field(dataset.name_field or dataset.key).values


def expected(shops):
    tickets = [each for each in shop_data()["tickets"] if each["Sold on"] and (each["Amount"] or 0) > 100]
    days = {shop: [(END - each["Sold on"]).days for each in tickets if each["Shop"] == shop] for shop in shops}
    return {shop: pytest.approx(mean(own)) for shop, own in days.items() if own}


def test_the_figures_are_those_worked_out_by_hand(connector, joined):
    sql, permitted, _ = joined
    result = connector.run_sql(sql, permitted)
    assert (dict(result.rows), result.complete) == (expected(SHOPS[:-1]), True)


def test_it_sees_only_the_permitted_rows(connector, joined):
    sql, permitted, (tickets, shop) = joined
    result = connector.run_sql(sql, permitted | {tickets: (Filter(field=shop, values=(SHOPS[0],)),)})
    assert dict(result.rows) == expected(SHOPS[:1]) != {}
