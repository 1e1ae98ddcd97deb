"""What a request gives a change to work with: days, lengths of time, and which way a value is to move."""

import re
from collections.abc import Iterator
from datetime import date

from connectors import Dataset, Field, Period
from desktop.assistant.mentions.notes import own_words, sentences_of
from desktop.assistant.mentions.said import Holder, Name, Said
from desktop.language.calendar import shifted
from desktop.language.concepts import is_about, wordings
from desktop.language.numerals import Numeral
from desktop.language.periods import NamedPeriod, periods_in
from desktop.language.tokens import is_chinese

_SHORTEST_NAME = 3
_SIGNED = re.compile(r"(?:^|[\s(])([+-])\s?[$¥€£]?\d")


def has_word(said: Said, concept: str) -> bool:
    return any(said.has(each) if each.isascii() else each in said.folded for each in wordings("changes", concept))


def directions(said: Said) -> set[int]:
    """1 for more or later, and -1 for less or earlier."""
    signs = {1 if sign == "+" else -1 for sign in _SIGNED.findall(said.folded)}
    return signs | {way for way, concept in ((1, "more"), (-1, "less")) if has_word(said, concept)}


def follows(said: Said, start: int, concept: str) -> bool:
    before = said.folded[:start].rstrip(" $¥€£")
    return any(re.search(rf"(?<![a-z]){re.escape(each)}$", before) for each in wordings("changes", concept))


def is_a_target(numeral: Numeral, said: Said) -> bool:
    """ "Up to 9%" gives the new value, and "up 9%" the step to it."""
    return follows(said, numeral.start, "target")


def lengths(said: Said) -> list[NamedPeriod]:
    return [each for each in periods_in(said.folded, said.calendar) if each.length]


def picks_records(length: NamedPeriod, said: Said) -> bool:
    """ "Quiet for six weeks" is a condition, and "by six weeks" a step."""
    words, after = said.folded[length.start : length.end], said.folded[length.end :].lstrip()
    return (
        (not length.doubtful and not words[:1].isdigit())
        or follows(said, length.start, "during")
        or after.startswith(wordings("changes", "since"))
    )


def counts_from_today(length: NamedPeriod, said: Said) -> bool:
    return said.folded[length.end :].lstrip().startswith(wordings("changes", "hence"))


def names_in(said: Said) -> list[Name]:
    """Also the first word of a longer name, where the word is nothing else: "Redfern's", "ask marcus"."""
    request, articles = said.request, {each.start for each in said.words if each.has_tag("article")}
    # In "draft a mail", the word is no stage.
    found = [each for each in said.names if each.end + 1 not in articles or (each.start and not each.text.islower())]
    for at, token in enumerate(request.tokens):
        forms, text = {token.key, token.key.removesuffix("s")}, said.text[token.start : token.end]
        taken = any(each.start <= token.start < each.end for each in said.names)
        heading = any(
            each.start <= token.start < each.end and (each.meaning("field") or each.meaning("records"))
            for _, each in said.terms
        )
        if taken or heading or len(token.key) < _SHORTEST_NAME:
            continue
        # An ordinary word is a value where it describes the records: "sent quotes".
        described = {table for table, each in said.terms if each.start == token.end + 1 and each.meaning("records")}
        unusual = request.is_unusual(range(at, at + 1))
        holders = (
            [
                each
                for each in _values_of(said)
                if (each.table in described and each.value.lower() == text.lower())
                or (unusual and " " in each.value and each.value.partition(" ")[0].lower() in forms)
            ]
            if described or unusual
            else []
        )
        if 0 < len({each.value for each in holders}) <= 2:
            found.append(Name(token.start, token.end, text, tuple(holders), False))
    return sorted(found, key=lambda each: each.start)


def mentions_of(said: Said, table: str, field: Field) -> list[tuple[int, int]]:
    """Chinese has no spaces, so a heading may have been read as the end of a longer name."""
    terms = (each for own, each in said.terms if own == table)
    found = [
        (each.start, each.end) for each in terms if any(sense.field == field.name for sense in each.meaning("field"))
    ]
    spelt = re.finditer(re.escape(field.label), said.text) if is_chinese(field.label) and len(field.label) > 1 else ()
    return found or [match.span() for match in spelt]


def _values_of(said: Said) -> Iterator[Holder]:
    for table, index in said.dictionary.indexes.items():
        for field in index.dataset.stored_fields:
            if field.role in ("name", "dimension") and not is_free_text(field, index.dataset):
                yield from (Holder(table, field.name, value) for value in field.values)


def is_possessive(name: Name, said: Said) -> bool:
    after, written = said.folded[name.end :].lstrip(), said.folded[name.start : name.end]
    plural = (
        not name.exact and written.endswith("s") and not any(written in each.value.lower() for each in name.holders)
    )
    return (
        after.startswith(wordings("changes", "owns"))
        or written.endswith("'s")
        or plural
        or follows(said, name.start, "owned")
    )


def is_a_new_value(name: Name, said: Said) -> bool:
    takes_over = any(0 <= each.start - name.end <= 1 for each in said.doing("take_over"))
    return takes_over or (follows(said, name.start, "becomes") and not is_possessive(name, said))


def nearest(named: NamedPeriod, today: date) -> Period:
    """With no year given, "8 January" in December is the coming one."""
    options = [named.period, *filter(None, [named.upcoming])]
    return min(options, key=lambda each: min(abs(day - today) for day in (each.start, each.end) if day))


def days_named(said: Said) -> dict[str, date]:
    """The single days that a new date could be, by their words."""
    today, found = said.calendar.today, {}
    for each in periods_in(said.folded, said.calendar):
        words, period = said.text[each.start : each.end], nearest(each, today)
        if each.length:
            found[f"{words} from today"] = shifted(today, *each.length)
        elif period.start and period.start == period.end:
            found[words] = period.start
        elif period.end and not period.start and _is_a_deadline(words, said):
            found[words] = period.end
        elif period.end and has_word(said, "end"):
            found[f"end of {words}"] = period.end
        elif period.start and has_word(said, "start"):
            found[f"start of {words}"] = period.start
    return found


def _is_a_deadline(words: str, said: Said) -> bool:
    """ "By Friday" is the day of a new task, and a condition on old ones."""
    cues = wordings("changes", "latest")
    is_new = sentences_of(said.text) or (is_about_tasks(said) and said.doing("create", "each"))
    return bool(is_new) and (words.lower().startswith(cues) or words.endswith(cues))


def is_about_mail(word: str) -> bool:
    """ "Send the quote by Friday" may be a task. "Email" cannot."""
    return word.lower() in wordings("changes", "mail")


def is_due(field: Field) -> bool:
    return is_about(field, "due")


def is_for_things_to_do(dataset: Dataset) -> bool:
    return is_about(dataset, "task")


def is_free_text(field: Field, dataset: Dataset) -> bool:
    return field.role == "text" or is_subject(field) or (field.role == "name" and is_for_things_to_do(dataset))


def is_a_log(dataset: Dataset) -> bool:
    return is_about(dataset, "visit")


def is_work(dataset: Dataset) -> bool:
    """It belongs to whoever adds it, unless they say otherwise."""
    return is_for_things_to_do(dataset) or is_a_log(dataset)


def holds_people(field: Field, dataset: Dataset) -> bool:
    return field.name == dataset.owner_field or is_about(field, "owner") or is_about(field, "manager")


def may_ask_for_mail(said: Said) -> bool:
    """In notes, "send the quote" is something to do later."""
    if sentences_of(said.text):
        return has_word(Said(own_words(said.text), said.dictionary, said.calendar), "mail")
    return bool(said.doing("send")) or has_word(said, "tell")


def is_subject(field: Field) -> bool:
    return is_about(field, "subject")


def names_records(said: Said, table: str) -> bool:
    """Tasks go by many names, whatever their dataset is called."""
    if any(own == table and each.meaning("records") for own, each in said.terms):
        return True
    return is_for_things_to_do(said.dictionary.dataset(table)) and is_about_tasks(said)


def is_about_tasks(said: Said) -> bool:
    return any(said.has(each) if each.isascii() else each in said.folded for each in wordings("fields", "task"))
