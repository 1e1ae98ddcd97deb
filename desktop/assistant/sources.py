"""Where a figure comes from, in words, with the query that reads the rows behind it."""

from connectors import Dataset, Evidence, Query, Value, tr
from desktop.assistant import words
from desktop.assistant.answer import Figure
from desktop.assistant.turn import Passage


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


class Source(Value):
    """A figure rests on readings, or is quoted from a passage: `figure.quote` says where in it."""

    figure: Figure
    readings: tuple[Reading, ...] = ()
    passage: Passage | None = None


def reading_of(figure: Figure, evidence: Evidence, dataset: Dataset, narrowed: Query, rows: int) -> Reading:
    query = evidence.query
    facts = [(tr("System"), f"{evidence.source} · {dataset.shown}")]
    if query.filters or narrowed.filters:
        facts.append((tr("Only"), "; ".join(words.condition(dataset, item) for item in narrowed.filters)))
    if query.period and query.date_field:
        by = dataset.field(query.date_field).shown
        facts.append((tr("Period"), tr("{period}, by {field}").format(period=words.period(query.period), field=by)))
    elif dataset.date_field:
        facts.append((tr("Period"), tr("All dates")))
    facts.append((tr("Read"), words.moment(evidence.fetched_at)))
    leading = (dataset.date_field, dataset.name_field, *query.fields_used())
    return Reading(
        label=words.period(query.period) if query.period else dataset.shown,
        facts=tuple(Fact(label=label, text=text) for label, text in facts),
        rows=rows,
        complete=evidence.complete or not query.measures,
        notes=evidence.notes,
        connection=evidence.connection,
        dataset=dataset,
        rows_query=narrowed,
        leading_fields=tuple(dict.fromkeys(name for name in leading if name and dataset.find(name))),
        statement=evidence.statement,
    )
