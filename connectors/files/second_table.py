"""A sheet may hold more than one table. One that stands below is cut off as a sheet of its own."""

import csv
import io
import mmap
import re
import shutil
from collections.abc import Iterator
from itertools import islice

from connectors.base.i18n import sentences, tr
from connectors.files.header import Header, is_header_of
from connectors.files.job import SPACES, STORED_NUMBER, Sheet
from connectors.files.limits import MEGABYTE

# A title, a subtitle and an empty line may stand between the gap and the header.
LINES_AFTER_GAP = 5
BYTES_AFTER_GAP = 16_384
# A file with an empty line after every row is one table.
MOST_GAPS = 2_000


def cut_second_table(sheet: Sheet, header: Header) -> Sheet | None:
    """Shortens the sheet to its first table, and gives the rest."""
    found = _start_of_second(sheet, header)
    if found is None:
        return None
    offset, row = found
    rest = Sheet(
        f"{sheet.name} 2" if sheet.table == 1 else f"{sheet.name.rpartition(' ')[0]} {sheet.table + 1}",
        sheet.file.with_name(f"{sheet.file.stem.partition('-')[0]}-{sheet.table}.csv"),
        sheet.separator,
        in_workbook=sheet.in_workbook,
        cautions=list(sheet.cautions),
        days_from_1904=sheet.days_from_1904,
        table=sheet.table + 1,
    )
    with sheet.file.open("r+b") as file, rest.file.open("wb") as target:
        file.seek(offset)
        shutil.copyfileobj(file, target)
        file.truncate(offset)
    said = tr("Row {row} starts a second table, which is read on its own and not counted here.")
    sheet.cautions.append(said.format(row=row))
    return rest


def warn_of_table_beside(sheet: Sheet, header: Header) -> None:
    """An empty column with tables of different lengths, or with the same headers, on its two sides."""
    used = [place for place, name in enumerate(header.names) if name or any(row[place] for row in header.sample)]
    for gap in sorted(set(range(used[0], used[-1])) - set(used)) if used else ():
        left, right = ([name for name in names if name] for names in (header.names[:gap], header.names[gap:]))
        uneven = any(any(row[gap:]) != any(row[:gap]) for row in header.sample[-1:])
        if min(len(left), len(right)) > 1 and (uneven or set(left) & set(right)):
            said = tr("The columns from {field} on seem to be a second table, yet are read as part of the same rows.")
            sheet.cautions.append(sentences(said.format(field=right[0]), tr("Give that table a sheet of its own.")))
            return


def _start_of_second(sheet: Sheet, header: Header) -> tuple[int, int] | None:
    """The place in the file of the gap above it, and its header's row number."""
    with sheet.file.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as text:
        for start, end in list(islice(_gaps(text, sheet.separator), MOST_GAPS)):
            rows = _rows(text[end : end + BYTES_AFTER_GAP].decode(errors="ignore"), sheet.separator)
            place = next((place for place, row in enumerate(rows[:-1]) if sum(map(bool, row)) > 1), None)
            if place is None or not _is_another_header(rows[place], rows[place + 1], header):
                continue
            if above := _rows_above(sheet, end, header):
                return start + 1, above + place + 1
    return None


def _gaps(text: mmap.mmap, separator: str) -> Iterator[tuple[int, int]]:
    """A stretch at a time, because no other thread runs during a search, not even the window's."""
    empty = rb" %s\n" % re.escape(separator.encode())
    gap, content = re.compile(rb"\n[%s]*\n" % empty), re.compile(rb"[^%s]|\Z" % empty)
    start = 0
    while start < len(text):
        end = next(content.finditer(text, min(start + MEGABYTE, len(text)))).start()
        yield from [found.span() for found in gap.finditer(text, start, end)]
        start = end


def _rows(text: str, separator: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    return [[cell.strip(SPACES + STORED_NUMBER) for cell in row] for row in islice(reader, LINES_AFTER_GAP)]


def _is_another_header(row: list[str], below: list[str], header: Header) -> bool:
    written = [cell.lower() for cell in row if cell]
    if written == [cell.lower() for cell in header.cells if cell] or not is_header_of(row, below):
        return False
    # A record with a word where its number should be shares its other words with the records above.
    above = (
        header.sample[: header.sample.index(padded)]
        if (padded := _padded(row, header)) in header.sample
        else header.sample
    )
    return not any(cell and cell == other for record in above for cell, other in zip(row, record, strict=False))


def _padded(row: list[str], header: Header) -> list[str]:
    return row + [""] * (len(header.names) - len(row))


def _rows_above(sheet: Sheet, offset: int, header: Header) -> int:
    """0 if the place lies inside a quoted cell, or before the first table has any record."""
    with sheet.file.open("rb") as file:
        reader = csv.reader((line.decode() for line in iter(file.readline, b"")), delimiter=sheet.separator)
        has_records = False
        for number, row in enumerate(reader, 1):
            has_records = has_records or (number > header.depth and any(map(str.strip, row)))
            if file.tell() >= offset:
                return number if has_records and file.tell() == offset else 0
    return 0
