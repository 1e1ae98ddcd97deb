"""The lines of a PDF, with the size and weight of their type."""

import logging
import math
from typing import Any, NamedTuple

from pypdf import PageObject

from connectors.documents.lines import TextLine

# Lines further apart than this many times their size belong to different paragraphs.
PARAGRAPH_GAP = 1.7

# With no handler, pypdf's remarks on each fault that it works around would go to the terminal.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


class _Piece(NamedTuple):
    text: str
    size: int
    bold: bool
    height: float


def lines_of(page: PageObject, number: int) -> list[TextLine]:
    found: list[list[_Piece]] = [[]]

    def visit(text: str, outer: list[float], inner: list[float], font: Any, size: float) -> None:
        scale = math.hypot(inner[2], inner[3]) * math.hypot(outer[2], outer[3])
        height = inner[4] * outer[1] + inner[5] * outer[3] + outer[5]
        bold = bool(font) and "bold" in str(font.get("/BaseFont", "")).lower()
        for place, piece in enumerate(text.split("\n")):
            if place:
                found.append([])
            found[-1].append(_Piece(piece, round(size * scale), bold, height))

    page.extract_text(visitor_text=visit)
    lines, above = [], math.inf
    for pieces in found:
        if inked := [piece for piece in pieces if piece.text.strip()]:
            _, size, _, height = max(inked, key=lambda piece: len(piece.text))
            # Word's bullet is a private character of the Symbol font.
            text = "".join(piece.text for piece in pieces).replace("\uf0b7", "•").strip()
            after_gap = abs(above - height) > PARAGRAPH_GAP * size
            lines.append(TextLine(text, after_gap, number, size, all(piece.bold for piece in inked)))
            above = height
    return lines
