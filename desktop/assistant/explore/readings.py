"""One read behind a figure, in words, with the query that gives its rows."""

from connectors import Dataset, Evidence, Period, Query, Value, tr
from desktop.approvals.access import Access
from desktop.assistant.conversation.answer import Figure
from desktop.assistant.dictionary import formatting


class Fact(Value):
    label: str
    text: str


class Reading(Value):
    """One read of a system that went into a figure."""

    label: str
    facts: tuple[Fact, ...]
    rows: int
    complete: bool
    notes: tuple[str, ...]
    connection: str
    dataset: Dataset
    # Page through it with `limit` and `offset`. Rows that come back with another `version` were read later.
    rows_query: Query
    # The fields that the figure depends on, which a table of its rows should show first.
    leading_fields: tuple[str, ...]
    statement: str


def source_name(source: str, dataset: str) -> str:
    """A file's only dataset is named after it, and is not named twice."""
    return source if source.casefold().startswith(dataset.casefold()) else f"{source} · {dataset}"


def reading_of(figure: Figure, evidence: Evidence, access: Access) -> Reading:
    query = evidence.query
    dataset = access.dataset_at(query.dataset, evidence.version)
    # A figure's group also narrows the other evidence that it rests on, where that is broken down alike.
    grouped = {group.field for group in query.group_by if evidence.id == figure.evidence or not group.grain}
    picks = tuple(item for item in figure.filters if evidence.id == figure.evidence or item.field in grouped)
    period = query.period
    if dated := next((item for item in picks if item.field == query.date_field and item.op == "between"), None):
        picks, own = (
            tuple(item for item in picks if item is not dated),
            Period.from_iso("/".join(map(str, dated.values))),
        )
        ends = [each for each in (own, period) if each]
        period = Period(
            start=max(each.start for each in ends if each.start), end=min(each.end for each in ends if each.end)
        )
    # An open pipeline rests on the open deals alone.
    parts = {() if measure.per else measure.only for measure in query.measures}
    only = parts.pop() if len(parts) == 1 else ()
    with_cells = {field.name for field in dataset.fields if not field.defined}
    rows_query = Query(
        dataset=query.dataset,
        filters=(
            *(item for item in query.filters if item.op != "is" or all(pick.field != item.field for pick in picks)),
            *picks,
            *only,
        ),
        period=period,
        date_field=query.date_field,
        also_fields=tuple(name for name in query.fields_used() if name in with_cells),
        near_matches=query.near_matches,
        version=evidence.version,
    )
    facts = [(tr("System"), source_name(evidence.source, dataset.shown))]
    if rows_query.filters:
        facts.append((tr("Only"), tr("; ").join(formatting.condition(dataset, item) for item in rows_query.filters)))
    if period and query.date_field:
        by = dataset.field(query.date_field).shown
        facts.append((tr("Period"), tr("{period}, by {field}").format(period=formatting.period(period), field=by)))
    elif dataset.date_field:
        facts.append((tr("Period"), tr("All dates")))
    facts.append((tr("Read"), formatting.moment(evidence.fetched_at)))
    measured = [measure.field for measure in query.measures]
    leading = (dataset.date_field, dataset.name_field, *measured, *query.fields_used())
    counted = None if only else _rows_of_group(evidence, figure) if picks or dated else evidence.rows
    return Reading(
        label=formatting.period(period)
        if period and not figure.other_evidence
        else f"{dataset.shown} · {formatting.period(period)}",
        facts=tuple(Fact(label=label, text=text) for label, text in facts),
        rows=counted if counted is not None else access.query(rows_query.but(limit=1)).rows,
        complete=not evidence.capped and (evidence.complete or not query.measures or bool(picks)),
        notes=evidence.notes,
        connection=evidence.connection,
        dataset=dataset,
        rows_query=rows_query,
        leading_fields=tuple(dict.fromkeys(name for name in leading if name in with_cells)),
        statement=evidence.statement,
    )


def _rows_of_group(evidence: Evidence, figure: Figure) -> int | None:
    """As counted with the figure where that is known, since a remote system may have changed, or be down."""
    fields = [group.field for group in evidence.query.group_by]
    picks = {item.field: item.values[0] for item in figure.filters if item.op == "is" and len(item.values) == 1}
    if evidence.id == figure.evidence and len(fields) == len(figure.filters) and picks.keys() == set(fields):
        keys = tuple(picks[field] for field in fields)
        return next((line.rows for line in evidence.lines if line.keys == keys), None)
    return None
