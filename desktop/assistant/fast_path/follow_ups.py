"""A follow-up changes the last call: "and in the East?", "by month", "the second one"."""

from dataclasses import dataclass

from connectors import Filter, Period
from desktop.assistant.arguments.calls import Arguments, ChangeCall, FindCall, QueryCall
from desktop.assistant.arguments.conditions import filter_atoms
from desktop.assistant.arguments.slot import Atom
from desktop.assistant.fast_path.phrase import Phrase
from desktop.assistant.fast_path.questions import Question
from desktop.assistant.mentions.mention import Mention
from desktop.language.calendar import moved, previous

PLACES = {"first": 0, "second": 1, "third": 2, "final": -1}


@dataclass(frozen=True)
class Earlier:
    """The conversation's last result."""

    call: Arguments | None = None
    # For each group or record that was shown, in order: the conditions that pick it.
    shown: tuple[tuple[Filter, ...], ...] = ()
    answer: str = ""
    # The last result was a model's own calculation, which only a model can build on.
    by_statement: bool = False

    def about(self, name: str) -> bool:
        return getattr(self.call, "dataset", None) == name

    def referred_to(self, phrase: Phrase) -> tuple[Filter, ...]:
        """The conditions that "them", "it" or "the second one" stand for."""
        if not isinstance(self.call, QueryCall | FindCall | ChangeCall) or not self.about(phrase.result.dataset):
            return ()
        for mention in phrase.doing(*PLACES):
            place = next(PLACES[job] for job in PLACES if mention.has_role(job))
            if -len(self.shown) <= place < len(self.shown):
                phrase.claim(
                    [atom for item in self.shown[place] for atom in filter_atoms(item)], mention, origin="found"
                )
                mention.jobs |= {"that"}
                return self._with(self.shown[place])
        return self._with(self.shown[0]) if len(self.shown) == 1 else self.call.filters

    def _with(self, picked: tuple[Filter, ...]) -> tuple[Filter, ...]:
        fields = {item.field for item in picked}
        return (*(item for item in getattr(self.call, "filters", ()) if item.field not in fields), *picked)


def continues(phrase: Phrase, earlier: Earlier) -> bool:
    """It opens like a follow-up, points back, or is too little to stand alone."""
    if not isinstance(earlier.call, QueryCall | FindCall) or not earlier.about(phrase.result.dataset):
        return False
    words = [each for each in phrase.mentions if each.kind not in ("pause", "stop")]
    points_back = any(
        each.has_role("that", *PLACES) and not _is_relative(phrase, words, place) for place, each in enumerate(words)
    )
    opens = any(each.has_role("again") for each in words[:2] + words[-1:]) or any(
        each.has_tag("same") for each in words
    )
    has_head = any(
        phrase.measure(each) or each.meaning("metric", "records") or each.has_role("count", "list") for each in words
    )
    return bool(words) and (opens or points_back or not has_head)


def _is_relative(phrase: Phrase, words: list[Mention], place: int) -> bool:
    return words[place].has_tag("origin") and place > 0 and phrase.is_thing(words[place - 1])


def follow_up(phrase: Phrase, earlier: Earlier) -> Arguments:
    old = earlier.call
    assert isinstance(old, QueryCall | FindCall)
    points = phrase.says(*PLACES) or (
        len(earlier.shown) == 1 and (phrase.says("that") or any(each.has_tag("there") for each in phrase.mentions))
    )
    kept = earlier.referred_to(phrase) if points else old.filters
    picked = {item.field for item in kept if item not in old.filters}
    kept = _widened(phrase, kept)
    wants_records = phrase.says("list") or (
        any(each.has_tag("several") and each.has_role("filler") for each in phrase.mentions) and phrase.says("which")
    )
    stepped = _a_step_back(phrase, old.period)
    new = Question(phrase, partial=True, period=old.period).call()
    new = new.but(period=stepped) if stepped else new
    assert isinstance(new, QueryCall | FindCall)
    changed = {item.field for item in new.filters if item.op == "is" or any(other.op == item.op for other in kept)}
    filters = (*(item for item in kept if item.field not in changed), *new.filters)
    dated = {
        "period": None if phrase.says("all_dates") else new.period or old.period,
        "date_field": new.date_field or old.date_field,
    }
    if phrase.says("all_dates"):
        phrase.claim([Atom("widened")], *phrase.doing("all_dates"), origin="default")
    if isinstance(new, FindCall) or wants_records:
        return (new if isinstance(new, FindCall) else FindCall(dataset=old.dataset)).but(filters=filters, **dated)
    if isinstance(old, FindCall):
        return _after_a_list(phrase, old, new).but(filters=filters, **dated)
    return _merged(phrase, old, new, picked).but(
        filters=tuple(
            item
            for item in filters
            if item in new.filters or item.op != "is" or all(item.field != group.field for group in new.group_by)
        ),
        **dated,
    )


def _after_a_list(phrase: Phrase, old: FindCall, new: QueryCall) -> QueryCall | FindCall:
    if new.measures:
        return new
    fields = tuple(group.field for group in new.group_by)
    for group in new.group_by:
        phrase.result.claims[Atom("field", group.field)] = phrase.result.claims.pop(Atom("group", group))
    return old.but(fields=fields or old.fields)


def _widened(phrase: Phrase, kept: tuple[Filter, ...]) -> tuple[Filter, ...]:
    """ "The other regions" turns a condition round, and "all regions" lifts it."""
    for cue in phrase.doing("rest"):
        named = phrase.after(cue)
        for item in (item for item in kept if item.op == "is" and phrase.names(named, item.field)):
            kept = tuple(each.but(op="is_not") if each is item else each for each in kept)
            phrase.claim(filter_atoms(item.but(op="is_not")), cue, named)
    for mention in phrase:
        quantifier = phrase.before(mention, "")
        if quantifier and quantifier.has_tag("quantifier") and mention.meaning("field"):
            kept = tuple(item for item in kept if not phrase.names(mention, item.field))
            phrase.claim([Atom("widened")], mention, origin="default")
    return kept


def _a_step_back(phrase: Phrase, period: str | None) -> str | None:
    """ "And the year before?" moves the period. It asks for no comparison."""
    cue = next(iter(phrase.doing("year_before", "period_before", "year_after")), None)
    if cue is None or period is None or phrase.says("compare", "growth", "difference") or cue.has_tag("implies_growth"):
        return None
    current = Period.from_iso(period)
    earlier = (
        previous(current)
        if cue.has_role("period_before")
        else moved(current, 1 if cue.has_role("year_after") else -1, "year")
    )
    phrase.claim([Atom("period", earlier.iso)], cue)
    return earlier.iso


def _merged(phrase: Phrase, old: QueryCall, new: QueryCall, picked: set[str]) -> QueryCall:
    narrowed = picked | {item.field for item in new.filters if item.op == "is" and len(item.values) == 1}
    groups = new.group_by or tuple(group for group in old.group_by if group.field not in narrowed)
    same_groups = groups == old.group_by
    call = old.but(measures=new.measures or old.measures, group_by=groups)
    if not same_groups:
        ranked = bool(groups) and not phrase.says("by", "each") and not any(group.grain for group in groups)
        keeps_show = old.show in ("growth", "change", "attainment") or (old.show == "share" and bool(groups))
        call = call.but(
            having=None,
            limit_within=False,
            order=old.order if ranked else None,
            limit=old.limit if ranked else None,
            show=old.show if keeps_show else "value",
        )
    if new.order:
        call = call.but(order=new.order, limit=new.limit, limit_within=new.limit_within)
    elif groups:
        call = _reranked(phrase, call)
    if new.compare_with:
        call = call.but(compare_with=new.compare_with, show=new.show)
    elif new.show != "value" or new.having:
        call = call.but(show=new.show, having=new.having or call.having)
    elif (cues := phrase.doing("share")) and groups:
        phrase.claim([Atom("show", "share")], *cues)
        call = call.but(show="share")
    return call


def _reranked(phrase: Phrase, call: QueryCall) -> QueryCall:
    """ "Just the top 3" and "and the worst?" rank the groups that are already there."""
    cues = phrase.doing("highest", "lowest", "rank")
    number = next((each for each in phrase if each.kind == "number" and each.number), None)
    if not cues and not (number and call.limit and call.order):
        return call
    order = call.order if not cues else "lowest" if cues[0].has_role("lowest") else "highest"
    limit = (
        max(1, min(int(number.number.value), 10_000))
        if number and number.number
        else None
        if cues[0].has_role("rank")
        else 1
        if phrase.says("which")
        else call.limit or 1
    )
    phrase.claim([Atom("order", order), *([Atom("limit", limit)] if limit else [])], *cues, number)
    return call.but(order=order, limit=limit)
