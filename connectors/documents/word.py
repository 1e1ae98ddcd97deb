"""The headings, paragraphs, lists and tables of a Word file."""

import re
from collections.abc import Iterator
from typing import IO, Any

import docx
from docx.oxml.ns import qn
from docx.table import Table
from docx.text.paragraph import Paragraph

from connectors.documents.lines import LONGEST_HEADING
from connectors.documents.passages import LIST_MARK, Block, table

BELOW_ALL_HEADINGS = 10
# Takes in tracked insertions and content controls, which `Paragraph.text` leaves out. Deleted text is not `w:t`.
_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::*[local-name() = 'Fallback'])]"


def word_blocks(file: IO[bytes]) -> Iterator[Block]:
    document = docx.Document(file)
    styles = {style.style_id: style.name or "" for style in document.styles}
    for element in document.element.body.xpath(".//*[self::w:p or self::w:tbl][not(ancestor::w:tbl or ancestor::w:p)]"):
        if element.tag == qn("w:tbl"):
            rows = Table(element, document).rows
            yield from table([" ".join(map(_text, cell._tc.xpath(".//w:p"))) for cell in row.cells] for row in rows)
        else:
            yield _block(element, styles.get(element.style, ""), Paragraph(element, document))


def _block(element: Any, style: str, paragraph: Paragraph) -> Block:
    text = _text(element).strip()
    if heading := re.fullmatch(r"Title|Heading (\d)", style):
        return Block("heading", text, int(heading[1] or 0))
    runs = [run for run in paragraph.runs if run.text.strip()]
    if runs and all(run.bold for run in runs) and len(text) <= LONGEST_HEADING and not re.search(r"[.。]$|\d\d", text):
        return Block("heading", text, BELOW_ALL_HEADINGS)
    if LIST_MARK.match(text):
        return Block("item", text)
    if text and (style.startswith(("List Bullet", "List Number")) or element.xpath("./w:pPr/w:numPr")):
        return Block("item", f"- {text}")
    return Block("paragraph", text)


def _text(element: Any) -> str:
    return "".join(run.text for run in element.xpath(_RUNS))
