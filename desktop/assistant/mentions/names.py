"""Joins unknown words into whole phrases, so that no half of one is taken for something that the data has."""

import re

from desktop.assistant.dictionary.index import Fit, Index
from desktop.assistant.mentions.mention import Mention
from desktop.language.tokens import is_chinese


def with_whole_names(mentions: list[Mention], text: str, index: Index) -> list[Mention]:
    joined = mentions[:1]
    for mention in mentions[1:]:
        last = joined[-1]
        gap, whole = text[last.end : mention.start], text[last.start : mention.end]
        code = gap == "-" and _is_a_code(last, mention)
        if _is_a_compound(last, mention, gap, index):
            joined[-1] = Mention("unknown", last.start, mention.end, whole)
        elif gap in ("", " ", "-") and (
            code or _is_one_name(last, mention) or _is_misspelt(last, mention, whole, index)
        ):
            proper = code or any(each.proper or _is_half(each) for each in (last, mention))
            joined[-1] = Mention("unknown", last.start, mention.end, whole, proper=proper)
        else:
            joined.append(mention)
    return joined


def _is_a_compound(first: Mention, second: Mention, gap: str, index: Index) -> bool:
    """ "Sales tax" is not sales, and "customer satisfaction" is not customers."""
    fields = [index.fields[sense.field] for sense in first.meaning("field")]
    modifies = bool(fields) and not first.jobs and (not first.plural or fields[0].role == "measure")
    noun = second.is_strange and not re.search(r"(ed|ing|ly|\d)$", second.text)
    return (
        modifies and noun and gap == ("" if is_chinese(second.text) else " ") and not index.has_value_like(second.text)
    )


def _is_a_code(first: Mention, second: Mention) -> bool:
    """Such as A-9999."""
    strange = first.text.isupper() or "unknown" in (first.kind, second.kind)
    return strange and second.kind in ("number", "unknown", "period")


def _is_one_name(first: Mention, second: Mention) -> bool:
    """Two unknown words, or halves of different names, which together make a name that nobody has."""
    pair = (first, second)
    if not all(each.kind == "unknown" or _is_half(each) for each in pair):
        return False
    same_case = first.text[0].isupper() == second.text[0].isupper()
    return same_case or not any(each.proper or _is_half(each) for each in pair)


def _is_misspelt(first: Mention, second: Mention, whole: str, index: Index) -> bool:
    """ "First clas": an ordinary word and an unknown one that are nearly a value only together."""
    if {first.kind, second.kind} != {"word", "unknown"} or any(
        each.has_role("filler", "place") for each in (first, second)
    ):
        return False
    unknown = first if first.kind == "unknown" else second
    return not index.has_value_like(unknown.text) and index.has_value_like(whole)


def _is_half(mention: Mention) -> bool:
    return bool(mention.meaning("value")) and mention.senses[0].fit == Fit.PART
