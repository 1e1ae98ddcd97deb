"""Where a figure comes from, in words, with the query that reads the rows behind it."""

from collections.abc import Iterator, Mapping

from connectors import Evidence, InvalidInput, Value, tr
from desktop.approvals.access import Access
from desktop.assistant.arguments.calls import SqlCall
from desktop.assistant.conversation.answer import Figure
from desktop.assistant.conversation.turn import Passage, Turn
from desktop.assistant.explore.readings import Reading, reading_of


class FigureSource(Value):
    """A figure rests on readings, or is quoted from a passage: `figure.quote` says where in it."""

    figure: Figure
    readings: tuple[Reading, ...] = ()
    passage: Passage | None = None


def source_of(turn: Turn, figure: Figure, access: Mapping[str, Access]) -> FigureSource:
    wanted = (figure.evidence, *figure.other_evidence)
    evidence = sorted((each for each in turn.evidence if each.id in wanted), key=lambda each: wanted.index(each.id))
    for gone in {each.connection for each in evidence} - access.keys():
        raise InvalidInput(tr("{source} is no longer connected.").format(source=gone))
    return FigureSource(
        figure=figure,
        readings=tuple(_readings(turn, figure, evidence, access)),
        passage=next((passage for passage in turn.passages if passage.id in wanted), None),
    )


def _readings(turn: Turn, figure: Figure, evidence: list[Evidence], access: Mapping[str, Access]) -> Iterator[Reading]:
    statements = {name: each for each in turn.results if each.call.tool == SqlCall.tool for name in each.evidence}
    for each in evidence:
        if (result := statements.get(each.id)) is None:
            yield reading_of(figure, each, access[each.connection])
        elif each.id == result.evidence[0]:
            from desktop.assistant.explore.statement_rows import statement_reading  # sqlglot is slow to import.

            yield statement_reading(figure, each, access[each.connection])
