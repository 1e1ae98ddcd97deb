"""Puts together the call for a request that asks for records."""

from typing import Any

from connectors import tr
from desktop.assistant.arguments.calls import FindCall
from desktop.assistant.arguments.slot import Atom
from desktop.assistant.fast_path import comparisons
from desktop.assistant.fast_path.conditions import ReadConditions
from desktop.assistant.fast_path.dates import Dates
from desktop.assistant.fast_path.phrase import Phrase
from desktop.assistant.fast_path.shape import ShapeReader
from desktop.assistant.mentions.mention import first_of


def is_about_one_record(phrase: Phrase, conditions: ReadConditions) -> bool:
    """It names a record, and asks for something other than a number."""
    named = conditions.on(phrase.dataset.key, phrase.dataset.name_field)
    if not (named and phrase.index.names_each_record(named[0].filter.field)):
        return False
    if phrase.says("count", "sum", "average", "by", "each", "share", "how_much", "amount"):
        return False
    return not any(phrase.measure(each, own=True) or each.meaning("metric") for each in phrase)


def find_call(phrase: Phrase, conditions: ReadConditions, dates: Dates, shape: ShapeReader) -> FindCall:
    period = comparisons.read_periods(phrase, dates, shape).get("period")
    phrase.result.unused += [claim.words for atom, claim in phrase.result.claims.items() if atom.kind == "show"]
    asked = _values_asked_about(phrase, conditions)
    order = _order(phrase, dates)
    fields = [*_fields(phrase, conditions), *asked]
    phrase.use(
        *phrase.doing("rows", "changed", "if", "update", "assign", "delete", "create"),
        *(phrase.doing("not") if phrase.result.leaves_alone else ()),
    )
    if not (fields or phrase.says("list")) and any(each.is_strange for each in phrase):
        phrase.result.open.add("field")
    return FindCall(
        dataset=phrase.result.dataset,
        filters=tuple(each.filter for each in conditions.found),
        period=period,
        date_field=dates.named.name if dates.named else None,
        fields=tuple(dict.fromkeys(fields)),
        **order,
    )


def _values_asked_about(phrase: Phrase, conditions: ReadConditions) -> list[str]:
    """ "Did we move Riley to won?" asks for Riley's status. As a condition, "won" would hide the answer."""
    naming = (phrase.dataset.key, phrase.dataset.name_field)
    asked = [each for each in conditions.found if each.filter.field not in naming] if conditions.on(*naming) else []
    a_question = phrase.result.intent == "read" or phrase.request.folded.rstrip().endswith("?")
    for condition in asked:
        conditions.remove(condition)
        hint = "" if a_question else tr("I took this as a question, and changed nothing.")
        phrase.claim([Atom("field", condition.filter.field)], *condition.mentions, hint=hint)
    return [each.filter.field for each in asked]


def _order(phrase: Phrase, dates: Dates) -> dict[str, Any]:
    """ "The latest three visits"."""
    cue, dated = first_of(phrase.doing("latest", "earliest")), dates.field_name(phrase)
    if not (cue and dated):
        return {}
    number = first_of(each for each in phrase if each.kind == "number")
    several = any(phrase.is_thing(each) and each.plural for each in phrase.mentions)
    limit = number.as_limit or (10 if several else 1)
    order = {"order_field": dated, "order": "highest" if cue.has_role("latest") else "lowest", "limit": limit}
    phrase.claim([Atom(kind, value) for kind, value in order.items()], cue, number)
    return order


def _fields(phrase: Phrase, conditions: ReadConditions) -> list[str]:
    dataset, fields = phrase.dataset, []
    has_owner = dataset.owner_field not in (None, dataset.name_field)
    for mention in phrase:
        field = phrase.field(mention, sure=True)
        if mention.has_role("who") and has_owner and not any(each.meaning("field") for each in phrase):
            field = dataset.find(dataset.owner_field) if is_about_one_record(phrase, conditions) else None
        if field and not mention.meaning("records"):
            fields.append(field.name)
            phrase.claim([Atom("field", field.name)], mention)
    return fields
