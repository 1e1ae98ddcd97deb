"""With more rows than fit its vendor's page, a connector gives the figures that the same data gives as a file."""

from contextlib import closing
from datetime import date
from typing import get_args

import pytest

from connectors import Filter, Group, Measure, Period, Query
from connectors.contract.aggregates import Aggregate
from tests.contract.shop import KIND, in_files, shop_data

pytestmark = pytest.mark.systems_with("remote")
AMOUNT, COUNT = Measure(field="Amount"), Measure(aggregate="count")
YEAR = Period(start=date(2024, 1, 1), end=date(2024, 12, 31))
QUESTIONS = {
    "every aggregate": {"measures": (COUNT, *(AMOUNT.but(aggregate=each) for each in get_args(Aggregate)))},
    "by shop in a year": {"measures": (AMOUNT, COUNT), "group_by": (Group(field="Shop"),), "period": YEAR},
    "by month": {"measures": (AMOUNT,), "group_by": (Group(field="Sold on", grain="month"),)},
    "more groups than a page": {"measures": (AMOUNT,), "group_by": (Group(field="Ticket ID"),)},
    "top tickets": {"measures": (AMOUNT,), "group_by": (Group(field="Ticket ID"),), "order": "highest", "limit": 5},
    "one shop by week": {
        "measures": (AMOUNT.but(aggregate="average"),),
        "filters": (Filter(field="Shop", values=("O'Neil & Sons",)), Filter(field="Amount", op="above", values=(100,))),
        "group_by": (Group(field="Sold on", grain="week"),),
    },
    "a share": {"measures": (AMOUNT.but(only=(Filter(field=KIND, values=("Paint",)),), per=AMOUNT),)},
    "the last records": {"order": "lowest", "order_field": "Amount", "filters": (Filter(field=KIND, op="empty"),)},
}


@pytest.fixture(scope="module")
def both(module, tmp_path_factory):
    data = shop_data(module.PAGE + 137)
    with (
        module.serving(tmp_path_factory.mktemp("big"), data) as system,
        closing(system.opener()) as remote,
        closing(in_files(tmp_path_factory.mktemp("file"), data)()) as file,
    ):
        yield system.names, remote, file


def renamed(node, names):
    if isinstance(node, dict):
        naming = ("dataset", "field", "order_field", "date_field")
        return {key: names.get(each, each) if key in naming else renamed(each, names) for key, each in node.items()}
    return [renamed(each, names) for each in node] if isinstance(node, tuple) else node


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_figures_are_the_files(both, question):
    names, remote, file = both
    query = Query(dataset="tickets", date_field="Sold on", **QUESTIONS[question])
    ours, theirs = file.query(query), remote.query(Query(**renamed(query.model_dump(), names)))
    assert (theirs.rows, theirs.complete) == (ours.rows, True)
    assert [(line.keys, line.rows) for line in theirs.lines] == [(line.keys, line.rows) for line in ours.lines]
    figures = [[value for line in each.lines for value in line.values] for each in (theirs, ours)]
    assert figures[0] == [value and pytest.approx(value, rel=1e-9) for value in figures[1]]
    amounts = [record[names.get("Amount", "Amount")] for record in theirs.records]
    assert amounts == [record["Amount"] for record in ours.records]
