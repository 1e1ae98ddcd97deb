"""Writes any connector's records to a file that opens properly in Excel."""

import csv
import re
import uuid
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory

from connectors.base.errors import InvalidInput, Unavailable
from connectors.base.i18n import tr
from connectors.base.value import Cell
from connectors.connector import Connector
from connectors.contract.description import ROW, Field
from connectors.contract.query import MOST_LINES, Query
from connectors.stop import StopSignal

PAGE = MOST_LINES
EXCEL_ROWS = 1_048_575
EXCEL_CELL = 32_767
FORMULA = re.compile(r"\s*[-+=@＝＋－＠]|[\t\r]")
# With no letters, a cell can call no function and name no other cell: -5, +44 20 7946 0000, or a dash.
HARMLESS = re.compile(r"[-+][\d\s().,%/-]*")

Rows = Iterator[list[Cell]]


def export_rows(connector: Connector, query: Query, to: Path, *, stop: StopSignal | None = None) -> int:
    """Write the records that the query matches, as .csv or .xlsx, and say how many. All of them, or no file."""
    writer = {".csv": _write_csv, ".xlsx": _write_workbook}.get(to.suffix.lower())
    if writer is None:
        raise InvalidInput(
            tr("“{file}” is not a kind of file that can be written.").format(file=to.name),
            tr("End its name with .csv or .xlsx."),
        )
    stop = stop or StopSignal()
    query = query.but(measures=(), group_by=(), having=None, limit_within=False)
    fields = _fields(connector, query, stop)
    draft = to.with_name(f".{uuid.uuid4().hex}.part")
    try:
        if to.exists() and any(path.exists() and to.samefile(path) for path in getattr(connector, "originals", set)()):
            raise InvalidInput(
                tr("“{file}” is an original, which is never overwritten.").format(file=to.name),
                tr("Choose another name."),
            )
        count = writer(draft, fields, _rows(connector, query, fields, stop))
        draft.replace(to)
    except OSError as error:
        raise InvalidInput(
            tr("“{file}” could not be written: {reason}.").format(file=to, reason=error.strerror or error),
            tr("Close it if it is open, or choose another folder."),
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
    return count


def _fields(connector: Connector, query: Query, stop: StopSignal) -> list[Field]:
    """An earlier version may have other columns than today's, or be of a dataset that is gone."""
    first = connector.query(query.but(limit=1), stop).records
    today = {dataset.name: dataset for dataset in connector.describe()}.get(query.dataset)
    if not first:
        return list(today.stored_fields) if today else []
    if today and not query.version:
        return list(today.stored_fields)
    fields = (
        (today and today.find(name)) or Field(name=name, label=name, kind="text", role="text")
        for name in first[0]
        if name != ROW
    )
    return [field for field in fields if field.link is None]


def _rows(connector: Connector, query: Query, fields: Sequence[Field], stop: StopSignal) -> Rows:
    done, rows = 0, None
    while query.limit is None or done < query.limit:
        stop.check()
        size = PAGE if query.limit is None else min(PAGE, query.limit - done)
        page = connector.query(query.but(offset=query.offset + done, limit=size), stop)
        if page.capped:
            raise Unavailable(tr("Not every record could be read, so nothing was exported."), tr("Narrow the request."))
        # Pages that have shifted would skip or repeat a record.
        if rows not in (None, page.rows):
            raise Unavailable(
                tr("The records changed meanwhile, so nothing was exported."), tr("Try again in a moment.")
            )
        rows = page.rows
        # Later pages read the same moment, whatever is signed meanwhile.
        query = query.but(version=page.version)
        yield from ([record.get(field.name) for field in fields] for record in page.records)
        done += len(page.records)
        if query.offset + done >= page.rows:
            return
        if not page.records:
            raise Unavailable(
                tr("Only {count:,} of {rows:,} records could be read, so nothing was exported.").format(
                    count=done, rows=page.rows
                ),
                tr("Narrow the request."),
            )


def _write_csv(path: Path, fields: Sequence[Field], rows: Rows) -> int:
    count = 0
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(_csv_cell(field.name) for field in fields)
        for row in rows:
            writer.writerow(map(_csv_cell, row))
            count += 1
    return count


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, float):
        return format(Decimal(repr(cell)), "f")
    if isinstance(cell, str) and FORMULA.match(cell) and not HARMLESS.fullmatch(cell):
        return f"'{cell}"
    return cell


def _write_workbook(path: Path, fields: Sequence[Field], rows: Rows) -> int:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    count = 0
    try:
        with (
            TemporaryDirectory(prefix=".export-", dir=path.parent) as scratch,
            Workbook(path, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}) as book,
        ):
            sheet = book.add_worksheet()
            bold, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
            day, percent = book.add_format({"num_format": "yyyy-mm-dd"}), book.add_format({"num_format": "0.0#%"})
            sheet.freeze_panes(1, 0)
            for column, field in enumerate(fields):
                sheet.set_column(column, column, min(max(len(field.name) + 2, 14), 40))
                sheet.write_string(0, column, field.name, bold)
            for count, row in enumerate(rows, 1):
                if count > EXCEL_ROWS or any(isinstance(cell, str) and len(cell) > EXCEL_CELL for cell in row):
                    raise InvalidInput(
                        tr("There are more rows, or longer texts, than a workbook can hold."), tr("Export as .csv.")
                    )
                for column, (field, cell) in enumerate(zip(fields, row, strict=True)):
                    if cell is None:
                        continue
                    if field.kind == "date" and (found := _day(cell)):
                        sheet.write_datetime(count, column, found, day)
                    elif (
                        isinstance(cell, str)
                        or field.role == "identifier"
                        or (isinstance(cell, int) and abs(cell) >= 10**15)
                    ):
                        sheet.write_string(count, column, str(cell), text)
                    else:
                        sheet.write_number(count, column, cell, percent if field.unit == "%" else None)
    except FileCreateError as error:
        raise OSError(str(error)) from error
    return count


def _day(cell: Cell) -> date | None:
    """None for what Excel's calendar, which starts in 1900, cannot hold."""
    with suppress(ValueError):
        found = date.fromisoformat(str(cell))
        return found if found.year >= 1900 else None
    return None
