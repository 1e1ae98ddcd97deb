"""What a quoted mail may lead to. It can report facts about the records that it names, and cannot give orders."""

from connectors import NotPermitted, tr
from desktop.assistant.arguments.calls import Arguments, ChangeCall, MessageCall
from desktop.assistant.dictionary.outboxes import address_field
from desktop.assistant.dictionary.record_kinds import is_work
from desktop.assistant.mentions.notes import own_words
from desktop.assistant.mentions.said import Said
from desktop.language.tokens import fold

MOST_NAMED = 5


def check_against_own_words(call: Arguments, said: Said) -> None:
    own = Said(own_words(said.text), said.dictionary, said.calendar)
    if isinstance(call, ChangeCall):
        allowed = _is_about_named_records(call, said) and (call.op != "delete" or bool(own.doing("delete")))
    elif isinstance(call, MessageCall):
        named = not call.each and all(own.has(fold(each.strip())) for each in call.to.split(","))
        allowed = named and bool(own.doing("send"))
    else:
        allowed = False
    if not allowed:
        raise NotPermitted(
            tr("A quoted mail can only update the records that it names, and add contacts, visits and tasks."),
            tr("Ask for anything else in your own words."),
        )


def _is_about_named_records(call: ChangeCall, said: Said) -> bool:
    made = said.dictionary.dataset(call.dataset)
    if call.op == "create" and not (is_work(made) or address_field(made)):
        return False
    if call.op == "create" and not call.each:
        return True
    dataset = said.dictionary.dataset(call.each or call.dataset)
    naming = {dataset.key, dataset.name_field, *(each.field for each in dataset.relations)}
    naming |= {each.name for each in dataset.fields if each.link and each.role in ("name", "identifier")}
    return any(each.field in naming and each.op == "is" and len(each.values) <= MOST_NAMED for each in call.filters)
