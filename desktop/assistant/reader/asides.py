"""Tells the request from the talk around it: "Priya is off sick and I have a meeting at noon, so what were…"."""

from desktop.assistant.reader.mentions import Mention
from desktop.assistant.reader.phrase import Phrase

ASKING = ("count", "how_much", "highest", "lowest", "average", "growth", "share", "list", "which_one")
NARROWING = ("not_after", "above", "below", "at_least", "at_most", "between", "by", "each", "if")


def set_asides_apart(phrase: Phrase, verbs: list[Mention]) -> None:
    """Uses up the words of asides. What an aside names in the data is kept, unless the request names its own."""
    clauses = _clauses(phrase)
    heads = [place for place, clause in enumerate(clauses) if _asks(phrase, clause, verbs)]
    if not heads:
        return
    named = bool(verbs) and (phrase.names_a_record() or any(each.proper for each in phrase.mentions))
    asides = [
        clause
        for place, clause in enumerate(clauses)
        if place not in heads and _is_talk(phrase, clause, opens=place < heads[-1], named=named)
    ]
    core = [each for clause in clauses if clause not in asides for each in clause]
    own_fields = {sense.field for each in core for sense in each.meaning("value")}
    refers_back = any(each.does("that") or each.is_("there") for each in core)
    for clause in asides:
        rambles = any(each.kind == "unknown" or each.is_("occasion") for each in clause)
        for mention in clause:
            if mention.meaning("value"):
                repeated = any(sense.field in own_fields for sense in mention.senses) and not verbs
                mention.used = repeated and rambles
                mention.in_passing = rambles and not (refers_back or verbs)
            elif mention.kind == "period":
                mention.used = _dates_something_else(phrase, mention, core, rambles=rambles, changes=bool(verbs))
                mention.in_passing = rambles and not verbs
            elif mention.kind == "unknown":
                cue = phrase.before(mention, "filler")
                mention.used = not (mention.proper and (bool(verbs) or (cue.does("place"))))
            elif mention.kind == "word":
                mention.used = not _negates(phrase, mention)
            elif mention.kind == "term":
                mention.used = rambles and not verbs


def _clauses(phrase: Phrase) -> list[list[Mention]]:
    clauses: list[list[Mention]] = [[]]
    for mention in phrase.mentions:
        if mention.kind in ("pause", "stop") or mention.is_("turn"):
            clauses.append([])
        else:
            clauses[-1].append(mention)
    return [clause for clause in clauses if clause]


def _asks(phrase: Phrase, clause: list[Mention], verbs: list[Mention]) -> bool:
    if verbs:
        return any(verb in clause for verb in verbs)
    figure = any(phrase.measure(each) or each.meaning("metric") for each in clause)
    terms = any(each.kind == "term" for each in clause)
    return figure or (terms and any(each.does(*ASKING, "sold", "which") for each in clause))


def _is_talk(phrase: Phrase, clause: list[Mention], *, opens: bool, named: bool) -> bool:
    """Talk after the request is often a condition, so it must plainly be about something else."""
    has_terms = any(each.kind in ("term", "number") for each in clause)
    if clause[0].does("place") and not any(each.is_("occasion") for each in clause):
        return False
    if any(
        each.does(*NARROWING) and not each.is_("over") and (has_terms or not opens) and not each.does("only")
        for each in clause
    ):
        return False
    if any(each.does("only") for each in clause) and not named:
        return False
    chat = sum(each.is_("chat", "occasion") for each in clause)
    if opens:
        return named or chat >= 2 or (chat == 1 and len(clause) >= 4) or len(clause) >= 7
    return named or any(each.is_("occasion") for each in clause)


def _negates(phrase: Phrase, mention: Mention) -> bool:
    following = phrase.after(mention, over=phrase.is_thing)
    return mention.does("not") and following.kind == "term"


def _dates_something_else(
    phrase: Phrase, mention: Mention, core: list[Mention], *, rambles: bool, changes: bool
) -> bool:
    period, today = mention.period.period if mention.period else None, phrase.request.calendar.today
    following = phrase.after(mention, "")
    if changes:
        return not any(phrase.field(each, "date") for each in phrase.mentions)
    ahead = period is not None and period.start is not None and period.start >= today
    names_an_event = following.kind == "unknown" or following.is_("occasion")
    return ahead or names_an_event or (rambles and any(each.kind == "period" for each in core))
