"""A request with several parts: "sales in the West and profit in the East"."""

from connectors import tr
from desktop.assistant.arguments.calls import QueryCall
from desktop.assistant.arguments.conditions import filter_atoms
from desktop.assistant.arguments.slot import Atom
from desktop.assistant.arguments.understanding import Claim, Understanding
from desktop.assistant.fast_path.intent import VERBS
from desktop.assistant.fast_path.phrase import Phrase
from desktop.assistant.mentions.mention import Mention


def clauses(phrase: Phrase) -> list[str]:
    """Cuts where both sides ask for something and name what about. "Sales and profit in the West" is one part."""
    text, cuts, start = phrase.request.text, [], 0
    if (
        phrase.says("ratio", "growth", "difference", "if")
        or phrase.says("compare")
        or phrase.result.open >= {"recipient"}
    ):
        return [text]
    joints = [each for each in phrase.mentions if each.has_role("and") or each.kind == "stop"]
    for joint in joints:
        left = [each for each in phrase.mentions if start <= each.start < joint.start]
        right = [each for each in phrase.mentions if each.start >= joint.end]
        opening = next(
            (
                each
                for each in right
                if not (
                    each.kind == "word"
                    and each.has_role("filler", "and", "which", "me", "ours", "sum", "average", "how_much")
                )
                and each.kind != "pause"
            ),
            None,
        )
        if _stands_alone(phrase, left) and opening and _is_head(phrase, opening) and not _is_threshold(phrase, opening):
            is_change = opening.has_role(*VERBS)
            if not is_change or (phrase.names_a_record(left) and phrase.names_a_record(right)):
                cuts.append((start, joint.start))
                start = joint.end
    return [text[first:last].strip(" ,") for first, last in (*cuts, (start, len(text)))]


def _is_head(phrase: Phrase, mention: Mention) -> bool:
    return bool(phrase.measure(mention) or mention.meaning("metric") or mention.has_role("count", *VERBS))


def _is_threshold(phrase: Phrase, mention: Mention) -> bool:
    following = phrase.after(mention)
    return following.has_role("above", "below", "at_least", "at_most", "between", "to") or following.kind == "number"


def _stands_alone(phrase: Phrase, mentions: list[Mention]) -> bool:
    head = next((each for each in mentions if _is_head(phrase, each)), None)
    return head is not None and any(
        each.start > head.start and (each.meaning("value") or each.kind == "period" or each.has_role("by", "each"))
        for each in mentions
    )


def shared_among(parts: list[Understanding], request: str) -> Understanding:
    """One understanding of all the parts. A period or a condition that only one names may be meant for all."""
    whole = Understanding(
        request,
        dataset=parts[0].dataset,
        intent="change" if any(part.intent == "change" for part in parts) else parts[0].intent,
    )
    for part in parts:
        whole.calls += part.calls
        whole.claims |= part.claims
        whole.unused += part.unused
        whole.unclear += part.unclear
    queries = [call for call in whole.calls if isinstance(call, QueryCall)]
    periods = {call.period for call in queries if call.period}
    shared = Claim("guessed", hint=tr("I took this to hold for every part of the request."))
    for place, call in enumerate(whole.calls):
        if not isinstance(call, QueryCall):
            continue
        if (
            len(periods) == 1
            and call.period is None
            and call.dataset == next(each.dataset for each in queries if each.period)
        ):
            call = call.but(period=next(iter(periods)))
            whole.claims[Atom("period", call.period)] = shared
        if not call.filters and not call.group_by and queries[0].filters and call.dataset == queries[0].dataset:
            call = call.but(filters=queries[0].filters)
            whole.claims |= {atom: shared for item in call.filters for atom in filter_atoms(item)}
        whole.calls[place] = call
    return whole
