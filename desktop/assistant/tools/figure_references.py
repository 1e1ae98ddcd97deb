"""Fills figures into a model's text by reference, and marks every number that the model typed itself."""

import re
from collections.abc import Iterator, Sequence

from desktop.assistant.conversation.answer import Answer, Figure, Span, merged
from desktop.assistant.conversation.turn import Result, Turn
from desktop.language import formatting
from desktop.language.calendar import Calendar
from desktop.language.numerals import numerals_in
from desktop.language.periods import periods_in
from desktop.language.tokens import fold

REFERENCE = re.compile(r"\{+\s*(r\d+)(?:\.(\w+))?\s*\}+")
DIGITS = re.compile(r"[$¥€£]?\d(?:[\d,./:-]*\d)?(?:\s?%|[kKmM]\b|\s?(?:thousand|million|billion)\b|[万亿])?")
LIST_NUMBER = re.compile(r"(?m)^\s*\d{1,2}[.)] ")
LARGE_WORDS = re.compile(
    r"\b(?:(?:a|half a|several) )?(?:hundred|thousand|million|billion|dozen)s?\b"
    r"|\b(?:doubled|tripled|halved)\b|[一二两三四五六七八九十]成|百分之[一二两三四五六七八九十百点]+"
)


def figure_at(reference: str, results: Sequence[Result]) -> Figure | None:
    match = REFERENCE.fullmatch("{" + reference.strip() + "}")
    result = next((each for each in results if match and each.id == match[1]), None)
    place = int(match[2] or 1) - 1 if match and (match[2] or "1").isdigit() else -1
    return result.answer.figures[place] if result and 0 <= place < len(result.answer.figures) else None


def unknown_references(text: str, turn: Turn) -> list[str]:
    return [
        match[0]
        for match in REFERENCE.finditer(text)
        if figure_at(match[0], turn.results) is None and not _period_at(match, turn)
    ]


def filled(text: str, turn: Turn) -> Answer:
    """The model's words, with every result's figures, tables and charts. Those that it speaks of first come first."""
    cited = list(dict.fromkeys(match[1] for match in REFERENCE.finditer(text)))
    results = sorted(turn.results, key=lambda result: cited.index(result.id) if result.id in cited else len(cited))
    whole = merged(
        [
            result.answer if result.id in cited or not cited else result.answer.but(tables=(), charts=(), headline=())
            for result in results
        ]
    )
    firsts = {
        result.id: sum(len(each.answer.figures) for each in results[:place]) for place, result in enumerate(results)
    }
    spans: list[Span] = []
    reached = 0
    for match in REFERENCE.finditer(text):
        spans += _marked(text[reached : match.start()], turn)
        reached = match.end()
        if figure := figure_at(match[0], turn.results):
            spans.append(Span(text=figure.shown, figure=firsts[match[1]] + int(match[2] or 1) - 1))
        else:
            spans.append(Span(text=_period_at(match, turn) or "?"))
    return whole.but(spans=(*spans, *_marked(text[reached:], turn)))


def _period_at(match: re.Match[str], turn: Turn) -> str:
    evidence = next((each for each in turn.evidence if each.id == f"e{match[1][1:]}"), None)
    return (
        formatting.period_name(evidence.query.period)
        if match[2] == "period" and evidence and evidence.query.period
        else ""
    )


def _marked(text: str, turn: Turn) -> Iterator[Span]:
    reached = 0
    for start, end in sorted(_typed_numbers(text, turn)):
        if start >= reached:
            yield from [Span(text=text[reached:start])] if start > reached else []
            yield Span(text=text[start:end], unchecked=True)
            reached = end
    if reached < len(text):
        yield Span(text=text[reached:])


def _typed_numbers(text: str, turn: Turn) -> Iterator[tuple[int, int]]:
    """Not those copied from the request, nor those inside a name or a date that a result gave."""
    folded, request = fold(text), fold(turn.request)
    copied = {match[0] for match in DIGITS.finditer(request)}
    said = {numeral.value for numeral in numerals_in(request)}
    safe = [match.span() for match in LIST_NUMBER.finditer(folded)]
    for name in _names(turn):
        safe += [match.span() for match in re.finditer(rf"(?<![\d.,]){re.escape(fold(name))}(?![\d]|[.,]\d)", folded)]
    calendar = Calendar(turn.today)
    asked = {named.period for named in periods_in(request, calendar)} | {
        evidence.query.period for evidence in turn.evidence
    }
    safe += [
        (named.start, named.end)
        for named in periods_in(folded, calendar)
        if named.period in asked and not folded[named.start : named.end].isdigit()
    ]
    found = [match.span() for match in DIGITS.finditer(folded) if match[0] not in copied]
    found += [match.span() for match in LARGE_WORDS.finditer(folded) if match[0] not in request]
    for numeral in numerals_in(folded):
        spelt = not any(map(str.isdigit, folded[numeral.start : numeral.end]))
        if spelt and numeral.value > 1 and numeral.value not in said:
            found.append((numeral.start, numeral.end))
    return (span for span in found if not any(start <= span[0] and span[1] <= end for start, end in safe))


def _names(turn: Turn) -> set[str]:
    cells = [cell for evidence in turn.evidence for line in evidence.lines[:100] for cell in line.keys]
    cells += [cell for evidence in turn.evidence for record in evidence.records[:100] for cell in record.values()]
    cells += [
        cell for result in turn.results for figure in result.answer.figures[:100] for cell in figure.group.values()
    ]
    return {
        cell
        for cell in cells
        if isinstance(cell, str) and len(cell) < 80 and len(cell) > 3 and any(map(str.isdigit, cell))
    } | set(turn.drafts)
