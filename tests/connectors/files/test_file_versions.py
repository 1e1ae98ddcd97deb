import io
import zipfile

import pytest

from connectors import InvalidInput, Query, Stopped, StopSignal, UnreadableFile
from connectors.files import limits
from connectors.tables import TableStore
from tests.connectors.files.asking import cells, total, update, workbook

DEALS = "id,stage,amount\nD1,Open,5\nD2,Open,7\n"


def zipped(name, content):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return saved.getvalue()


def leftovers(files):
    return [path.name for path in files.shelf.folder.iterdir() if not path.name.startswith("tables.sqlite")]


def test_an_unchanged_file_keeps_its_signed_changes(files, add, tmp_path):
    add(DEALS)
    update(files, "id", "D1", stage="Won")
    before = files.describe()
    add(DEALS)
    assert files.describe() is before
    assert (cells(files, "stage"), (tmp_path / "data.csv").read_text()) == (["Won", "Open"], DEALS)


def test_a_changed_file_is_a_new_version(files, add):
    add(DEALS)
    update(files, "id", "D1", stage="Won")
    earlier = files.query(Query(dataset="data"))
    assert "The signed change to 1 record stays with the earlier version" in add(DEALS + "D3,Open,1\n").reading[-1]
    assert cells(files, "stage") == ["Open"] * 3
    assert files.query(Query(dataset="data", version=earlier.version)).records == earlier.records


def test_a_removed_dataset_still_opens_for_earlier_answers(files, add):
    add(DEALS)
    version = files.query(Query(dataset="data")).version
    files.remove("data")
    assert (files.describe(), total(files, "amount", version=version)) == ((), 12)
    with pytest.raises(InvalidInput):
        files.remove("data")


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("", "a.csv", "is empty"),
        ("\n \n", "a.csv", "is empty"),
        ("Region,Sales\n", "a.csv", "no rows"),
        (DEALS + "D3,Op", "a.csv", "cut short"),
        (DEALS + 'D3,"Op', "a.csv", "cut short"),
        (DEALS + 'D3,"Open,1\nD4,Open,2\nD5,Open,3\n', "a.csv", "never closed"),
        (DEALS + "D3,Open,1,200\nD4,Open,1\n", "a.csv", "Line 4 "),
        (DEALS + "D3,Open,1\n" * 300 + "D4,Open,1,200\n", "a.csv", "Line 304 "),
        (workbook(["a"], [1])[:900], "a.xlsx", "cut short"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "EncryptedPackage".encode("utf-16-le"), "a.xlsx", "password"),
        ("%PDF-1.7", "a.csv", "PDF"),
        ("<html><table>", "a.xls", "web page"),
        (DEALS, "a.xlsx", "named as a workbook"),
        (zipped("word/document.xml", ""), "a.xlsx", "another kind of document"),
        (bytes(range(256)) * 8, "a.csv", "not readable text"),
        ("a," * 1500 + "\n" + "1," * 1500, "a.csv", "at most 1,000"),
        (DEALS * 150 + "D3," + "x" * 200_000 + ",1\n", "a.csv", "longer than"),
        (workbook(["a"], then=lambda sheet: sheet.cell(1_000_000, 900, "x")), "a.xlsx", "spans more"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 and "\n" not in value else "",
)
def test_a_bad_file_is_refused_with_its_cause(files, add, content, name, cause):
    with pytest.raises(UnreadableFile, match=cause):
        add(content, name)
    assert (files.describe(), leftovers(files)) == ((), [])


def test_a_missing_file(files, tmp_path):
    with pytest.raises(UnreadableFile, match="no file at"):
        files.add(tmp_path / "gone.csv")


def test_a_workbook_that_unpacks_past_the_limit(add, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_UNPACKED", limits.MEGABYTE)
    with pytest.raises(UnreadableFile, match="more than 1 MB"):
        add(zipped("xl/workbook.xml", " " * 2 * limits.MEGABYTE), "a.xlsx")


def test_the_contents_decide_the_format(add):
    assert add(workbook(["a"], [1]), "book.csv").rows == 1
    assert add(DEALS.replace(",", "\t"), "text [1].xls").rows == 2


@pytest.mark.parametrize("step", ["Reading", "Working", "Saving", "Listing"])
def test_stop_keeps_the_earlier_version(files, add, step):
    add(DEALS)
    stop, before = StopSignal(), leftovers(files)
    with pytest.raises(Stopped):
        add(DEALS + "D3,Open,1\n", stop=stop, progress=lambda text: text.startswith(step) and stop.stop())
    assert (total(files, "amount"), leftovers(files)) == (12, before)


def test_a_failure_after_the_first_sheet_keeps_none(files, add, monkeypatch):
    def full_disk(shelf, table):
        if "." in table.dataset.name:
            raise OSError(28, "No space left on device")
        revise(shelf, table)

    revise = TableStore.revise
    monkeypatch.setattr(TableStore, "revise", full_disk)
    with pytest.raises(UnreadableFile, match="No space"):
        add(workbook(["a"], [1], then=lambda sheet: sheet.parent.copy_worksheet(sheet)), "a.xlsx")
    assert files.describe() == ()
