"""A report's period and the one that it is compared with. Unlike periods are never compared in silence."""

from dataclasses import dataclass
from datetime import date, timedelta

from connectors import Field, Period
from connectors.base.i18n import current_language
from desktop.language import formatting
from desktop.language.calendar import moved, previous, shifted
from role_templates.wording import say


@dataclass(frozen=True)
class Periods:
    now: Period | None
    before: Period | None = None
    # The days of `now` that the data can hold.
    covered: Period | None = None
    unfinished: bool = False
    # For any report, and for one that does compare.
    alone: tuple[str, ...] = ()
    compared: tuple[str, ...] = ()


def periods_of(period: str | None, compare_with: str | None, dated: Field | None, today: date) -> Periods:
    language, now = current_language(), Period.from_iso(period) if period else None
    first, last = (dated.first, dated.last) if dated else (None, None)
    if now is None or now.start is None:
        ends = [day for day in (last, now.end if now else None) if day]
        return Periods(now, covered=Period(start=first, end=min(ends, default=None)))
    end = now.end or max(today, last or today, now.start)
    # A few quiet days at the edge of a period, such as a weekend, do not make it incomplete.
    slack = timedelta(min(3, (end - now.start).days // 10))
    running = now.start <= today < end
    through = today if running and not (last and last < today - slack) else last
    stops = through is not None and now.start <= through and (running or through < end - slack)
    # Such as deals that are due to close: they are in the figure, so the earlier period cannot be cut to match.
    looks_ahead = running and last is not None and last > today
    covered = Period(start=max(now.start, first or now.start), end=through if stops and not looks_ahead else end)
    alone = (say(language, "unfinished", day=formatting.day(through)),) if stops and through and not looks_ahead else ()
    if not compare_with:
        return Periods(now, None, covered, stops, alone)
    whole = Period(start=now.start, end=end)
    relative = {"year_before": moved(whole, -1, "year"), "period_before": previous(whole)}
    before, said = relative.get(compare_with) or Period.from_iso(compare_with), []
    if not (before.start and before.end) or abs((before.end - before.start) - (end - now.start)) > timedelta(3):
        said = [*alone, say(language, "unequal")]
    elif looks_ahead:
        said = [say(language, "against_whole")]
    elif stops and through:
        before = before.but(end=min(before.end, same_day(through, now.start, before.start)))
        said = [say(language, "same_days", day=formatting.day(through))]
    if first and before.start and first > before.start + slack:
        said.append(say(language, "before_partial", day=formatting.day(first)))
    return Periods(now, before, covered, stops, alone, tuple(said))


def same_day(day: date, start: date, other_start: date) -> date:
    """The day that lies as far into another period."""
    if start.day != other_start.day:
        return day + (other_start - start)
    return shifted(day, (other_start.year - start.year) * 12 + other_start.month - start.month, "month")
