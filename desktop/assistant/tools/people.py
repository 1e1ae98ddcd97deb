"""Finds the people whom a request names, in whichever dataset holds their mail address."""

from connectors import Cell, Dataset, Filter, InvalidInput, Query, tr
from desktop.assistant.arguments.addressees import person_field
from desktop.assistant.dictionary.outboxes import address_field
from desktop.assistant.tools.base import ToolContext
from desktop.language.concepts import term_key

_MOST = 6


def records_of(name: str, context: ToolContext) -> list[tuple[Dataset, dict[str, Cell], Cell]]:
    """Each with its address. `name` may be an address itself."""
    found = []
    for known, index in context.dictionary.indexes.items():
        dataset, email = index.dataset, address_field(index.dataset)
        if not email or dataset.sends_messages:
            continue
        named = {dataset.name_field, person.name if (person := person_field(dataset)) else None}
        senses = [each for each in index.senses_of(term_key(name)) if each.kind == "value" and each.field in named]
        wanted = {each.field: [other.value for other in senses if other.field == each.field] for each in senses}
        for field, values in ({email.name: [name]} if "@" in name else wanted).items():
            query = Query(dataset=dataset.name, filters=(Filter(field=field, values=tuple(values)),), limit=_MOST)
            found += [
                (dataset, each, each[email.name]) for each in context.read(known, query).records if each[email.name]
            ]
    return found


def address_of(name: str, context: ToolContext) -> str:
    addresses = {str(address) for _, _, address in records_of(name, context)}
    if len(addresses) != 1:
        problem = tr("Several people are called “{name}”.") if addresses else tr("I have no address for “{name}”.")
        raise InvalidInput(problem.format(name=name), tr("Give the mail address."))
    return addresses.pop()
