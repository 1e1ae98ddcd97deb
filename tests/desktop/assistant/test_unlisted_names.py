"""Names that a column does not show: those beyond its listed values, and those behind its ids."""

import pytest

from connectors.files import text_fields
from connectors.tables import store
from desktop.workspace import Workspace
from tests.shop import TODAY, Chat, by_group, first, marks, write_csv

LISTED = 70
WORDS = ["Alder", "Birch", "Cedar", "Hazel", "Larch", "Maple", "Rowan", "Spruce", "Walnut", "Yew"]


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Zinnia Wharf", "Zinnia Wharf"), ("Zinnia Wharf", "zinnia wharf"), ("Customer 90417", "Customer 90417")],
)
def test_a_name_beyond_the_listed_ones_is_found(tmp_path, monkeypatch, name, typed):
    for module in (store, text_fields):
        monkeypatch.setattr(module, "MOST_VALUES", LISTED)
    common = [(f"{one} {other} Ltd", 1) for one in WORDS for other in WORDS] * 3
    path = write_csv(tmp_path / "orders.csv", ["Customer", "Sales"], [*common, (name, 40), (name, 2)])
    with Workspace(tmp_path / "workspace", today=TODAY) as workspace:
        chat = Chat.on_files(workspace, path)
        assert name not in workspace.files.dataset("orders").field("Customer").values
        turn = chat.ask(f"sales for {typed}")
        assert (first(turn), marks(turn)) == (42, [])


@pytest.mark.parametrize(("last", "shown"), [("Yew Ltd", "Yew Ltd"), ("Alder Ltd", "C9")])
def test_customers_are_ranked_by_name_unless_two_share_one(tmp_path, last, shown):
    names = [*(f"{word} Ltd" for word in WORDS[:-1]), last]
    customers = write_csv(
        tmp_path / "customers.csv", ["Customer ID", "Customer Name"], [(f"C{n}", name) for n, name in enumerate(names)]
    )
    orders = write_csv(tmp_path / "orders.csv", ["Customer ID", "Sales"], [(f"C{n % 10}", n % 10) for n in range(40)])
    with Workspace(tmp_path / "workspace", today=TODAY) as workspace:
        assert by_group(Chat.on_files(workspace, customers, orders).ask("top customer by sales")) == {shown: 36}
