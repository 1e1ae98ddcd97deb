"""The source lines that go with figures when they are copied out of Countersign."""

from collections.abc import Iterable, Mapping

from connectors import Evidence, tr
from desktop.approvals.access import Access
from desktop.assistant.arguments.calls import SqlCall
from desktop.assistant.conversation.answer import Figure
from desktop.assistant.conversation.turn import Turn
from desktop.language import formatting


def citation(turn: Turn, figures: Iterable[Figure], access: Mapping[str, Access]) -> list[str]:
    """With no figures, for all that the turn read. It names the day, as a mail is read later."""
    wanted = {name for figure in figures for name in (figure.evidence, *figure.other_evidence)}
    by_sql = {name for result in turn.results if result.call.tool == SqlCall.tool for name in result.evidence}
    read = [
        (_described(each, access, by_sql=each.id in by_sql), each.fetched_at)
        for each in turn.evidence
        if each.id in wanted or not wanted
    ]
    read += [
        (" · ".join(filter(None, (each.document, each.heading))), each.fetched_at)
        for each in turn.passages
        if each.id in wanted or not wanted
    ]
    line = tr("Source: {names}, read on {day}.")
    return list(dict.fromkeys(line.format(names=what, day=formatting.day(at.astimezone().date())) for what, at in read))


def _described(evidence: Evidence, access: Mapping[str, Access], *, by_sql: bool) -> str:
    query, system = evidence.query, access.get(evidence.connection)
    dataset = next((each for each in system.describe() if each.name == query.dataset), None) if system else None
    if dataset is None or by_sql:
        return f"{evidence.source} · {query.dataset}"
    conditions = tr("; ").join(formatting.condition(dataset, item) for item in query.filters)
    dates = formatting.period(query.period) if query.period or dataset.date_field else ""
    return " · ".join(filter(None, (evidence.source, dataset.shown, conditions, dates)))
