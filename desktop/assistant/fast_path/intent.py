"""Whether a request asks for a change, asks about one, or rules one out."""

from desktop.assistant.fast_path.phrase import GLUE, Phrase
from desktop.assistant.mentions.mention import Mention

VERBS = ("update", "assign", "take_over", "delete", "create")


def change_verbs(phrase: Phrase) -> list[Mention]:
    verbs = [
        each
        for each in phrase.mentions
        if each.has_role(*VERBS) and each.kind == "word" and _is_a_command(phrase, each)
    ]
    negated = [verb for verb in verbs if _is_negated(phrase, verb)]
    wanted = [verb for verb in verbs if verb not in negated and not _is_in_a_question(phrase, verb)]
    if negated and not any(
        each.kind in ("pause", "stop") or each.has_tag("turn")
        for verb in wanted
        for each in phrase.between(negated[-1], verb)
    ):
        phrase.result.intent, phrase.result.leaves_alone = "read", True
        return []
    # "Don't delete it, just mark it lost" asks for the second.
    phrase.use(*negated, *(each for each in phrase.mentions if negated and each.has_tag("forbids")))
    return wanted


def is_question(phrase: Phrase) -> bool:
    return any(_is_in_a_question(phrase, each) for each in phrase.mentions if each.kind == "term")


def states_a_new_value(phrase: Phrase) -> bool:
    """ "Riley Brown: won". It has no verb and asks nothing, yet names a record and a value for it."""
    values = [each for each in phrase.mentions if each.meaning("value") and not phrase.names_a_record([each])]
    asks = phrase.request.folded.rstrip().endswith(("?", "吗", "呢")) or phrase.says("list", "changed", "not")
    figures = phrase.says("count", "sum", "how_much") or any(phrase.field(each, "measure") for each in phrase.mentions)
    return (
        phrase.names_a_record() and len(values) == 1 and "update" in phrase.dataset.operations and not (asks or figures)
    )


def _is_a_command(phrase: Phrase, verb: Mention) -> bool:
    """ "The change in sales", "new customers by month" and "how much did we make" have no verb of change."""
    before, after = phrase.before(verb, ""), phrase.after(verb, "")
    if verb.has_role("create") and verb.has_tag("needs_a_target"):
        introduces = any(
            each.is_colon or each.has_role("named") or (each.kind == "unknown" and each.proper)
            for each in phrase.mentions
        )
        return introduces and not phrase.before(verb) and not _asks_a_figure(phrase)
    if before.has_tag("subject") and verb.has_tag("light_verb") and _asks_a_figure(phrase):
        return False
    if before and (before.has_tag("makes_a_noun") or (before.kind == "term" and verb.has_role("growth"))):
        return False
    if after.has_tag("follows_a_noun") and verb.has_role("growth", "create"):
        return False
    has_target = any(each.has_role("to") and each.start >= verb.start for each in phrase.sentence(verb))
    if (
        _asks_a_figure(phrase)
        and not (has_target or (not before and phrase.names_a_record()))
        and (verb.has_role("growth") or not verb.has_role("delete"))
    ):
        return False
    names_something = (
        has_target or phrase.names_a_record() or phrase.says("that") or verb.has_role("assign", "take_over")
    )
    return names_something or not verb.has_tag("needs_a_target")


def _asks_a_figure(phrase: Phrase) -> bool:
    return phrase.says(
        "count", "how_much", "average", "share", "highest", "lowest", "by", "sum", "trend", "year_before"
    )


def _is_negated(phrase: Phrase, verb: Mention) -> bool:
    before = phrase.before(verb, *GLUE, "to")
    if before.has_role("not") and not before.used:
        return True
    for mention in reversed([each for each in phrase.sentence(verb) if each.start < verb.start]):
        if mention.kind == "pause" or mention.has_tag("turn"):
            return False
        if mention.has_tag("forbids"):
            return True
    return False


def _is_in_a_question(phrase: Phrase, mention: Mention) -> bool:
    sentence = phrase.sentence(mention)
    first = next((each for each in sentence if not each.has_tag("greeting") and each.kind != "pause"), mention)
    opens = first.has_role("asks", "which", "who", "count", "how_much") or first.has_tag("auxiliary")
    # "Can A-1024 be refunded?" asks; "can you refund it?" requests.
    subject = phrase.after(first, "")
    opens = opens or (first.has_tag("able") and (subject.kind == "term" or subject.has_tag("article")))
    wonders = any(each.has_role("asks") and each.has_tag("whether") for each in sentence)
    checks = any(each.has_tag("wonders") and phrase.after(each).has_tag("whether") for each in sentence)
    return opens or wonders or checks
