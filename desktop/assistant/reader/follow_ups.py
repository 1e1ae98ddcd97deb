"""A follow-up changes the last call: "and in the East?", "by month", "the second one"."""

from dataclasses import dataclass

from connectors import Filter
from desktop.assistant.calls import Arguments, ChangeCall, FindCall, QueryCall
from desktop.assistant.reader.mentions import Mention
from desktop.assistant.reader.phrase import Phrase
from desktop.assistant.reader.questions import Question
from desktop.assistant.slots.conditions import filter_atoms

PLACES = {"first": 0, "second": 1, "third": 2, "final": -1}


@dataclass(frozen=True)
class Earlier:
    """The conversation's last result."""

    call: Arguments | None = None
    # For each group or record that was shown, in order: the conditions that pick it.
    shown: tuple[tuple[Filter, ...], ...] = ()
    answer: str = ""

    def about(self, name: str) -> bool:
        return getattr(self.call, "dataset", None) == name

    def referred_to(self, phrase: Phrase) -> tuple[Filter, ...]:
        """The conditions that "them", "it" or "the second one" stand for."""
        if not isinstance(self.call, QueryCall | FindCall | ChangeCall) or not self.about(phrase.result.dataset):
            return ()
        for mention in phrase.doing(*PLACES):
            place = next(PLACES[job] for job in PLACES if mention.does(job))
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
        each.does("that", *PLACES) and each.text.lower() not in ("this",) and not _is_relative(phrase, words, place)
        for place, each in enumerate(words)
    )
    opens = any(each.does("again") for each in words[:2] + words[-1:]) or any(
        each.text.lower() in ("same", "instead") for each in words
    )
    has_head = any(
        phrase.field(each, "measure", sure=True) or each.meaning("metric", "records") or each.does("count", "list")
        for each in words
    )
    return bool(words) and (opens or points_back or not has_head)


def _is_relative(phrase: Phrase, words: list[Mention], place: int) -> bool:
    return words[place].text.lower() == "that" and place > 0 and phrase.is_thing(words[place - 1])


def follow_up(phrase: Phrase, earlier: Earlier) -> Arguments:
    old = earlier.call
    assert isinstance(old, QueryCall | FindCall)
    points = phrase.says(*PLACES) or (
        len(earlier.shown) == 1
        and (phrase.says("that") or any(each.text.lower() == "there" for each in phrase.mentions))
    )
    kept = earlier.referred_to(phrase) if points else old.filters
    picked = {item.field for item in kept if item not in old.filters}
    for mention in phrase:
        quantifier = phrase.before(mention, "")
        if (
            quantifier
            and quantifier.text.lower() in ("any", "all", "所有", "全部", "任何")
            and mention.meaning("field")
        ):
            kept = tuple(item for item in kept if not phrase.names(mention, item.field))
            phrase.claim([("widened",)], mention, origin="default")
    wants_records = phrase.says("list") or (
        any(each.text.lower() in ("which ones", "ones") for each in phrase.mentions) and phrase.says("which")
    )
    new = Question(phrase, partial=True).call()
    assert isinstance(new, QueryCall | FindCall)
    changed = {item.field for item in new.filters if item.op == "is" or any(other.op == item.op for other in kept)}
    filters = (*(item for item in kept if item.field not in changed), *new.filters)
    dated = {
        "period": new.period or (None if phrase.says("all_dates") else old.period),
        "date_field": new.date_field or old.date_field,
    }
    if phrase.says("all_dates"):
        phrase.claim([("widened",)], *phrase.doing("all_dates"), origin="default")
    if (
        isinstance(old, QueryCall)
        and isinstance(new, QueryCall)
        and new.period
        and old.period
        and new.period != old.period
        and phrase.says("compare", "growth")
    ):
        # "Compared with 2021?" keeps the period, and names the other one.
        named = phrase.result.claims[("period", new.period)]
        if not new.compare_with or new.compare_with in ("year_before", "period_before"):
            phrase.result.claims.pop(("period", new.compare_with), None)
            phrase.use(*phrase.doing("compare"))
            if named.words:
                new = new.but(compare_with=new.period)
            else:
                del phrase.result.claims["period", new.period]
                phrase.claim([("period", new.compare_with)])
            dated["period"] = old.period
    if isinstance(new, FindCall) or wants_records:
        return (new if isinstance(new, FindCall) else FindCall(dataset=old.dataset)).but(filters=filters, **dated)
    if isinstance(old, FindCall):
        if new.measures:
            return new.but(filters=filters, **dated)
        fields = tuple(group.field for group in new.group_by)
        for group in new.group_by:
            phrase.result.claims["field", group.field] = phrase.result.claims.pop(("group", group))
        return old.but(filters=filters, fields=fields or old.fields, **dated)
    return _merged(phrase, old, new, picked).but(
        filters=tuple(
            item
            for item in filters
            if item in new.filters or item.op != "is" or all(item.field != group.field for group in new.group_by)
        ),
        **dated,
    )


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
        phrase.claim([("show", "share")], *cues)
        call = call.but(show="share")
    return call


def _reranked(phrase: Phrase, call: QueryCall) -> QueryCall:
    """ "Just the top 3" and "and the worst?" rank the groups that are already there."""
    cues = phrase.doing("highest", "lowest", "rank")
    if not cues:
        return call
    number = next((each for each in phrase if each.kind == "number" and each.number), None)
    order = "lowest" if cues[0].does("lowest") else "highest"
    limit = (
        max(1, min(int(number.number.value), 10_000))
        if number and number.number
        else None
        if cues[0].does("rank")
        else 1
        if phrase.says("which")
        else call.limit or 1
    )
    phrase.claim([("order", order), *([("limit", limit)] if limit else [])], *cues, number)
    return call.but(order=order, limit=limit)
