"""The tools that read what is written down: documents, and skills."""

import re
from datetime import UTC, datetime

from connectors import tr
from connectors.documents import Hit, quantities
from desktop.assistant.arguments.calls import SearchCall
from desktop.assistant.conversation.answer import Answer, Figure, Span
from desktop.assistant.conversation.turn import Passage
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.tools.base import Outcome, Tool, ToolContext
from desktop.assistant.tools.result_layout import sentence
from desktop.language.tokens import is_chinese, singular, words_of

LIST_ITEM = re.compile(r"(?m)^[ \t]*(?:[-*•|]|\d+[.)、]).*$")


class SearchDocuments(Tool[SearchCall]):
    arguments = SearchCall

    def offered(self, dictionary: Dictionary) -> bool:
        return dictionary.has_documents

    def heading(self, call: SearchCall, dictionary: Dictionary) -> str:
        return tr("Search the documents")

    def doing(self, call: SearchCall, dictionary: Dictionary) -> str:
        return tr("Searching the documents for “{words}”…").format(words=call.words)

    def run(self, call: SearchCall, context: ToolContext) -> Outcome:
        hit = next(iter(context.dictionary.search(call.words)), None)
        if hit is None:
            return Outcome(
                Answer.saying(tr("The documents say nothing about “{words}”.").format(words=call.words)),
                tr("Nothing found"),
            )
        heading = (
            hit.heading
            if hit.page is None
            else tr("{heading}, page {page}").format(heading=hit.heading, page=hit.page).lstrip(", ")
        )
        passage = Passage(
            id=context.next_id(),
            document=hit.title,
            name=hit.document,
            heading=heading,
            text=hit.text,
            fetched_at=datetime.now(UTC).replace(microsecond=0),
        )
        context.passages.append(passage)
        start, end = _answering(hit, call.words)
        figures = [
            Figure(
                label=hit.heading or hit.title,
                value=each.value,
                unit=each.unit,
                evidence=passage.id,
                shown=hit.text[each.start : each.end],
                formula=tr("Quoted from {document}").format(document=hit.title),
                quote=(each.start, each.end),
            )
            for each in sorted(quantities(hit.text), key=lambda each: not start <= each.start < end)
            if start <= each.start < end or context.writer == "model"
        ]
        quoted = quoted_spans(hit.text, start, end, figures)
        spans = sentence(tr("“{quote}” ({document}, {heading})"), quote=quoted, document=hit.title, heading=heading)
        one_line = (start, end) == hit.best_line and any(span.figure is not None for span in quoted)
        answer = Answer(spans=tuple(spans), figures=tuple(figures), headline=(0,) if one_line else ())
        return Outcome(answer, tr("found in {document}").format(document=hit.title), data={"passage": hit.text[:1500]})


def _answering(hit: Hit, words: str) -> tuple[int, int]:
    """The best line. If it is one item of a list and the words do not single it out, the whole list."""
    start, end = hit.best_line
    items = list(LIST_ITEM.finditer(hit.text))
    own = next((item for item in items if item.start() <= start < item.end()), None)
    if own is None or len(items) == 1:
        return start, end
    asked = _terms(words)
    rivals = [item for item in items if item is not own and asked & _terms(item[0]) >= asked & _terms(own[0])]
    return (items[0].start(), items[-1].end()) if rivals else (start, end)


def _terms(text: str) -> set[str]:
    found = words_of(text)
    pairs = {word[place : place + 2] for word in found if is_chinese(word) for place in range(len(word) - 1)}
    return pairs | {singular(word) for word in found if not is_chinese(word)}


def quoted_spans(text: str, start: int, end: int, figures: list[Figure]) -> list[Span]:
    spans = []
    for place, figure in enumerate(figures):
        if figure.quote and start <= figure.quote[0] < end:
            spans += [Span(text=text[start : figure.quote[0]]), Span(text=figure.shown, figure=place)]
            start = figure.quote[1]
    return [*spans, Span(text=text[start:end].rstrip())]
