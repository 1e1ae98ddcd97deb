"""Sorts a turn's answer into parts, so that each chart, table and note stands by the words that it belongs to."""

from dataclasses import dataclass, field
from itertools import groupby

from connectors import tr
from connectors.base.i18n import speaking
from desktop.assistant import Answer, Chart, Result, Span, Table, Turn

_NEW_PARAGRAPH = Span(text="\n")


@dataclass
class AnswerPart:
    spans: tuple[Span, ...] = ()
    # The data that it was read from.
    subject: str = ""
    charts: list[Chart] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # The result whose records its one table lists, row by row.
    listing: Result | None = None

    @property
    def title(self) -> str:
        titles = (*(chart.title for chart in self.charts), *(table.title for table in self.tables), self.subject)
        return next(filter(None, titles), tr("Result of the calculation"))


def without_repeats(turn: Turn) -> Answer:
    """A draft's card says what its paragraph does, and stays true after the signature. Buttons list the choices."""
    on_cards = {_text(each) for result in turn.results if result.draft for each in _paragraphs(result.answer)}
    kept = [each for each in _paragraphs(turn.answer) if _text(each) not in on_cards]
    spans = [span for each in kept for span in (_NEW_PARAGRAPH, *each)][1:]
    if turn.status == "needs_input" and spans:
        with speaking(turn.language):
            lists = [tr(", ").join(each.label for each in turn.offers[:end]) for end in range(len(turn.offers), 0, -1)]
        listed = next((each for each in lists if spans[-1].text.endswith(f" {each}")), "")
        spans[-1] = spans[-1].but(text=spans[-1].text.removesuffix(listed))
    return turn.answer.but(spans=tuple(spans))


def parts_of(answer: Answer, turn: Turn) -> list[AnswerPart]:
    """A part for each paragraph, then one for each result that is shown without words of its own."""
    subjects = {str(each.value): each.shown for each in turn.form.fields if each.name == "dataset"}
    parts = [AnswerPart(spans) for spans in _paragraphs(answer)] or [AnswerPart()]
    charts, tables, notes = list(answer.charts), list(answer.tables), list(answer.notes)
    for result in turn.results:
        own = AnswerPart(subject=subjects.get(str(result.call.arguments.get("dataset")), ""))
        _move_exhibits(result, charts, tables, own)
        if not (own.charts or own.tables):
            continue
        own.listing = result if not own.charts and _lists_records(result) else None
        free = [place for place, part in enumerate(parts) if not (part.charts or part.tables)]
        place = next((at for at in free if _text(parts[at].spans) == result.answer.text), None)
        if place is None:
            parts.append(own)
        else:
            own.spans, parts[place] = parts[place].spans, own
            # A note on several results stands at the top.
            own.notes = [note for note in result.answer.notes if note in notes and _times(note, turn) == 1]
            notes = [note for note in notes if note not in own.notes]
    parts[0].notes += notes
    return [
        *parts,
        *(AnswerPart(charts=[chart]) for chart in charts),
        *(AnswerPart(tables=[table]) for table in tables),
    ]


def _lists_records(result: Result) -> bool:
    tables = result.answer.tables
    return result.lists_records and len(tables) == 1 and len(tables[0].rows) == len(result.shown) > 1


def _move_exhibits(result: Result, charts: list[Chart], tables: list[Table], to: AnswerPart) -> None:
    """They are known by what they say, since their figures are numbered anew in the whole answer."""
    for chart in result.answer.charts:
        if same := [each for each in charts if (each.title, each.categories) == (chart.title, chart.categories)]:
            to.charts.append(charts.pop(charts.index(same[0])))
    for table in result.answer.tables:
        if alike := [each for each in tables if _cells(each) == _cells(table)]:
            to.tables.append(tables.pop(tables.index(alike[0])))


def _times(note: str, turn: Turn) -> int:
    return sum(note in result.answer.notes for result in turn.results)


def _cells(table: Table) -> object:
    return table.columns, [[span.text for span in row] for row in table.rows]


def _paragraphs(answer: Answer) -> list[tuple[Span, ...]]:
    return [tuple(spans) for gap, spans in groupby(answer.spans, _NEW_PARAGRAPH.__eq__) if not gap]


def _text(spans: tuple[Span, ...]) -> str:
    return "".join(span.text for span in spans)
