"""The ways from a selected record to a mail address. Only a field of addresses ever gives one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from connectors import Dataset, Field, InvalidInput, tr
from desktop.assistant.arguments.row_source import SourceColumn, columns_of
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.dictionary.outboxes import address_field
from desktop.assistant.statements.schema import ForeignKey, Schema
from desktop.language.concepts import is_about
from desktop.language.tokens import key_of

LONGEST_WAY = 2
_A_PERSON = ("contact", "contactname", "contactperson", "fullname", "联系人", "姓名", "name")


@dataclass(frozen=True)
class Addressing:
    """From a column, along links, to the records whose address it is. With no links, the column holds the address."""

    name: str
    label: str
    column: SourceColumn
    links: tuple[ForeignKey, ...] = ()

    @property
    def is_to_owners(self) -> bool:
        return is_about(self.column.field, "owner") or is_about(self.column.field, "manager")


def addressings(call: Any, dictionary: Dictionary) -> list[Addressing]:
    """The nearest first, and those to colleagues last."""
    schema = Schema(dictionary)
    found = [each for column in columns_of(call, dictionary) for each in _from(column, schema)]
    found.sort(key=lambda each: (each.is_to_owners, len(each.links)))
    return list({each.name: each for each in reversed(found)}.values())[::-1]


def addressing_of(call: Any, dictionary: Dictionary) -> Addressing:
    offered, written = addressings(call, dictionary), call.to.strip("{}[] ")
    exact = [each for each in offered if key_of(each.name) == key_of(written)]
    fitting = exact or [each for each in offered if not written or each.column.is_called(written)]
    if fitting:
        return fitting[0]
    if not offered:
        raise InvalidInput(tr("These records have no mail address, and lead to none."))
    raise InvalidInput(
        tr("“{value}” is not a field of mail addresses or of people.").format(value=written),
        tr("Choose one of: {names}.").format(names=", ".join(each.name for each in offered)),
    )


def person_field(dataset: Dataset) -> Field | None:
    """Whom to greet: a company's contact, or else the record itself."""
    named = (field for key in _A_PERSON for field in dataset.own_fields if key_of(field.label).replace(" ", "") == key)
    return next((field for field in named if field.kind == "text"), dataset.find(dataset.name_field))


def _from(column: SourceColumn, schema: Schema) -> Iterator[Addressing]:
    if column.table is None or column.field.role == "text":
        return
    field, own = column.field, address_field(schema.tables[column.table])
    if field == own or (field.kind == "text" and field.values and all("@" in each for each in field.values[:5])):
        yield Addressing(column.name, field.shown, column)
        return
    for name, dataset in schema.tables.items():
        people = person_field(dataset)
        if not address_field(dataset) or not people:
            continue
        links = schema.path([column.table], name) or []
        # Out to a parent and down to its contacts, but not through records that merely share one.
        if 0 < len(links) <= LONGEST_WAY and links[0].field == field.name and all(each.unique for each in links[:-1]):
            via = tr("{data} of the {field}").format(data=dataset.shown, field=field.shown)
            yield Addressing(name, dataset.shown if links[-1].unique else via, column, tuple(links))
        elif (name != column.table or column.output is not None) and not set(field.values).isdisjoint(people.values):
            link = ForeignKey(column.table, field.name, name, people.name, True)
            yield Addressing(column.name, field.shown, column, (link,))
