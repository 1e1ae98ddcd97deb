import pytest

from connectors.files.relations import near_matches
from tests.files.asking import totals

ORDERS = (
    "Order ID,customer_id,Region,Paid,Sales\nO-1,1,East,Yes,10\nO-1,1,East,Yes,5\nO-2,2,West,No,7\nO-3,2,West,No,1\n"
)


def test_a_relation_comes_and_goes_with_its_target(files, add):
    add(ORDERS)
    add("id,name\n1,Ann\n2,Bo\n3,Cy\n", "customers.csv")
    assert totals(files, "Sales", "customers.name") == {"Ann": 15, "Bo": 8}
    files.remove("customers")
    assert files.dataset("data").relations == ()


def test_repeated_keys_bring_only_the_fields_that_agree(files, add):
    add(ORDERS)
    add("Order ID,Returned,Reason\nO-1,Yes,Late\nO-1,Yes,Broken\n", "returns.csv")
    assert files.dataset("data").relations[0].fields == ("Returned",)
    assert totals(files, "Sales", "returns.Returned") == {"Yes": 15, None: 8}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (ORDERS, ORDERS + "O-4,2,West,No,1\n"),
        (ORDERS, "Paid,Meaning\nYes,Settled\nNo,Open\n"),
        (ORDERS, "Day,Region,Visits\n2024-01-01,East,1\n2024-01-02,East,2\n2024-01-02,West,2\n"),
        ("id,colour\n1,red\n2,blue\n", "id,city\n1,Rome\n2,Oslo\n"),
        ("Row ID,colour\n1,red\n2,blue\n", "Row ID,city\n1,Rome\n2,Oslo\n"),
    ],
)
def test_coincidences_are_no_relations(files, add, one, other):
    add(one)
    add(other, "other.csv")
    assert [dataset.relations for dataset in files.describe()] == [(), ()]


def test_near_matches_are_slips_and_never_neighbours():
    known = ["GTX Pro", "Technology", "Drug A", "A-1001", "Joan Smith", "Pack 1.5"]
    unmatched = ["GTXPro", "technolgy", "Drug B", "A-1002", "Jon Smith", "Pack 15"]
    assert near_matches(unmatched, known) == {"GTXPro": "GTX Pro", "technolgy": "Technology"}
