"""What an .xlsx file says of its cells and calamine does not pass on: errors, formats, long numbers, hidden rows."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from xml.etree import ElementTree
from zipfile import ZipFile

from connectors.base.errors import UnreadableFile
from connectors.base.i18n import tr
from connectors.files import limits
from connectors.files.cell_formats import Shown, shown_by
from connectors.files.job import ImportJob

ERROR = re.compile(rb'<c ([^>]*\bt="e"[^>]*)(?<!/)>(?:<f[^>]*/>|<f[^>]*>[^<]*</f>)?(?:<v>([^<]*))?')
UNCALCULATED = re.compile(rb'<c ((?![^>]*t="str")[^>]*)><f(?:[^>]*/>|[^>]*>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>')
# calamine would round these to the nearest double.
LONG_NUMBER = re.compile(rb"<c ([^>]*)><v>([0-9]{16,})</v>")
HIDDEN_ROW = re.compile(rb'<row [^>]*hidden="(?:1|true)"')
ADDRESS = re.compile(rb'\br="([A-Z]+)(\d+)"')
FILLED = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*(?<!/)><[vif]')
STYLED = rb'<c r="([A-Z]+)(\d+)"(?: t="n")? s="(%s)"(?: t="n")?>'
# A cell's place among these fits in a byte.
MOST_FORMATS = 255


@dataclass
class SheetMarks:
    # The true text of cells, by row and then by column, both from 0.
    texts: dict[int, dict[int, str]] = field(default_factory=dict)
    uncalculated: int = 0
    hidden_rows: int = 0
    days_from_1904: bool = False
    # For each column, a byte for each row: the place in `meanings` of what the cell's format says.
    formats: dict[int, bytearray] = field(default_factory=dict)
    meanings: list[Shown | None] = field(default_factory=lambda: [None])

    def show(self, row: int, column: int, shown: Shown) -> None:
        if shown not in self.meanings:
            if len(self.meanings) > MOST_FORMATS:
                return
            self.meanings.append(shown)
        cells = self.formats.setdefault(column, bytearray())
        cells.extend(bytes(max(0, row + 1 - len(cells))))
        cells[row] = self.meanings.index(shown)


def marks_by_sheet(archive: ZipFile, job: ImportJob) -> dict[str, SheetMarks]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    book, marks, styles = ElementTree.fromstring(archive.read("xl/workbook.xml")), {}, _styles(archive)
    from_1904 = any(each.get("date1904") in ("1", "true") for each in book.iterfind("{*}workbookPr"))
    for sheet in book.iterfind(".//{*}sheet"):
        target = next((targets.get(value, "") for key, value in sheet.items() if key.endswith("}id")), "")
        part = target[1:] if target.startswith("/") else f"xl/{target}"
        if part in archive.namelist():
            marks[sheet.get("name", "")] = replace(_marks(archive, part, styles, job), days_from_1904=from_1904)
    return marks


def _styles(archive: ZipFile) -> dict[bytes, Shown]:
    """The cell styles whose format means something, by their number."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    codes = {each.get("numFmtId"): each.get("formatCode") for each in styles.iterfind("{*}numFmts/{*}numFmt")}
    numbers = [style.get("numFmtId", "0") for style in styles.iterfind("{*}cellXfs/{*}xf")]
    meanings = (shown_by(int(number), codes.get(number)) for number in numbers)
    return {b"%d" % place: shown for place, shown in enumerate(meanings) if shown}


def _marks(archive: ZipFile, part: str, styles: dict[bytes, Shown], job: ImportJob) -> SheetMarks:
    styled = re.compile(STYLED % b"|".join(styles))
    marks, rest, rows, columns = SheetMarks(), b"", 0, 0
    with archive.open(part) as file:
        while block := file.read(4 * limits.MEGABYTE):
            job.stop.check()
            xml, _, rest = (rest + block).rpartition(b"</row>")
            rest = rest[-16 * limits.MEGABYTE :]
            errors = ERROR.findall(xml) if b't="e"' in xml else []
            uncalculated = UNCALCULATED.findall(xml) if b"<f" in xml else []
            for attributes, text in [
                *errors,
                *LONG_NUMBER.findall(xml),
                *((attributes, b"") for attributes in uncalculated),
            ]:
                if address := ADDRESS.search(attributes):
                    row = marks.texts.setdefault(int(address[2]) - 1, {})
                    row[_column(address[1])] = text.decode(errors="replace") or "#N/A"
            marks.uncalculated += len(uncalculated)
            marks.hidden_rows += len(HIDDEN_ROW.findall(xml))
            if filled := FILLED.findall(xml):
                rows = max(rows, int(filled[-1][1]))
                columns = max(columns, *(_column(letters) + 1 for letters in {letters for letters, _ in filled}))
            check_extent(job.path.name, rows, columns)
            for letters, number, style in styled.findall(xml) if styles else ():
                if int(number) <= rows:
                    marks.show(int(number) - 1, _column(letters), styles[style])
    return marks


def check_extent(name: str, rows: int, columns: int) -> None:
    """calamine makes room for the whole rectangle, so one stray cell far away could take all the memory."""
    limits.check_width(name, columns)
    if rows * columns > limits.MOST_SHEET_CELLS:
        raise UnreadableFile(
            tr("A sheet of “{file}” spans more than {most:,} cells.").format(file=name, most=limits.MOST_SHEET_CELLS),
            tr("Delete any stray cells far from the table, or save it as CSV."),
        )


@cache
def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1
