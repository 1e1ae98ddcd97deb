"""The tool that runs read-only SQL, for what a query cannot say."""

from connectors import Cell, Evidence, InvalidInput, Query, tr
from connectors.sql import SqlResult
from desktop.assistant import words
from desktop.assistant.answer import Answer, Column, Figure, Span, Table
from desktop.assistant.calls import SqlCall
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.slots.special import plan_of
from desktop.assistant.tools.base import Context, Outcome, Tool
from desktop.assistant.tools.scope import rows_read
from desktop.assistant.tools.sheet import joined, sentence

MOST_ROWS = 200
TOLD_TO_MODELS = 12


class RunSql(Tool[SqlCall]):
    arguments = SqlCall

    def offered(self, dictionary: Dictionary) -> bool:
        return bool(dictionary.sql_systems)

    def heading(self, call: SqlCall, dictionary: Dictionary) -> str:
        return tr("A calculation of the model's own")

    def doing(self, call: SqlCall, dictionary: Dictionary) -> str:
        names = [dictionary.dataset(name).shown for name in plan_of(call.sql, dictionary).datasets]
        return tr("Working it out from {data}…").format(data=tr(", ").join(names))

    def run(self, call: SqlCall, context: Context) -> Outcome:
        dictionary, plan = context.dictionary, plan_of(call.sql, context.dictionary)
        if not plan.datasets:
            raise InvalidInput(tr("The statement reads no data."))
        access = dictionary.access(plan.datasets[0])
        result = access.run_sql(call.sql, dict.fromkeys(plan.datasets, ()), context.stop)
        cut = len(result.rows) > MOST_ROWS
        notes = [
            *result.notes,
            *([tr("This list is partial: it shows the first {count:,} rows.").format(count=MOST_ROWS)] if cut else []),
        ]
        for name in plan.datasets:
            read = Evidence(
                id=context.next_id(),
                connection=access.name,
                source=dictionary.dataset(name).source,
                query=Query(dataset=name, filters=access.scope(name)),
                rows=result.rows_read.get(name, 0),
                complete=result.complete and not cut,
                notes=tuple(notes),
                fetched_at=result.fetched_at,
                version=result.version,
                statement=call.sql,
            )
            context.evidence.append(read)
        done = rows_read(sum(result.rows_read.values()))
        if not any(cell is not None for row in result.rows for cell in row):
            return Outcome(Answer.saying(tr("No rows match.")), done)
        answer = _answer(
            result, plan.typed_columns, " ".join(plan.description.split()), [each.id for each in context.evidence]
        )
        told = [[_told(span, context.number) for span in row] for row in answer.tables[0].rows[:TOLD_TO_MODELS]]
        return Outcome(answer.but(notes=tuple(notes)), done, data={"columns": result.columns, "rows": told})


def _told(span: Span, number: int) -> str:
    return span.text[:200] if span.figure is None else f"{{r{number}.{span.figure + 1}}} = {span.text}"


def _answer(result: SqlResult, typed: tuple[int, ...], formula: str, evidence: list[str]) -> Answer:
    figures: list[Figure] = []

    def span(row: tuple[Cell, ...], place: int) -> Span:
        cell = row[place]
        if not isinstance(cell, int | float):
            return Span(text=cell or "", unchecked=place in typed and any(map(str.isdigit, cell or "")))
        if place in typed:
            return Span(text=words.number(cell), unchecked=True)
        group: dict[str, Cell] = {
            name: key for name, key in zip(result.columns, row, strict=True) if isinstance(key, str)
        }
        figures.append(
            Figure(
                label=result.columns[place],
                value=cell,
                group=group,
                evidence=evidence[0],
                other_evidence=tuple(evidence[1:]),
                shown=words.number(cell),
                formula=formula,
            )
        )
        return Span(text=figures[-1].shown, figure=len(figures) - 1)

    rows = tuple(tuple(span(row, place) for place in range(len(row))) for row in result.rows[:MOST_ROWS])
    columns = tuple(
        Column(label=name, numeric=isinstance(result.rows[0][place], int | float))
        for place, name in enumerate(result.columns)
    )
    first = joined(
        [
            sentence(tr("{field}: {values}"), field=name, values=cell)
            for name, cell in zip(result.columns, rows[0], strict=True)
        ],
        tr("; "),
    )
    spans = sentence(tr("{first}.") if len(rows) == 1 else tr("The first row is {first}."), first=first)
    return Answer(spans=tuple(spans), figures=tuple(figures), tables=(Table(columns=columns, rows=rows),))
