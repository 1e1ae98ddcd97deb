"""One mail for each recipient, with the fields of their records filled in by code."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from connectors import Cell, ChangeRequest, Dataset, Field, InvalidInput, RowChange, tr
from connectors.contract.change import Prerequisite
from connectors.rules import ADDRESS, recipients
from desktop.approvals.changes import part_of
from desktop.approvals.draft import HeldBack, Part, Template
from desktop.assistant.arguments.addressees import addressing_of, person_field
from desktop.assistant.arguments.calls import MessageCall
from desktop.assistant.dictionary.outboxes import address_field
from desktop.assistant.statements.schema import ForeignKey, Schema
from desktop.assistant.tools.base import ToolContext
from desktop.assistant.tools.people import records_of
from desktop.assistant.tools.source_rows import Record, SourceRow, SourceRows, most_mails
from desktop.language import formatting
from desktop.language.placeholders import placeholders
from desktop.language.tokens import key_of

_NAME = ("name", "fullname", "contactname", "recipient", "recipientname", "姓名", "名字", "称呼")
_FIRST_NAME = ("firstname", "givenname", "contactfirstname")


@dataclass(frozen=True)
class Addressee:
    label: str
    address: Cell
    # The text for a placeholder, or None.
    value_of: Callable[[str], str | None]
    needs: Prerequisite | None = None


class MailMerge:
    def __init__(self, call: MessageCall, context: ToolContext) -> None:
        self._call, self._context, self._schema = call, context, Schema(context.dictionary)
        self._related: dict[str, dict[Cell, list[Record]]] = {}
        self.held_back: list[HeldBack] = []

    def part(self, subject: str, body: str) -> Part | None:
        """None if no mail is left."""
        addressees = list(self._selected() if self._call.each else self._named())
        most_mails(len(addressees))
        addresses = ", ".join(str(each.address) for each in addressees if each.address)
        outbox = self._context.dictionary.outboxes.choose(addresses or "@", self._call.through)
        template, rows, part = Template(subject=subject, body=body), list[RowChange](), None
        for each in addressees:
            self._context.stop.check()
            try:
                address, fills = _address(each, template), _fills(each, template)
                values = {"to": address, **template.filled(fills)}
                change = outbox.access.preview(ChangeRequest(dataset=outbox.dataset.name, op="create", values=values))
            except InvalidInput as error:
                self.held_back.append(HeldBack(label=each.label, reason=error.message))
                continue
            template, part = template.but(fills=template.fills | {address: fills}), part_of(change, outbox.access)
            rows.append(change.rows[0].but(needs=each.needs))
        return part and part.with_rows(rows).but(template=template, held_back=tuple(self.held_back))

    def _named(self) -> Iterator[Addressee]:
        most_mails(len(named := recipients(self._call.to)))
        for each in named:
            found = records_of(each, self._context)
            if len({str(address).lower() for _, _, address in found}) > 1:
                several = tr("Several people are called “{name}”.").format(name=each)
                self.held_back.append(HeldBack(label=each, reason=several))
            elif found:
                dataset, record, address = found[0]
                yield Addressee(each, address, partial(_of_a_person, dataset, record))
            else:
                yield Addressee(each, each if "@" in each else None, lambda _: None)

    def _selected(self) -> Iterator[Addressee]:
        source = self._source = SourceRows(self._call, self._context, most_mails)
        way = addressing_of(self._call, self._context.dictionary)
        starts = [source.as_it_will_be(row, way.column) for row in source.rows]
        # An address that a statement joined on belongs to a record too.
        table = way.links[-1].target if way.links else str(way.column.table)
        dataset = self._schema.tables[table]
        direct = not way.links and table == source.name and all(row.record for row in source.rows)
        links = way.links or (ForeignKey(table, way.column.field.name, table, way.column.field.name, True),)
        partners = {} if direct else source.partners(starts, links)
        field = address_field(dataset) if way.links else way.column.field
        assert field
        for row, start in zip(source.rows, starts, strict=True):
            earlier = source.changed_by(row)
            needs = Prerequisite(ref=earlier.ref) if earlier else None
            people = [row.record | (earlier.after if earlier else {})] if direct else partners[start]
            for person in (people if way.links else people[:1]) or [{}]:
                # An owner's address beside a customer's name says nothing of whom to greet.
                own = person if field == address_field(dataset) else {}
                value_of = partial(self._value, row, dataset, own)
                yield Addressee(row.label, person.get(field.name), value_of, needs)

    def _value(self, row: SourceRow, dataset: Dataset, person: Record, name: str) -> str | None:
        """From what the statement selects, the recipient's name, the record, the recipient, or a parent record."""
        source, (table, _, bare) = self._source, name.rpartition(".")
        columns = [
            each for each in source.columns if each.is_called(bare) and key_of(table) in ("", key_of(str(each.table)))
        ]
        greets = not table and _key(name) in (*_NAME, *_FIRST_NAME)
        if columns and (columns[0].output is not None or not greets):
            return _shown(columns[0].field, source.as_it_will_be(row, columns[0]))
        if greets or (key_of(table) in ("", key_of(dataset.name)) and _field_called(dataset, bare)):
            return _of_a_person(dataset, person, bare, greeting=greets)
        for link in (each for each in self._schema.links if each.table == source.name and each.unique and row.record):
            field = _field_called(self._schema.tables[link.target], bare)
            if field and key_of(table) in ("", key_of(link.target)):
                if link.field not in self._related:
                    self._related[link.field] = source.partners(
                        [each.record[link.field] for each in source.rows], [link]
                    )
                parents = self._related[link.field][row.record[link.field]]
                return _shown(field, parents[0][field.name]) if parents else None
        return None


def _address(addressee: Addressee, template: Template) -> str:
    address = str(addressee.address or "").strip()
    if not address:
        raise InvalidInput(tr("There is no mail address."))
    if not ADDRESS.fullmatch(address):
        raise InvalidInput(tr("“{value}” is not a mail address.").format(value=address))
    if address.lower() in map(str.lower, template.fills):
        raise InvalidInput(tr("{address} already gets one of these mails.").format(address=address))
    return address


def _fills(addressee: Addressee, template: Template) -> dict[str, str]:
    fills = {}
    for name in placeholders(f"{template.subject}\n{template.body}"):
        if (value := addressee.value_of(name)) is None:
            raise InvalidInput(tr("There is nothing to fill “{name}” with.").format(name=name))
        fills[name] = value
    return fills


def _of_a_person(dataset: Dataset, record: Record, name: str, *, greeting: bool = True) -> str | None:
    own, person = _field_called(dataset, name), person_field(dataset)
    if greeting and _key(name) in _NAME:
        own = person
    if own or not (person and _key(name) in _FIRST_NAME):
        return _shown(own, record.get(own.name)) if own else None
    whole = _shown(person, record.get(person.name))
    return whole and whole.split()[0]


def _field_called(dataset: Dataset, name: str) -> Field | None:
    return next(
        (each for each in dataset.stored_fields if key_of(name) in map(key_of, (each.name, *each.wordings))), None
    )


def _shown(field: Field, cell: Cell) -> str | None:
    return None if cell is None else formatting.cell(field, cell)


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
