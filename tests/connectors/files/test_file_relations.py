import pytest

from connectors import InvalidInput
from connectors.inference.relations import near_matches
from tests.connectors.files.asking import totals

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


@pytest.mark.parametrize(
    ("pointer", "target", "key"),
    [
        ("tx_cust_id", "customers", "cust_id"),
        ("Customer", "customers", "Code"),
        ("经手人工号", "员工", "工号"),
        ("user_id", "users", "uid"),
        ("BU Code", "business_units", "Code"),
    ],
)
def test_numeric_codes_are_linked_and_not_added_up(files, add, pointer, target, key):
    add(f"Ref,{pointer},Sales\nA1,101,10\nA2,101,5\nA3,102,7\nA4,103,1\n")
    add(f"{key},name\n101,Ann\n102,Bo\n103,Cy\n104,Di\n", f"{target}.csv")
    assert totals(files, "Sales", f"{target}.name") == {"Ann": 15, "Bo": 7, "Cy": 1}
    assert files.dataset("data").field(pointer).role == "identifier"


@pytest.mark.parametrize(("step", "linked"), [(10, True), (1, False)])
def test_numbers_with_unrelated_names_are_linked_only_if_they_are_scattered(files, add, step, linked):
    codes = range(500, 500 + 10 * step, step)
    add("Charge code,Sales\n" + "".join(f"{code},1\n" for code in (*codes, *codes)))
    add("Key,name\n" + "".join(f"{code},N{code}x\n" for code in codes), "desks.csv")
    assert bool(files.dataset("data").relations) == linked


def test_codes_of_one_pattern_are_linked_to_a_list_too_long_to_hold(files, add):
    add("Ref,Source,Sales\n" + "".join(f"R{n},ZX-{n:06},1\n" for n in range(0, 90, 9)))
    add("Serial,Shade\n" + "".join(f"ZX-{n:06},red\n" for n in range(30_000)), "machines.csv")
    assert not files.dataset("machines").field("Serial").all_values_listed
    assert totals(files, "Sales", "machines.Shade") == {"red": 10}


def test_paid_is_no_id_and_actuals_come_before_a_budget(add):
    dataset = add("Paid,Budget,Actual\n1,5,6\n2,7,8\n")
    assert (dataset.field("Paid").role, dataset.main_measure) == ("measure", "Actual")


def test_a_persons_links_win_and_outlast_a_new_version(files, add):
    add(ORDERS)
    add("id,name\n1,Ann\n2,Bo\n3,Cy\n", "customers.csv")
    add("Side,Lead\nEast,Eve\nNorth,Ned\nSouth,Sam\n", "leads.csv")
    files.unlink("data", "customers")
    files.link("data", "Region", "leads", "Side")
    add(ORDERS + "O-4,2,East,No,1\n")
    assert [relation.target for relation in files.dataset("data").relations] == ["leads"]
    assert totals(files, "Sales", "leads.Lead") == {"Eve": 16, None: 8}


def test_a_link_that_matches_nothing_is_refused_and_changes_nothing(files, add):
    add(ORDERS)
    add("id,name\n1,Ann\n2,Bo\n3,Cy\n", "customers.csv")
    with pytest.raises(InvalidInput, match="no values match"):
        files.link("data", "Region", "customers", "name")
    assert [relation.field for relation in files.dataset("data").relations] == ["customer_id"]
