"""What only a workbook's formats and settings say, in each kind of workbook. LibreOffice saves the older kinds."""

import io
import shutil
import subprocess
import zipfile
from datetime import date

import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from connectors import Query
from connectors.export import export_rows
from tests.connectors.files.asking import cells, total, totals, workbook
from tests.support import needs


def saved_by_libreoffice(path, kind):
    needs(shutil.which("soffice"), "LibreOffice is not installed")
    profile, folder = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}", path.parent / "saved"
    command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", folder, path]
    subprocess.run(command, check=True, capture_output=True, timeout=240)
    return folder / f"{path.stem}.{kind.partition(':')[0]}"


def formatted(*formats, epoch=None):
    def apply(sheet):
        sheet.parent.epoch = epoch or sheet.parent.epoch
        for row in sheet.iter_rows(min_row=2):
            for cell, code in zip(row, formats, strict=True):
                cell.number_format = code

    return apply


def edited(content, part, old, new):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(saved, "w") as target:
        assert old in source.read(part)
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new) if name == part else source.read(name))
    return saved.getvalue()


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    def style(sheet):
        formatted("00000", "0.0%", "#,##0.00 [$€-407]", "yyyy-mm-dd", "General", "General", epoch=CALENDAR_MAC_1904)(
            sheet
        )
        sheet.row_dimensions[3].hidden = True

    path = tmp_path_factory.mktemp("formats") / "data.xlsx"
    rows = [[501, 1.25, 10.5, date(2024, 3, 1), 43_889, 2], [12_345, 0.5, -1_000, date(2024, 3, 2), 43_890, "=1/0"]]
    path.write_bytes(workbook(["Site", "Done", "Paid", "Day", "Due date", "Units"], *rows, then=style))
    return path


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_formats_errors_hidden_rows_and_1904_dates(files, original, kind):
    [dataset] = files.add(saved_by_libreoffice(original, kind))
    assert (cells(files, "Site"), cells(files, "Done"), dataset.field("Done").unit) == (
        ["00501", "12345"],
        [1.25, 0.5],
        "%",
    )
    assert (total(files, "Paid"), dataset.field("Paid").unit in ("€", "EUR")) == (-989.5, True)
    assert (cells(files, "Day"), cells(files, "Due date")) == (
        ["2024-03-01", "2024-03-02"],
        ["2024-02-29", "2024-03-01"],
    )
    assert [(cell.field, cell.text) for cell in files.reading("data").unread] == [("Units", "#DIV/0!")]
    assert dataset.cautions == ("1 row is hidden in the workbook, and is counted.",)


def test_currencies_that_are_only_formats_are_not_mixed_in_silence(files, add):
    def style(sheet):
        sheet["B2"].number_format, sheet["B3"].number_format = '"$"#,##0', "[$£-809]#,##0"

    dataset = add(workbook(["Rep", "Sales"], ["A", 5], ["B", 7.125], then=style), "data.xlsx")
    assert "mixes currencies" in dataset.cautions[0]
    assert totals(files, "Sales", "Sales currency") == {"$": 5, "£": 7.125}


def test_a_code_with_a_prefix_in_its_format(files, add):
    add(workbook(["Invoice", "N"], [7, 1], [12_345, 2], then=formatted('"INV-"0000', "0")), "data.xlsx")
    assert (cells(files, "Invoice"), total(files, "N")) == (["INV-0007", "INV-12345"], 3)


@pytest.mark.parametrize("number", [b"14", b"31", b"57"])
def test_days_in_a_format_that_chinese_excel_names_only_by_number(files, add, number):
    content = workbook(["A", "N"], [45_352, 1], [59, 2], [61, 3], then=formatted("mm-dd-yy", "0"))
    add(edited(content, "xl/styles.xml", b'numFmtId="14"', b'numFmtId="%s"' % number), "data.xlsx")
    assert cells(files, "A") == ["2024-03-01", "1900-02-28", "1900-03-01"]


def test_days_stored_as_iso_text(files, add):
    content = workbook(["A", "N"], [45_352, 1], then=formatted("mm-dd-yy", "0"))
    add(edited(content, "xl/worksheets/sheet1.xml", b't="n"><v>45352', b't="d"><v>2024-03-01T09:30:00'), "data.xlsx")
    assert (cells(files, "A"), cells(files, "A (time)")) == (["2024-03-01"], ["09:30:00"])


def test_an_export_opens_with_its_chinese_its_ids_and_no_formula(files, add, tmp_path):
    add("编号,客户,日期,金额\n007,华东医药,2024-03-25,1.5\n12345678901234567890,=1+1,2024-03-26,-2\n")
    export_rows(files, Query(dataset="data"), tmp_path / "out.xlsx")
    shown = saved_by_libreoffice(tmp_path / "out.xlsx", "csv:Text - txt - csv (StarCalc):44,34,76")
    assert shown.read_text("utf-8").replace('"', "").splitlines()[1:] == [
        "007,华东医药,2024-03-25,1.5",
        "12345678901234567890,=1+1,2024-03-26,-2",
    ]
