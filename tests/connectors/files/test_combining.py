import pytest

from connectors import InvalidInput, Query
from tests.connectors.files.asking import cells, total, totals, update

HEADER = "Order ID,Day,Region,Sales\n"
JANUARY = HEADER + "A1,2024-01-15,East,1\nA2,2024-01-31,West,2\nA3,2024-01-31,West,4\n"
FEBRUARY = HEADER + "B1,2024-02-15,EAST,10\nB2,2024-02-16,West,20\nTotal,,,30\n"
MARCH = HEADER + "C1,2024-03-15,East,100\n"


@pytest.fixture
def sales(files, add):
    add(JANUARY, "sales 01.csv")
    add(FEBRUARY, "sales 02.csv")
    return files.combine(files.offer("sales 02").datasets)


def test_files_of_one_shape_are_offered_and_stay_apart(files, add):
    add(JANUARY, "a.csv")
    add("Name,City\nAnn,Rome\n", "people.csv")
    assert files.offer("a") is None
    add(FEBRUARY, "b.csv")
    assert (files.offer("b").datasets, total(files, "Sales", "b")) == (("a", "b"), 30)


def test_combined_files_are_one_dataset_that_names_them(files, sales):
    assert (files.describe(), sales.source, sales.key) == ((sales,), "sales 01.csv, sales 02.csv", "Order ID")
    assert totals(files, "Sales", "Region", "sales") == {"East": 11, "West": 26}
    assert totals(files, "Sales", "File", "sales") == {"sales 01.csv": 7, "sales 02.csv": 30}
    assert sales.cautions == ("sales 02.csv: 1 total row was left out.",)


@pytest.mark.parametrize(("content", "expected"), [(JANUARY, 37), (JANUARY.replace(",4\n", ",5\n"), 38)])
def test_the_same_month_under_another_name_counts_once(files, add, sales, content, expected):
    assert add(JANUARY, "sales 01.csv") == sales
    add(content, "sales 01 (1).csv")
    offer = files.offer("sales 01 (1)")
    assert "takes that file's place" in offer.notes[0]
    assert files.combine(offer.datasets).source == "sales 02.csv, sales 01 (1).csv"
    assert (total(files, "Sales", "sales"), len(files.describe())) == (expected, 1)


def test_undated_files_are_told_apart_by_their_figures(files, add):
    for name, figure in (("a", 1), ("b", 3), ("c", 3)):
        add(f"Region,Sales\nEast,{figure}\nWest,{figure + 1}\n", f"{name}.csv")
    assert total(files, "Sales", files.combine(["a", "b", "c"]).name) == 10


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (MARCH + "A3,2024-01-31,West,4\n", "in common"),
        (MARCH.replace("100", "many"), "same kind"),
        (MARCH.replace("Region", "Area"), "same columns"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_with_its_cause(files, add, sales, content, cause):
    add(content, "other.csv")
    with pytest.raises(InvalidInput, match=cause):
        files.combine(["sales", "other"])
    assert total(files, "Sales", "sales") == 37


def test_signed_changes_outlast_a_new_month_but_not_a_new_version_of_their_own(files, add, sales):
    update(files, "Order ID", "A1", "sales", Sales=1_000)
    update(files, "Order ID", "B1", "sales", Sales=5_000)
    add(MARCH, "sales 03.csv")
    files.combine(["sales", "sales 03"])
    earlier = files.query(Query(dataset="sales"))
    assert cells(files, "Sales", "sales") == [1_000, 2, 4, 5_000, 20, 100]
    newer = add(FEBRUARY.replace("West", "North"), "sales 02.csv")
    assert cells(files, "Sales", "sales") == [1_000, 2, 4, 100, 10, 20]
    assert (files.reading("sales").replaced.signed_records, "signed change" in newer.reading[-1]) == (1, True)
    assert files.query(Query(dataset="sales", version=earlier.version)).records == earlier.records


def test_a_newer_version_that_overlaps_another_month_stands_alone(files, add, sales):
    assert add(JANUARY + "B1,2024-02-15,East,10\n", "sales 01.csv").name == "sales 01"
    assert (total(files, "Sales", "sales"), "in common" in files.dataset("sales").cautions[-1]) == (30, True)


def test_a_correction_reaches_every_file(files, sales):
    assert files.correct("sales", {"row:West": "leave_out"}).name == "sales"
    assert total(files, "Sales", "sales") == 11


def test_separating_and_removing(files, sales):
    assert [dataset.rows for dataset in files.separate("sales")] == [3, 2]
    files.remove(files.combine(["sales 01", "sales 02"]).name)
    assert (files.describe(), files.originals()) == ((), set())
