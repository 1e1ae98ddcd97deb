"""What an .xlsx file says of its cells and calamine does not pass on: errors, long numbers and hidden rows."""

import re
from dataclasses import dataclass, field
from xml.etree import ElementTree
from zipfile import ZipFile

from connectors.errors import UnreadableFile
from connectors.files import limits
from connectors.files.job import Job
from connectors.i18n import tr

ERROR = re.compile(rb'<c ([^>]*\bt="e"[^>]*)(?<!/)>(?:<f[^>]*/>|<f[^>]*>[^<]*</f>)?(?:<v>([^<]*))?')
UNCALCULATED = re.compile(rb'<c ((?![^>]*t="str")[^>]*)><f(?:[^>]*/>|[^>]*>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>')
# calamine would round these to the nearest double.
LONG_NUMBER = re.compile(rb"<c ([^>]*)><v>([0-9]{16,})</v>")
HIDDEN_ROW = re.compile(rb'<row [^>]*hidden="(?:1|true)"')
ADDRESS = re.compile(rb'\br="([A-Z]+)(\d+)"')
FILLED = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*(?<!/)><[vif]')


@dataclass
class SheetMarks:
    # The true text of cells, by row and then by column, both from 0.
    texts: dict[int, dict[int, str]] = field(default_factory=dict)
    uncalculated: int = 0
    hidden_rows: int = 0


def marks_by_sheet(archive: ZipFile, job: Job) -> dict[str, SheetMarks]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    marks = {}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        target = next((targets.get(value, "") for key, value in sheet.items() if key.endswith("}id")), "")
        part = target[1:] if target.startswith("/") else f"xl/{target}"
        if part in archive.namelist():
            marks[sheet.get("name", "")] = _marks(archive, part, job)
    return marks


def _marks(archive: ZipFile, part: str, job: Job) -> SheetMarks:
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
            _check_extent(job.path.name, rows, columns)
    return marks


def _check_extent(name: str, rows: int, columns: int) -> None:
    """calamine makes room for the whole rectangle, so one stray cell far away could take all the memory."""
    limits.check_width(name, columns)
    if rows * columns > limits.MOST_SHEET_CELLS:
        raise UnreadableFile(
            tr("A sheet of “{file}” spans more than {most:,} cells.").format(file=name, most=limits.MOST_SHEET_CELLS),
            tr("Delete any stray cells far from the table, or save it as CSV."),
        )


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1
