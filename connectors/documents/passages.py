"""Cuts a document into passages along its headings and paragraphs."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

# Paragraphs under one heading share a passage up to the first length. Only the second cuts a list or a table.
USUAL_LENGTH = 500
LONGEST = 1_500
CELL_SEPARATOR = " | "
LIST_MARK = re.compile(r"[-*•●▪◦–]\s+|[•●▪◦]|\d{1,3}[.)]\s+|\d{1,3}[、）]|[(（]\w{1,2}[)）]|[一二三四五六七八九十]+、")
_SENTENCE = re.compile(r"\S.*?(?:[。！？；]+[”」）]?|[.!?]+[\"”)]?(?=\s+[^a-z\d\s])|$)")


@dataclass(frozen=True)
class Block:
    kind: Literal["heading", "paragraph", "item", "header", "row"]
    text: str
    # Of a heading: the lower, the more it takes in.
    level: int = 0
    page: int | None = None


@dataclass
class CutPassage:
    headings: tuple[str, ...]
    page: int | None
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def table(rows: Iterable[Iterable[str]]) -> list[Block]:
    lines = [CELL_SEPARATOR.join(cells) for cells in map(list, rows) if any(map(str.strip, cells))]
    return [Block("row" if place else "header", line) for place, line in enumerate(lines)]


def sentences(line: str) -> list[tuple[int, int]]:
    return [match.span() for match in _SENTENCE.finditer(line)]


def passages_of(blocks: Iterable[Block]) -> list[CutPassage]:
    passages: list[CutPassage] = []
    headings: list[Block] = []
    current: CutPassage | None = None
    lead: str | None = None
    bare = False
    for block in _tidied(blocks):
        if block.kind == "heading":
            if bare and headings[-1].level >= block.level:  # With nothing under it, it is all that was said.
                passages.append(
                    CutPassage(tuple(h.text for h in headings[:-1]), headings[-1].page, [headings[-1].text])
                )
            headings = [*(heading for heading in headings if heading.level < block.level), block]
            current, lead, bare = None, None, True
            continue
        room = USUAL_LENGTH if block.kind == "paragraph" else LONGEST
        if current is None or current.page != block.page or len(current.text) + len(block.text) > room:
            # The rest of a list or a table means nothing without the line that introduces it.
            repeated = [lead] if lead and len(lead) < USUAL_LENGTH and block.kind in ("item", "row") else []
            current = CutPassage(tuple(heading.text for heading in headings), block.page, repeated)
            passages.append(current)
        current.lines.append(block.text)
        lead, bare = block.text if block.kind in ("paragraph", "header") else lead, False
    if bare:
        passages.append(CutPassage(tuple(h.text for h in headings[:-1]), headings[-1].page, [headings[-1].text]))
    return passages


def _tidied(blocks: Iterable[Block]) -> Iterator[Block]:
    """Each block on one line, and none longer than a passage."""
    for block in blocks:
        text = " ".join(re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", " ", block.text).split())
        parts = [text]
        if len(text) > LONGEST:
            parts = [part for start, end in sentences(text) for part in textwrap.wrap(text[start:end], LONGEST)]
        yield from (Block(block.kind, part, block.level, block.page) for part in parts if part)
