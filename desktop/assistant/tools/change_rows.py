"""Works a change out, record by record, into old and new values."""

from collections import Counter
from collections.abc import Sequence

from connectors import Cell, ChangeRequest, Field, Filter, InvalidInput, Query, RowChange, tr
from connectors.contract.change import Prerequisite
from connectors.rules import checked_values
from desktop.approvals.changes import part_of
from desktop.approvals.draft import HeldBack, Part
from desktop.assistant.arguments.calls import ChangeCall
from desktop.assistant.arguments.formula import Formula
from desktop.assistant.arguments.row_source import source_of
from desktop.assistant.statements.schema import Schema
from desktop.assistant.tools.base import ToolContext
from desktop.assistant.tools.source_rows import Record, SourceRow, SourceRows, most_records
from desktop.language import formatting
from desktop.language.placeholders import filled_in
from desktop.language.tokens import key_of

Wanted = tuple[SourceRow, Record]


class ChangeRows:
    def __init__(self, call: ChangeCall, context: ToolContext) -> None:
        self._call, self._context = call, context
        self._dataset, self._access = context.dictionary.dataset(call.dataset), context.dictionary.access(call.dataset)
        self.held_back: list[HeldBack] = []
        self.unchanged = 0

    def part(self) -> Part | None:
        """None if no row is left."""
        call = self._call
        fixed = {name: new for name, new in call.values.items() if not isinstance(new, Formula)}
        if not source_of(call):
            return self._one_record(fixed)
        if not (call.rows or call.each) and len(fixed) == len(call.values):
            request = ChangeRequest(dataset=self._dataset.name, op=call.op, filters=call.filters, values=fixed)
            change = self._access.preview(request)
            self.unchanged = change.unchanged
            return part_of(change, self._access) if change.rows else None
        self._source = SourceRows(call, self._context, most_records)
        parts = [part for group in self._groups(self._wanted()) if (part := self._previewed(group))]
        rows = {id(row): change for part, pairs in parts for row, change in pairs}
        if not rows:
            return None
        whole = parts[0][0].with_rows(rows[id(row)] for row in self._source.rows if id(row) in rows)
        return whole.but(change=whole.change.but(unchanged=self.unchanged), held_back=tuple(self.held_back))

    def _wanted(self) -> list[Wanted]:
        wanted, seen = [], Counter(row.key for row in self._source.rows)
        for row in self._source.rows:
            try:
                if self._call.op != "create" and seen[row.key] > 1:
                    raise InvalidInput(tr("Its related records give it more than one new value."))
                values = {name: self._value(row, self._dataset.field(name)) for name in self._call.values}
                home = self._access.home(self._dataset.name) if self._call.op == "create" else {}
                checked = checked_values(self._dataset, self._call.op, home | values)
                wanted.append((row, {name: checked.get(name) for name in values}))
            except InvalidInput as error:
                self._hold_back(row, error)
        return wanted

    def _value(self, row: SourceRow, field: Field) -> Cell:
        new, source = self._call.values[field.name], self._source
        if not isinstance(new, Formula):
            return (
                filled_in(new, lambda name: self._text(row, name)) if isinstance(new, str) and self._call.each else new
            )
        column = source.column(new.start or field.name)
        copies = self._call.op == "create" and not new.by
        old = source.as_it_will_be(row, column) if copies else row.cell(column)
        if old is None and not copies:
            raise InvalidInput(
                tr("{field} is empty, so there is nothing to work from.").format(field=column.field.shown)
            )
        return new.applied(old, field)

    def _text(self, row: SourceRow, name: str) -> str:
        column = next(each for each in self._source.columns if each.is_called(name))
        if (cell := self._source.as_it_will_be(row, column)) is None:
            raise InvalidInput(tr("There is nothing to fill “{name}” with.").format(name=name))
        return formatting.cell(column.field, cell)

    def _groups(self, wanted: list[Wanted]) -> list[list[Wanted]]:
        """A system fills in what follows from a choice or a link, so it previews each of those once, not each row."""
        linking = [name for name in self._call.values if self._dataset.field(name).role in ("dimension", "identifier")]
        groups: dict[tuple[Cell, ...], list[Wanted]] = {}
        for row, values in wanted:
            groups.setdefault(tuple(values[name] for name in linking), []).append((row, values))
        return list(groups.values())

    def _previewed(self, group: list[Wanted]) -> tuple[Part, list[tuple[SourceRow, RowChange]]] | None:
        self._context.stop.check()
        op, dataset, first = self._call.op, self._dataset, group[0][1]
        keys = (
            () if op == "create" else (Filter(field=dataset.key, values=[row.record[dataset.key] for row, _ in group]),)
        )
        try:
            change = self._access.preview(ChangeRequest(dataset=dataset.name, op=op, filters=keys, values=first))
        except InvalidInput as error:
            for row, _ in group:
                self._hold_back(row, error)
            return None
        previewed = {each.record: each for each in change.rows}
        rows = [
            (row, self._row(row, values, previewed.get(None if op == "create" else row.key))) for row, values in group
        ]
        self.unchanged += sum(each is None for _, each in rows)
        return part_of(change, self._access), [(row, each) for row, each in rows if each]

    def _row(self, row: SourceRow, values: Record, previewed: RowChange | None) -> RowChange | None:
        """The old values are the ones that the new ones were worked out from, so a record that moved on is stale."""
        if self._call.op == "delete":
            return previewed
        implied = (
            {name: cell for name, cell in previewed.after.items() if values.get(name) is None} if previewed else {}
        )
        if self._call.op == "create":
            implied = {name: cell for name, cell in implied.items() if name not in values or self._is_implied(name)}
            after: Record = {name: cell for name, cell in (values | implied).items() if cell is not None}
            earlier = self._source.changed_by(row)
            needs = Prerequisite(ref=earlier.ref) if earlier else None
            return RowChange(op="create", label=self._dataset.label_of(after), after=after, needs=needs)
        implied = {name: cell for name, cell in implied.items() if name not in values}
        after = {name: cell for name, cell in (values | implied).items() if row.record[name] != cell}
        before = {name: row.record[name] for name in after}
        return RowChange(op="update", record=row.key, label=row.label, before=before, after=after) if after else None

    def _is_implied(self, name: str) -> bool:
        return self._dataset.field(name).role in ("dimension", "identifier")

    def _hold_back(self, row: SourceRow, error: InvalidInput) -> None:
        if (held := HeldBack(label=row.label, reason=error.message)) not in self.held_back:
            self.held_back.append(held)

    def _one_record(self, values: Record) -> Part:
        """A link may name its record: one that exists, or one that an earlier part of the draft creates."""
        needs, named = None, {}
        for name, value in list(values.items()):
            link = Schema(self._context.dictionary).pointer(self._call.dataset, name)
            if link and isinstance(value, str) and (new := self._created(link.target, value)) and not needs:
                known = new.after.get(link.target_field)
                needs, named = Prerequisite(ref=new.ref, key_into="" if known else name), {name: known or new.label}
                del values[name]
            elif link and isinstance(value, str):
                values[name] = self._key_of(link.target, link.target_field, value)
        change = self._access.preview(ChangeRequest(dataset=self._dataset.name, op="create", values=values))
        part = part_of(change, self._access)
        return part.with_rows(row.but(after=row.after | named, needs=needs) for row in change.rows)

    def _created(self, table: str, name: str) -> RowChange | None:
        index = self._context.dictionary.index(table)
        rows: Sequence[RowChange] = [
            row
            for part in self._context.parts
            if (part.change.connection, part.change.dataset) == (index.connection, index.dataset.name)
            for row in part.change.rows
        ]
        named = (
            row for row in rows if row.op == "create" and key_of(name) in map(key_of, _names(row, index.dataset.key))
        )
        return next(named, None)

    def _key_of(self, table: str, field: str, value: str) -> Cell:
        target = self._context.dictionary.dataset(table)
        if not target.name_field or field == target.name_field or value in target.field(field).values:
            return value
        query = Query(dataset=target.name, filters=(Filter(field=target.name_field, values=(value,)),), limit=2)
        found = self._context.read(table, query).records
        if len(found) > 1:
            raise InvalidInput(
                tr("Several records in {data} are called “{name}”.").format(data=target.shown, name=value)
            )
        return found[0][field] if found else value


def _names(row: RowChange, key: str) -> list[str]:
    return [row.label, str(row.after.get(key) or row.label)]
