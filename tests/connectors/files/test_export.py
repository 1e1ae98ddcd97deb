import csv
import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from connectors import Filter, InvalidInput, Query, Stopped, StopSignal, export
from connectors.export import export_rows
from tests.connectors.files.asking import cells, update, workbook

LONG_ID = "1234567890123456789"
TEXT = (
    "id,客户,phone,day,amount,notes\n"
    f"{LONG_ID},华东医药,+44 20 7946 0000,2024-03-25,-5.5,=1+1\n"
    "007,@home,,2024-03-26,0.00001,-2+cmd|x\n"
)
ALL = Query(dataset="data")


def read(path):
    return list(csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig"))))


def test_csv_gives_back_what_came_in_but_no_formula(files, add, tmp_path):
    add(TEXT)
    assert export_rows(files, ALL, tmp_path / "out.csv") == 2
    safe = TEXT.replace("=1", "'=1").replace("@", "'@").replace("-2+", "'-2+")
    assert (tmp_path / "out.csv").read_bytes() == safe.replace("\n", "\r\n").encode("utf-8-sig")


def test_a_workbook_has_real_numbers_and_dates_and_ids_as_text(files, add, tmp_path):
    add(TEXT)
    export_rows(files, ALL, tmp_path / "out.xlsx")
    row = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]
    assert [cell.value for cell in row] == [
        LONG_ID,
        "华东医药",
        "+44 20 7946 0000",
        datetime(2024, 3, 25),
        -5.5,
        "=1+1",
    ]
    assert "".join(cell.data_type for cell in row) == "sssdns"


def test_a_long_id_stored_as_a_number_keeps_every_digit_through_a_change(files, add, tmp_path):
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(["id", "stage"], [4242, "Open"]))) as old,
        zipfile.ZipFile(saved, "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b">4242<", f">{LONG_ID}<".encode()))
    add(saved.getvalue(), "data.xlsx")
    update(files, "id", LONG_ID, stage="Won")
    export_rows(files, ALL, tmp_path / "out.csv")
    assert read(tmp_path / "out.csv")[1] == [LONG_ID, "Won"]


def test_the_time_of_day_is_exported(files, add, tmp_path):
    add("Created,N\n2024-03-25 14:05:09,1\n")
    export_rows(files, ALL, tmp_path / "out.csv")
    assert read(tmp_path / "out.csv")[1] == ["2024-03-25", "14:05:09", "1"]


def test_pages_filters_and_limits(files, add, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "PAGE", 2)
    add("N\n" + "".join(f"{n}\n" for n in range(1, 8)))
    query = ALL.but(filters=(Filter(field="N", op="above", values=(2,)),))
    assert export_rows(files, query, tmp_path / "out.csv") == 5
    assert export_rows(files, query.but(limit=3, offset=1), tmp_path / "out.csv") == 3
    assert read(tmp_path / "out.csv") == [["N"], ["4"], ["5"], ["6"]]


def test_an_earlier_version_is_exported_with_its_own_columns(files, add, tmp_path):
    add("Name,N\nAnn,1\n")
    version = files.query(ALL).version
    add("Other\n5\n")
    export_rows(files, ALL.but(version=version), tmp_path / "out.csv")
    assert (read(tmp_path / "out.csv"), cells(files, "Other")) == ([["Name", "N"], ["Ann", "1"]], [5])


@pytest.mark.parametrize(
    ("name", "cause"),
    [("data.csv", "original"), ("out.pdf", "kind of file"), ("no/out.csv", "written"), ("no/out.xlsx", "written")],
)
def test_places_that_cannot_be_written(files, add, tmp_path, name, cause):
    add(TEXT)
    with pytest.raises(InvalidInput, match=cause):
        export_rows(files, ALL, tmp_path / name)
    assert (tmp_path / "data.csv").read_bytes() == TEXT.encode()


def test_stop_leaves_the_file_that_was_there(files, add, tmp_path, monkeypatch):
    def query_then_stop(query, signal):
        evidence = ask(query, signal)
        if query.offset:
            stop.stop()
        return evidence

    add("N\n1\n2\n3\n")
    stop, ask, to = StopSignal(), files.query, tmp_path / "out.xlsx"
    to.write_text("earlier")
    monkeypatch.setattr(export, "PAGE", 1)
    monkeypatch.setattr(files, "query", query_then_stop)
    with pytest.raises(Stopped):
        export_rows(files, ALL, to, stop=stop)
    assert (to.read_text(), list(tmp_path.glob(".*"))) == ("earlier", [])
