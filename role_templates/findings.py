"""What stands out in the evidence, as numbers. Nothing here guesses at a cause."""

from dataclasses import dataclass
from statistics import median

from role_templates.frozen import Breakdown, Frozen, Slice, Total

# A modified z-score beyond this is an outlier (Iglewicz and Hoaglin).
FAR = 3.5
ENOUGH_FOR_OUTLIERS = 6


@dataclass(frozen=True)
class Contribution:
    """Some groups, and the share of a whole that they account for."""

    slices: tuple[Slice, ...]
    share: float


def movers(breakdown: Breakdown, direction: int = 0) -> list[Slice]:
    """The biggest changes first: up for 1, down for -1, or either."""
    moved = [each for each in breakdown.slices if each.change and each.change * direction >= 0]
    return sorted(moved, key=lambda each: -abs(each.change or 0))


def contribution(total: Total, breakdown: Breakdown) -> Contribution | None:
    """The one or two groups that did most of the change. Their share passes 1 where others went the other way."""
    if not total.adds_up or not total.change or breakdown.groups < 2:
        return None
    leaders = movers(breakdown, 1 if total.change > 0 else -1)
    if not leaders:
        return None
    alone = breakdown.groups < 3 or (leaders[0].change or 0) / sum(each.change or 0 for each in leaders) >= 0.75
    leaders = leaders[: 1 if alone else 2]
    return Contribution(tuple(leaders), sum(each.change or 0 for each in leaders) / total.change)


def most_telling(frozen: Frozen) -> Breakdown | None:
    """The breakdown that was asked for, or else the one whose leaders did most of the change for their size."""

    def surprise(breakdown: Breakdown) -> float:
        part, whole = contribution(frozen.total, breakdown), sum(abs(each.before or 0) for each in breakdown.slices)
        if part is None or not whole:
            return -1
        return min(part.share, 1) - sum(abs(each.before or 0) for each in part.slices) / whole

    moved = [each for each in frozen.breakdowns if each.groups > 1 and movers(each)]
    return max(moved, key=lambda each: (each.asked, not each.customers, each.asked or surprise(each)), default=None)


def share(total: Total, value: float | None) -> float | None:
    """Shares mean nothing where the parts do not add up to a positive whole."""
    return value / total.now if total.adds_up and total.now and total.now > 0 and value is not None else None


def concentration(total: Total, breakdown: Breakdown) -> Contribution | None:
    """The fewest groups that make half of the total, if they are at most a third of all. Losses rule it out."""
    values = sorted((each for each in breakdown.slices if each.now), key=lambda each: -(each.now or 0))
    if not values or (values[-1].now or 0) < 0 or share(total, 1) is None:
        return None
    held = 0.0
    for count, each in enumerate(values[: breakdown.groups // 3], 1):
        held += share(total, each.now) or 0
        if held >= 0.5:
            return Contribution(tuple(values[:count]), held)
    return None


def outlier(breakdown: Breakdown) -> tuple[Slice, float] | None:
    """The group furthest from the median, if it is far, with that median. Part of a month is not a low month."""
    values = [(each, each.now) for each in breakdown.slices if each.now is not None and not each.partial]
    if len(values) < ENOUGH_FOR_OUTLIERS or len(breakdown.slices) < breakdown.groups:
        return None
    middle = median(value for _, value in values)
    spread = median(abs(value - middle) for _, value in values)
    furthest, value = max(values, key=lambda pair: abs(pair[1] - middle))
    far = 0.6745 * abs(value - middle) > FAR * spread and abs(value - middle) > 0.25 * abs(middle)
    return (furthest, middle) if far else None


def losses(breakdown: Breakdown) -> list[Slice]:
    return sorted((each for each in breakdown.slices if (each.now or 0) < 0), key=lambda each: each.now or 0)


def behind_target(breakdown: Breakdown) -> list[Slice]:
    return sorted((each for each in breakdown.slices if each.target and each.gap > 0), key=lambda each: -each.gap)
