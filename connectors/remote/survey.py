"""Learns from a dataset's rows what its system does not say: its size, values and dates, and what is usually meant."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date

from connectors.base.errors import Unavailable
from connectors.base.value import Cell
from connectors.contract.description import MOST_VALUES, ROW, Dataset, Field
from connectors.contract.query import Group, Measure, Query
from connectors.engine.answering import Found
from connectors.engine.duck import open_duckdb
from connectors.inference import vocabulary
from connectors.inference.defaults import LONG_TEXT, SurveyedColumn, with_defaults
from connectors.inference.relations import relations_of
from connectors.remote.local_evaluation import load
from connectors.remote.source import Source

# A field with no more values than this in the sample is a list of choices, and the system is asked for the whole list.
FEW_VALUES = 500
Ask = Callable[[Query], Found]


def surveyed(dataset: Dataset, sample: Found, source: Source, ask: Ask) -> Dataset:
    counts: dict[str, Counter[Cell]] = {
        field.name: Counter(cell for record in sample.records if (cell := record[field.name]) is not None)
        for field in dataset.stored_fields
    }
    fields = [_sampled(field, counts.get(field.name, Counter()), whole=sample.complete) for field in dataset.fields]
    dataset = _with_currencies(
        dataset.but(fields=tuple(fields), rows=sample.rows, sampled=len(sample.records)), whole=sample.complete
    )
    stored = [
        SurveyedColumn(field, "", filled=(found := counts.get(field.name, Counter())).total(), distinct=len(found))
        for field in dataset.fields
    ]
    guessed = with_defaults(dataset, stored, len(sample.records))
    unsaid = [
        name for name in ("name_field", "date_field", "main_measure", "owner_field") if not getattr(dataset, name)
    ]
    dataset = dataset.but(**{name: getattr(guessed, name) for name in unsaid})
    if dataset.key == ROW and sample.complete:
        dataset = dataset.but(key=guessed.key)
    dataset = dataset.but(
        fields=tuple(f.but(role="name") if f.name == dataset.name_field else f for f in dataset.fields)
    )
    return dataset if sample.complete else _completed(dataset, source, ask)


def related(datasets: list[Dataset], samples: Mapping[str, Found]) -> list[Dataset]:
    """With the relations that the same data would have as files, to lists that were sampled whole."""
    with open_duckdb() as duck:
        tables = {}
        for place, dataset in enumerate(datasets):
            fields, records = dataset.stored_fields, samples[dataset.name].records
            cells = ([record[field.name] for field in fields] for record in records)
            load(duck, f"sample{place}", {field.name: field.kind for field in fields}, cells)
            tables[dataset.name] = dataset.but(fields=fields), f"sample{place}"

        def with_relations(dataset: Dataset) -> Dataset:
            declared = {relation.target for relation in dataset.relations}
            lists = {name: table for name, table in tables.items() if samples[name].complete and name not in declared}
            own = tables[dataset.name]
            found = relations_of(own[0], lists | {dataset.name: own}, lambda sql: duck.execute(sql).fetchall())
            return dataset.but(relations=(*dataset.relations, *found))

        return list(map(with_relations, datasets))


def _sampled(field: Field, counts: Counter[Cell], *, whole: bool) -> Field:
    if field.kind == "number":
        averaged = not field.defined and (field.unit == "%" or vocabulary.is_averaged(field.label))
        return field.but(aggregate="average") if averaged and "aggregate" not in field.model_fields_set else field
    texts = sorted(map(str, counts))
    if field.kind == "date":
        return _dated(field, texts[0], texts[-1]) if texts and whole else field
    is_prose = bool(texts) and max(map(len, texts)) > LONG_TEXT and len(counts) > counts.total() / 2
    if field.role == "text" or (field.role == "dimension" and not field.closed and is_prose):
        return field.but(role="text")
    commonest = sorted(texts, key=lambda text: -counts[text])
    values = tuple(dict.fromkeys([*field.values, *commonest[:MOST_VALUES]]))
    return field.but(values=values, all_values_listed=field.closed or (whole and len(texts) <= MOST_VALUES))


def _dated(field: Field, first: Cell, last: Cell) -> Field:
    return field.but(first=date.fromisoformat(str(first)), last=date.fromisoformat(str(last)))


def _with_currencies(dataset: Dataset, *, whole: bool) -> Dataset:
    """Money beside a currency column is in that currency, which is its unit if there is only one."""
    texts = (field for field in dataset.fields if field.kind == "text")
    column = next((field.name for field in texts if field.label in vocabulary.CURRENCY), None)

    def priced(field: Field) -> Field:
        if field.role == "measure" and not (field.unit or field.defined) and field.label in vocabulary.MONEY:
            field = field.but(currency_field=field.currency_field or column)
        currencies = dataset.field(field.currency_field).values if field.currency_field else ()
        return field.but(unit=currencies[0]) if whole and len(currencies) == 1 and not field.unit else field

    return dataset.but(fields=tuple(map(priced, dataset.fields)))


def _completed(dataset: Dataset, source: Source, ask: Ask) -> Dataset:
    """What is too big to be sampled whole is asked about, as far as that is cheap."""
    fields = {field.name: field for field in dataset.fields}
    with suppress(Unavailable):  # It took too long, and the sample will do.
        dated = dataset.find(dataset.date_field)
        if dated and source.sorts(dataset, dated):
            ends = (
                Query(dataset=dataset.name, order=o, order_field=dated.name, limit=1) for o in ("lowest", "highest")
            )
            first, last = (record[dated.name] for query in ends for record in ask(query).records)
            fields[dated.name] = _dated(dated, first, last) if first else dated
        for field in (each for each in dataset.stored_fields if source.groups_by(dataset, each)):
            if field.role in ("dimension", "name") and not field.closed and 0 < len(field.values) <= FEW_VALUES:
                counted = Query(dataset=dataset.name, measures=(Measure(aggregate="count"),), order="highest")
                found = ask(counted.but(group_by=(Group(field=field.name),), limit=MOST_VALUES))
                values = tuple(str(line.keys[0]) for line in found.lines if line.keys[0] is not None)
                listed = found.complete and len(found.lines) < MOST_VALUES
                fields[field.name] = field.but(values=values, all_values_listed=listed)
    return dataset.but(fields=tuple(fields.values()))
