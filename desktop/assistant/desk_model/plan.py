"""A desk model's plan, as statements for the gate. Code adds what follows from the records, such as their links."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from connectors import Dataset, Field, InvalidInput, tr
from connectors.engine.duck import literal, quoted
from desktop.assistant.arguments.addressees import addressings
from desktop.assistant.arguments.calls import MessageCall
from desktop.assistant.arguments.inherited import inherited
from desktop.assistant.dictionary import record_kinds
from desktop.assistant.statements.schema import Schema, sql_name

_ASSIGNMENT = re.compile(r"""("[^"]+"|[^\s,]+) = ('(?:[^']|'')*'|[^,]+)""")
_AND = re.compile(r" AND (?!'\d{4}-|current_date)(?=(?:[^']*'[^']*')*[^']*$)")
_STEP = re.compile(r"(.+) ([+-]) ([\d.]+)%")
_LENGTH = re.compile(r"'(?:[^']|'')*'|(?<=[+-] )(\d+) (day|week|month)s|([\d.]+)%")


@dataclass(frozen=True)
class Action:
    """A statement, a mail, or a mail for each row of a statement."""

    sql: str
    mail: MessageCall | None = None
    # It picked its records by the very value that it sets, so one of the two is a slip.
    circular: bool = False


def actions_in(plan: str, schema: Schema) -> list[Action]:
    return list(dict.fromkeys(_PlanReader(schema).read(plan)))


class _PlanReader:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._source: Dataset | None = None
        self._where = ""

    def read(self, plan: str) -> Iterator[Action]:
        lines = plan.strip().split("\n")
        # A record is not picked by the value that it is to get.
        settings = {match[0] for line in lines if line.startswith("SET ") for match in _ASSIGNMENT.finditer(line[4:])}
        circular = False
        for line in lines:
            verb, _, rest = line.strip().partition(" ")
            if verb == "FROM":
                table, where, tests = rest.partition(" WHERE ")
                kept = [each for each in dict.fromkeys(_AND.split(tests)) if each not in settings] or [tests]
                circular = not settings.isdisjoint(_AND.split(tests))
                self._source, self._where = self._table(table), where + _in_sql(" AND ".join(kept))
            elif verb == "ADD":
                table, _, sets = rest.partition(" SET ")
                yield Action(self._insert(self._table(table), sets))
            elif verb == "MAIL":
                yield self._mail(rest)
            elif self._source and verb == "DELETE":
                yield Action(f"DELETE FROM {quoted(self._source.name)}{self._where}")
            elif self._source and verb == "SET":
                sets = ", ".join(f"{quoted(name)} = {value}" for name, value in _values(rest, self._source).items())
                yield Action(f"UPDATE {quoted(self._source.name)} SET {sets}{self._where}", circular=circular)
            else:
                raise InvalidInput(tr("The model wrote a step that could not be read, so it did not run."))

    @property
    def _rows(self) -> str:
        return f" FROM {quoted(self._source.name)}{self._where}" if self._source else ""

    def _table(self, written: str) -> Dataset:
        for name, dataset in self._schema.tables.items():
            if sql_name(name) == written:
                return dataset
        raise InvalidInput(tr("There is no data called “{name}”.").format(name=written))

    def _insert(self, dataset: Dataset, sets: str) -> str:
        values = carried_over(dataset, self._source, self._schema) | _values(sets, dataset)
        start = f"INSERT INTO {quoted(dataset.name)} ({', '.join(map(quoted, values))})"
        listed = ", ".join(values.values())
        return f"{start} SELECT {listed}{self._rows}" if self._source else f"{start} VALUES ({listed})"

    def _mail(self, written: str) -> Action:
        to, _, text = written.partition(": ")
        subject, _, body = text.rpartition(" | ")
        mail = MessageCall(to=to.strip('" '), subject=subject.strip(), body=body.strip())
        for_each = self._source and mail.to in _ways(self._source, self._schema)
        return Action(f"SELECT *{self._rows}", mail) if for_each else Action("", mail)


def carried_over(dataset: Dataset, source: Dataset | None, schema: Schema) -> dict[str, str]:
    if source is None:
        me = dataset.signed_in_as or schema.dictionary.person.name
        owner = dataset.find(dataset.owner_field)
        return {owner.name: literal(me)} if owner and me in owner.values and record_kinds.is_work(dataset) else {}
    return {name: quoted(own) for name, own in inherited(dataset, source, schema).items()}


def _ways(source: Dataset, schema: Schema) -> list[str]:
    found = addressings(MessageCall(each=source.name, to=""), schema.dictionary)
    return [sql_name(each.name).strip('"') for each in found]


def _values(sets: str, dataset: Dataset) -> dict[str, str]:
    fields = {sql_name(each.name): each for each in dataset.stored_fields}
    pairs = [(fields.get(name), value.strip()) for name, value in _ASSIGNMENT.findall(sets)]
    if not pairs or not all(field for field, _ in pairs):
        raise InvalidInput(tr("The model wrote a step that could not be read, so it did not run."))
    return {field.name: _value(value, field) for field, value in pairs if field}


def _value(written: str, field: Field) -> str:
    step = None if written.startswith("'") else _STEP.fullmatch(written)
    if step and field.unit != "%":
        return f"{step[1]} * (1 {step[2]} {float(step[3]) / 100:.12g})"
    return _in_sql(written)


def _in_sql(written: str) -> str:
    def spelt(match: re.Match[str]) -> str:
        if match[1]:
            return f"INTERVAL {match[1]} {match[2].upper()}"
        return f"{float(match[3]) / 100:.12g}" if match[3] else match[0]

    return _LENGTH.sub(spelt, written)
