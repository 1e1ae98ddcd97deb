"""What to say when a request names something that the data does not have, or nothing that it has."""

import re

from connectors import tr
from connectors.base.naming import some_of
from desktop.assistant.arguments.understanding import Understanding
from desktop.assistant.conversation.turn import Offer
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.dictionary.glossary import Synonym
from desktop.assistant.dictionary.mcp_tools import tool_suggestions
from desktop.assistant.dictionary.suggestions import suggestions
from desktop.language import formatting

MOST_OFFERS = 8


def about_a_name(understanding: Understanding, dictionary: Dictionary) -> tuple[str, tuple[Offer, ...]]:
    name, known = understanding.unclear[0], understanding.dataset
    dataset = dictionary.dataset(known)
    candidates = [(field, value) for field, value in name.candidates if value in dictionary.values(known, field)]
    if name.personal:
        text = tr("Which do you mean by “{name}”? I will remember.")
    elif candidates:
        text = tr("“{name}” could mean several. Which one?")
    else:
        candidates = [(field, value) for field, value, _ in dictionary.nearest(known, name.text, name.field)]
        if name.field and len(values := dictionary.values(known, name.field)) <= MOST_OFFERS:
            candidates = list(dict.fromkeys([*candidates, *((name.field, value) for value in values)]))
        text = (
            tr("I could not find “{name}” in {data}. Did you mean one of these?")
            if candidates
            else tr("I could not find “{name}” in {data}.")
        )
    offers = [
        Offer(
            label=shown if name.field else f"{shown} ({formatting.field_name(dataset, field)})",
            request=understanding.request.replace(name.text, shown, 1),
            teaches=Synonym(word=name.text, dataset=dataset.name, field=field, value=value) if name.personal else None,
        )
        for field, value in candidates[:MOST_OFFERS]
        if (shown := dataset.field(field).shown_value(value))
    ]
    listed = tr(", ").join(offer.label for offer in offers)
    text = " ".join(filter(None, [text.format(name=name.text, data=dataset.shown), listed]))
    if understanding.intent != "change" and not name.candidates:
        without = " ".join(understanding.request.replace(name.text, "", 1).split()).lstrip("的")
        offers.append(Offer(label=tr("Leave out “{name}”").format(name=name.text), request=without))
    return text, tuple(offers)


def in_place_of(value: str, nearest: list[str], request: str) -> tuple[Offer, ...]:
    typed = re.compile(re.escape(value), re.IGNORECASE)
    return tuple(
        Offer(
            label=each,
            request=typed.sub(each.replace("\\", r"\\"), request, 1)
            if typed.search(request)
            else f"{request} ({each})",
        )
        for each in nearest[:MOST_OFFERS]
    )


def what_it_can_do(dictionary: Dictionary) -> tuple[str, tuple[Offer, ...]]:
    names = [index.dataset.shown for index in dictionary.indexes.values() if not index.dataset.sends_messages]
    if not names:
        return out_of_scope(dictionary)
    text = tr(
        "I can work out figures, find records, make reports, and draft changes and mails for you to sign. "
        "This conversation has: {names}. Here are some things to ask."
    )
    return text.format(names=some_of(names)), tuple(
        Offer(label=each, request=each) for each in suggestions(dictionary)[:4]
    )


def has_near_names(understanding: Understanding, dictionary: Dictionary) -> bool:
    return bool(understanding.dataset) and dictionary.index(understanding.dataset).has_value_like(
        understanding.unclear[0].text
    )


def recognised(understanding: Understanding) -> str:
    """The first progress line: the request's own words that were found in the data or the calendar."""
    claims = understanding.claims.items()
    named = [claim.words for atom, claim in claims if atom.kind in ("measure", "value", "set", "period", "input")]
    found = [each for each in dict.fromkeys(named) if 0 < len(each) <= 40][:5]
    return tr("Recognised {names}").format(names=tr(", ").join(f"“{each}”" for each in found)) if found else ""


def about_a_field(understanding: Understanding, dictionary: Dictionary) -> str:
    dataset = dictionary.dataset(understanding.dataset)
    return tr("I could not match “{words}” to anything in {data}. It has: {fields}. Which do you mean?").format(
        words=tr(", ").join(understanding.unused),
        data=dataset.shown,
        fields=tr(", ").join(field.shown for field in dataset.own_fields),
    )


def out_of_scope(dictionary: Dictionary, request: str = "") -> tuple[str, tuple[Offer, ...]]:
    names = [index.dataset.shown for index in dictionary.indexes.values() if not index.dataset.sends_messages]
    if dictionary.tools and not names:
        offers = tuple(Offer(label=each, request=each) for each in tool_suggestions(dictionary, request))
        none = tr("No tool can be used yet. Under Connections, switch changes on, or mark the tools that only read.")
        return tr("I could not tell which tool you mean. Choose one, or give its name.") if offers else none, offers
    if dictionary.is_empty:
        return tr("There is no data in this conversation yet. Add a file, or choose a connected system."), ()
    if not names:
        return tr("I could not find that in the documents. Try the words that they would use."), ()
    text = tr("I cannot do that with this data. I can work out figures, find records and draft changes in: {names}.")
    return text.format(names=some_of(names)), tuple(
        Offer(label=each, request=each) for each in suggestions(dictionary)[:3]
    )
