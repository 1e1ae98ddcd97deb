"""What a request gives a change to work with: days, lengths of time, and which way a value is to move."""

import re
from datetime import date

from connectors import Period
from desktop.assistant.dictionary.record_kinds import is_for_things_to_do
from desktop.assistant.mentions.notes import own_words, sentences_of
from desktop.assistant.mentions.said import Said
from desktop.language.calendar import shifted
from desktop.language.concepts import wordings
from desktop.language.numerals import Numeral
from desktop.language.periods import NamedPeriod, periods_in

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
    if counts_from_today(length, said):
        return False
    words, after = said.folded[length.start : length.end], said.folded[length.end :].lstrip()
    return (
        (not length.doubtful and not words[:1].isdigit())
        or follows(said, length.start, "during")
        or after.startswith(wordings("changes", "since"))
    )


def counts_from_today(length: NamedPeriod, said: Said) -> bool:
    is_due = follows(said, length.start, "due") and is_about_tasks(said) and bool(said.doing("create", "each"))
    return is_due or said.folded[length.end :].lstrip().startswith(wordings("changes", "hence"))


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


def may_ask_for_mail(said: Said) -> bool:
    """In notes, "send the quote" is something to do later."""
    if sentences_of(said.text):
        return has_word(Said(own_words(said.text), said.dictionary, said.calendar), "mail")
    return bool(said.doing("send")) or has_word(said, "tell")


def names_records(said: Said, table: str) -> bool:
    """Tasks go by many names, whatever their dataset is called."""
    if any(own == table and each.meaning("records") for own, each in said.terms):
        return True
    return is_for_things_to_do(said.dictionary.dataset(table)) and is_about_tasks(said)


def is_about_tasks(said: Said) -> bool:
    return any(said.has(each) if each.isascii() else each in said.folded for each in wordings("fields", "task"))
