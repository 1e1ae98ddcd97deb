"""Reads what a figure is set against: another period, a whole, or a target."""

from itertools import pairwise
from typing import Any

from connectors import Filter, Group, Measure, Period, tr
from desktop.assistant.arguments.figures import measure_atoms
from desktop.assistant.arguments.slot import Atom
from desktop.assistant.fast_path.conditions import ReadCondition
from desktop.assistant.fast_path.dates import Dates, doubt_about, period_of
from desktop.assistant.fast_path.phrase import Phrase
from desktop.assistant.fast_path.shape import ShapeReader
from desktop.assistant.mentions.mention import Mention
from desktop.language.calendar import DAY, around, grain_of, previous
from desktop.language.concepts import field_about
from desktop.language.tokens import is_chinese


def read_periods(phrase: Phrase, dates: Dates, shape: ShapeReader, earlier_period: str | None = None) -> dict[str, Any]:
    """The call's period and, if two are set against each other, its comparison."""
    cues = phrase.doing("growth", "difference")
    relative = [
        each
        for each in phrase.doing("year_before", "period_before")
        if len(dates.periods) > 1 or each not in dates.periods
    ]
    mentions = [each for each in dates.periods if each not in relative]
    comparing = phrase.doing("compare") + [each for each in phrase.doing("above") if each.has_tag("over")]
    periods = [(period_of(each), each) for each in mentions]
    if (
        len(mentions) == 1
        and cues
        and mentions[0].period
        and mentions[0].period.ends
        and not relative
        and not _by_time(shape)
    ):
        periods = [(end, mentions[0]) for end in mentions[0].period.ends]
    periods = list({period: (period, mention) for period, mention in periods}.values())
    if len(periods) == 2 and (cues or comparing or phrase.says("or")):
        (earlier, first), (later, second) = sorted(
            periods, key=lambda pair: pair[0].start or pair[0].end or phrase.request.calendar.today
        )
        phrase.claim([Atom("period", later.iso)], second, hint=doubt_about(second))
        phrase.claim(
            [Atom("period", earlier.iso)], first, *comparing, *relative, *phrase.doing("or"), hint=doubt_about(first)
        )
        return {"period": later.iso, "compare_with": earlier.iso} | _shown_as(phrase, cues)
    if len(periods) == 1 and earlier_period not in (None, periods[0][0].iso) and comparing and not relative:
        [(named, mention)] = periods
        # "Compared with 2021?" keeps the last answer's period, and names the other.
        phrase.claim([Atom("period", named.iso)], mention, *comparing)
        return {"period": earlier_period, "compare_with": named.iso} | _shown_as(phrase, cues)
    arguments = _one_period(phrase, periods, shape) or ({"period": earlier_period} if earlier_period else {})
    return _set_against(phrase, shape, arguments, cues, relative, comparing)


def _set_against(
    phrase: Phrase,
    shape: ShapeReader,
    arguments: dict[str, Any],
    cues: list[Mention],
    relative: list[Mention],
    comparing: list[Mention],
) -> dict[str, Any]:
    """One period, with the earlier one that it is compared with if the request speaks of that."""
    if relative:
        against = "year_before" if relative[0].has_role("year_before") else "period_before"
        phrase.claim([Atom("period", against)], *relative, *comparing)
        cues = cues or [each for each in relative if each.has_tag("implies_growth")]
        arguments |= {"compare_with": against} | _shown_as(phrase, cues)
    elif (growing := [each for each in cues if each.has_role("growth")]) and phrase.dataset.date_field:
        arguments |= _usual_comparison(phrase, arguments.get("period"), shape) | _shown_as(phrase, growing)
    if arguments.get("compare_with") and "period" not in arguments and not _by_time(shape):
        arguments["period"] = latest_whole(phrase).iso
        phrase.claim(
            [Atom("period", arguments["period"])], hint=tr("A comparison needs a period, and the request names none.")
        )
    return arguments


def _by_time(shape: ShapeReader) -> bool:
    return any(group.grain for group in shape.groups)


def _one_period(phrase: Phrase, periods: list[tuple[Period, Mention]], shape: ShapeReader) -> dict[str, Any]:
    if not periods:
        return {}
    period, mention = periods[0]
    ordered = sorted((each for each, _ in periods), key=lambda each: each.start or phrase.request.calendar.today)
    grains = {grain_of(each) for each in ordered}
    adjoining = all(a.end and b.start == a.end + DAY for a, b in pairwise(ordered))
    mentions = [each for _, each in periods]
    if len(periods) > 1 and adjoining and len(grains) == 1 and (grain := grains.pop()):
        period = Period(start=ordered[0].start, end=ordered[-1].end)
        phrase.claim([Atom("period", period.iso)], *mentions, *phrase.doing("or", "compare"))
        if not shape.groups and not phrase.says("sum"):
            shape.add_time(grain, *mentions)
            if not phrase.says("each", "compare"):
                phrase.claim([Atom("show", "total_and_parts")])
                return {"period": period.iso, "show": "total_and_parts"}
    else:
        others = tr("The request names more than one period.") if len(periods) > 1 else ""
        if mention.period and mention.period.upcoming and any(group.grain == "year" for group in shape.groups):
            others = tr("I can read this for one year, not for each.")
        phrase.claim([Atom("period", period.iso)], mention, hint=others or doubt_about(mention))
    return {"period": period.iso}


def _shown_as(phrase: Phrase, cues: list[Mention]) -> dict[str, Any]:
    percent = phrase.doing("in_percent", "share")
    if not cues and not percent:
        return {}
    amount = (phrase.says("difference") or any(each.has_tag("money") for each in phrase.mentions)) and not percent
    show = "change" if amount else "growth"
    phrase.claim([Atom("show", show)], *cues, *percent)
    return {"show": show}


def _usual_comparison(phrase: Phrase, period: str | None, shape: ShapeReader) -> dict[str, Any]:
    """Growth with nothing to compare with: a series against its previous step, else against a year before."""
    whole_year = period is None or grain_of(Period.from_iso(period)) == "year"
    against = "period_before" if _by_time(shape) else "year_before"
    hint = "" if whole_year or _by_time(shape) else tr("The request does not say what to compare with.")
    phrase.claim([Atom("period", against)], origin="guessed" if hint else "default", hint=hint)
    return {"compare_with": against}


def latest_whole(phrase: Phrase) -> Period:
    """The last calendar year that the data covers to its end."""
    dated, today = phrase.dataset.find(phrase.dataset.date_field), phrase.request.calendar.today
    last = min(dated.last or today, today) if dated else today
    year = around(last, "year")
    return year if (last.month, last.day) >= (12, 28) and last.year < today.year else previous(year)


def read_share(
    phrase: Phrase, measures: list[Measure], conditions: list[ReadCondition], shape: ShapeReader
) -> dict[str, Any]:
    """A breakdown's shares, or the share of the rows that meet a condition."""
    cues = phrase.doing("share", "in_percent")
    if not cues or not measures or measures[0].per:
        phrase.use(*(cues if measures and measures[0].per else []))
        return {}
    grouped = [group for group in shape.groups if not group.grain]
    if not conditions or (
        grouped
        and (
            is_chinese(cues[0].text)
            or not _names_a_part(
                phrase, cues[0], [each for each in conditions if Group(field=each.filter.field) not in grouped]
            )
        )
    ):
        if not shape.groups:
            return {}
        narrowed = any(each.filter.field == group.field for each in conditions for group in grouped)
        phrase.claim(
            [Atom("show", "share")], *cues, hint=tr("The shares are of these groups' own total.") if narrowed else ""
        )
        return {"show": "share"}
    parts, sure = _parts(phrase, cues[0], conditions)
    for part in parts:
        conditions.remove(part)
    whole = measures[0]
    measures[0] = whole.but(only=tuple(part.filter for part in parts), per=whole)
    said = phrase.result.claims.pop(Atom("measure", whole))
    others = {name for usual in phrase.dataset.usual_filters for name in usual.unless}
    sure = sure and not any(
        part.filter.field in others
        for part in parts
        if all(each.filter.field != usual.filter.field for each in conditions for usual in phrase.dataset.usual_filters)
    )
    hint = said.hint if sure else tr("Check which conditions make the part, and which the whole.")
    phrase.claim(measure_atoms(measures[0])[:1], *cues, hint=hint)
    return {}


def _names_a_part(phrase: Phrase, cue: Mention, conditions: list[ReadCondition]) -> bool:
    """ "West's share of sales by year" has a part; "share of furniture sales by region" only narrows the whole."""
    return any(
        condition not in _of_the_whole(phrase, cue, conditions) and not _follows_a_group(phrase, condition)
        for condition in conditions
    )


def _follows_a_group(phrase: Phrase, condition: ReadCondition) -> bool:
    before = phrase.before(min(condition.mentions, key=lambda each: each.start, default=None), "filler")
    return before.has_role("place") and not before.has_tag("origin")


def _of_the_whole(phrase: Phrase, cue: Mention, conditions: list[ReadCondition]) -> list[ReadCondition]:
    """The conditions in the words straight after "share of", up to the verb."""
    whole = []
    for mention in phrase.mentions[phrase.mentions.index(cue) + 1 :]:
        verb = mention.has_role("filler") and not mention.has_tag("article", "quantifier")
        if verb or mention.kind in ("pause", "stop") or mention.has_tag("origin"):
            break
        whole += [condition for condition in conditions if mention in condition.mentions and condition not in whole]
    return whole


def _parts(phrase: Phrase, cue: Mention, conditions: list[ReadCondition]) -> tuple[list[ReadCondition], bool]:
    if len(conditions) == 1:
        return list(conditions), True
    whole = _of_the_whole(phrase, cue, conditions)
    parts = [condition for condition in conditions if condition not in whole]
    if whole and len(parts) == 1:
        return parts, True
    # "In the West, what share…" and "在华东，家具的占比" set the scene first.
    scene = [
        each
        for each in parts
        if _follows_a_group(phrase, each)
        or any(m.kind == "pause" and each.start < m.start < cue.start for m in phrase.mentions)
    ]
    rest = [each for each in parts if each not in scene]
    return (rest, True) if len(rest) == 1 else ((rest or parts or conditions)[-1:], False)


def read_target(phrase: Phrase, measures: list[Measure]) -> dict[str, Any]:
    dataset, cues = phrase.dataset, phrase.doing("target")
    own = field_about(dataset, "target", "measure")
    if not cues:
        return {}
    targeted = next(
        (field for field in dataset.own_fields if field.target and (not measures or measures[0].field == field.name)),
        None,
    )
    others = phrase.doing("compare", "share", "in_percent", "reach")
    if not others and all(cue.has_tag("bare_target") for cue in cues) and not phrase.says("and"):
        return {}  # It asks for the target itself.
    if targeted:
        measures[:] = [Measure(field=targeted.name)]
        phrase.claim([Atom("measure", measures[0]), Atom("show", "attainment")], *cues, *others)
        return {"show": "attainment"}
    if own and dataset.main_measure not in (None, own.name):
        actual = next((each.field for each in measures if each.field != own.name), dataset.main_measure)
        for measure in measures:
            phrase.result.claims.pop(Atom("measure", measure), None)
        measures[:] = [Measure(field=actual, per=Measure(field=own.name))]
        phrase.claim([Atom("measure", measures[0])], *cues, *others)
    return {}


def read_listed_values(phrase: Phrase, conditions: list[ReadCondition], shape: ShapeReader) -> dict[str, Any]:
    """ "West vs East" wants a figure for each; "West and East" gets their total and each."""
    listed = [
        each
        for each in conditions
        if each.filter.op == "is" and sum(bool(m.meaning("value")) for m in each.mentions) > 1
    ]
    if not listed:
        return {}
    item: Filter = listed[0].filter
    group, mentions = Group(field=item.field), listed[0].mentions
    inside = phrase.between(mentions[0], mentions[-1]) if mentions[0].start < mentions[-1].start else []
    ranked = phrase.doing("highest", "lowest", "more")
    apart = phrase.says("compare", "each", "difference") or (phrase.says("which", "who") and ranked)
    if group in shape.groups or (
        not apart and (shape.groups or not any(each.has_role("and") for each in inside) or phrase.says("sum"))
    ):
        return {}
    shape.groups[group] = mentions[0]
    phrase.claim([Atom("group", group)], *phrase.doing("compare", "each"), *(ranked if apart else []))
    if apart and ranked:
        shape.order = "lowest" if ranked[0].has_role("lowest") else "highest"
        phrase.claim([Atom("order", shape.order)])
    if (
        len(item.values) == 2
        and len(shape.groups) == 1
        and (gap := phrase.doing("difference"))
        and not any(each.kind == "period" and len(phrase.request.periods) > 1 for each in phrase.mentions)
    ):
        phrase.use(*phrase.doing("between"))
        return _shown_as(phrase, gap)
    if apart:
        return {}
    phrase.claim([Atom("show", "total_and_parts")])
    return {"show": "total_and_parts"}
