"""A CSV file as a sheet: its encoding and its separator."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import TextIO

from connectors.base.errors import UnreadableFile
from connectors.base.i18n import tr
from connectors.files.formats import save_again
from connectors.files.job import Answers, ImportJob, Sheet
from connectors.files.limits import LONGEST_CELL, MEGABYTE
from connectors.files.numbers import is_number

ENCODINGS = ("utf_8", "utf_16", "cp1252", "gb18030")
SEPARATORS = "\t;|,"
# Two readings whose shares of garbled text are closer than this are put to the person.
CLOSE_CALL = 0.05
# Fixed-width exports fill the end of a cell with NULs. A lost part of a disk is a longer run of them.
PADDING = re.compile(rf'(?<!\0)\0{{1,255}}(?=[{SEPARATORS}"\n])')


def read_text_file(job: ImportJob, answers: Answers) -> Sheet:
    encoding, copy = _encoding(job.path, answers), job.scratch / "text.csv"
    try:
        with (
            job.path.open(encoding=encoding) as source,
            copy.open("w", encoding="utf-8", newline="") as target,
        ):
            start = _next_lines(source, job.path).lstrip("\ufeff")
            # Excel's own hint, on a line of its own.
            hint = re.match(r'"?sep=(.)"?[,;\t]*\n', start)
            block = start = start[hint.end() :] if hint else start
            while block:
                job.stop.check()
                target.write(block)
                block = _next_lines(source, job.path)
    except UnicodeError as error:
        raise _not_text(job.path) from error
    separator = hint[1] if hint else max(SEPARATORS, key=lambda separator: _fit(start[:LONGEST_CELL], separator))
    names = {",": tr("commas"), ";": tr("semicolons"), "\t": tr("tabs"), "|": tr("bars")}
    how = tr("Read as text, with {separators} between the columns.").format(separators=names.get(separator, separator))
    return Sheet(name=job.path.stem, file=copy, separator=separator, reading=[how])


def _next_lines(source: TextIO, path: Path) -> str:
    """Empty at the end of the file."""
    read = source.read(MEGABYTE) + source.readline(MEGABYTE)
    block = read.rstrip("\0\x1a")
    if "\0" in block:
        block = PADDING.sub("", block)
    # Zeros that are not the end of the file stand where a part of it was lost.
    if "\0" in block or (read.endswith("\0") and _goes_on(source)):
        raise _not_text(path)
    return block


def _goes_on(source: TextIO) -> bool:
    return any(block.strip("\0\x1a") for block in iter(lambda: source.read(MEGABYTE), ""))


def _encoding(path: Path, answers: Answers) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(_telling_part(path), cp_isolation=list(ENCODINGS), threshold=1, preemptive_behaviour=False)
    found = {match.encoding: match for match in matches}
    best = matches.best()
    if best is None:
        raise _not_text(path)
    if best.bom:
        return best.encoding
    close = {name: match for name, match in found.items() if match.chaos - best.chaos < CLOSE_CALL}
    if unicode := found.get("utf_8"):
        # Only a few Chinese characters are valid UTF-8 by accident, and they come out as rare two-byte letters.
        chinese = found.get("gb18030")
        if chinese is None or chinese.chaos or not unicode.chaos or not "\u017f" < max(str(unicode)) <= "\u07ff":
            return "utf_8"
        close = {"utf_8": unicode, "gb18030": chinese}
    if len(close) < 2:
        return best.encoding
    return answers.settle(
        "encoding",
        {name: _preview(str(match)) for name, match in close.items()},
        tr("The letters in “{file}” can be read in more than one way.").format(file=path.name),
        tr("Choose the one that looks right."),
    )


def _telling_part(path: Path) -> bytes:
    """The first stretch of whole lines that is not plain ASCII, which reads the same in most encodings."""
    with path.open("rb") as file:
        while block := file.read(MEGABYTE) + file.readline(MEGABYTE):
            if not block.isascii():
                return block + b"\0" * file.peek(1).startswith(b"\0")  # The other half of a UTF-16 line end.
    return b"plain"


def _preview(text: str) -> str:
    return " … ".join(list(dict.fromkeys(re.findall(r"[ \w]{0,12}[^\0-\x7f][^,;|\t\r\n]{0,16}", text)))[:3])


def _fit(start: str, separator: str) -> tuple[float, float]:
    """The share of lines that split into the same number of cells, and how cleanly."""
    rows = [row for row in islice(csv.reader(io.StringIO(start), delimiter=separator), 200) if any(row)]
    # One column of numbers with decimal commas.
    if separator == "," and rows and len(rows[0]) == 1 and all(is_number(",".join(row)) for row in rows[1:]):
        return (-1, 0)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return (0.3 if separator == "," else 0, 0)
    width = max(widths, key=lambda width: (widths[width], width))
    # Decimal commas split every row of data evenly too, but not the header.
    first = next(row for row in rows if len(row) == width)
    has_header = sum(not re.search(r"^\d|\d$", cell) for cell in first) / width
    leftovers = sum(mark in cell for cell in first for mark in SEPARATORS + '"') / width
    if widths[width] < 2 < len(rows):
        return (0, 0)
    return (widths[width] / len(rows) + has_header / 2 - leftovers / 2, width)


def _not_text(path: Path) -> UnreadableFile:
    return UnreadableFile(
        tr(
            "“{file}” is not readable text: it is damaged, or was pieced together from files saved in different ways."
        ).format(file=path.name),
        save_again(),
    )
