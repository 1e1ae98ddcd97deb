"""Arithmetic on whole days, weeks, months, quarters and years."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta

from connectors import Period
from connectors.contract.query import Grain

MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
DAY = timedelta(1)


@dataclass(frozen=True)
class Calendar:
    today: date
    # The month in which the fiscal year begins. A fiscal year is named for the year in which it ends.
    fiscal_start: int = 1

    def fiscal_year(self, named: int) -> Period:
        return months_from(date(named - (self.fiscal_start > 1), self.fiscal_start, 1), 12)

    @property
    def this_fiscal_year(self) -> int:
        return self.today.year + (1 < self.fiscal_start <= self.today.month)


def shifted(day: date, steps: int, grain: Grain) -> date:
    if grain in ("day", "week"):
        return day + steps * (7 if grain == "week" else 1) * DAY
    year, month = divmod(day.year * 12 + day.month - 1 + steps * MONTHS_IN[grain], 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def months_from(start: date, months: int) -> Period:
    return Period(start=start, end=shifted(start, months, "month") - DAY)


def around(day: date, grain: Grain) -> Period:
    """The calendar day, week (from Monday), month, quarter or year that holds a day."""
    if grain in ("day", "week"):
        start = day - (day.weekday() if grain == "week" else 0) * DAY
        return Period(start=start, end=shifted(start, 1, grain) - DAY)
    months = MONTHS_IN[grain]
    return months_from(date(day.year, (day.month - 1) // months * months + 1, 1), months)


def grain_of(period: Period) -> Grain | None:
    """Whether a period is exactly one calendar year, quarter, month, week or day."""
    grains: tuple[Grain, ...] = ("year", "quarter", "month", "week", "day")
    return next((grain for grain in grains if period.start and around(period.start, grain) == period), None)


def moved(period: Period, steps: int, grain: Grain) -> Period:
    """A period that ends with a month still does so afterwards."""
    return Period(
        start=period.start and shifted(period.start, steps, grain),
        end=period.end and shifted(period.end + DAY, steps, grain) - DAY,
    )


def previous(period: Period) -> Period:
    """The period of the same length that ends the day before this one starts."""
    if not (period.start and period.end):
        return period
    after = period.end + DAY
    if period.start.day == after.day == 1:
        return moved(period, (period.start.year - after.year) * 12 + period.start.month - after.month, "month")
    return moved(period, (period.start - after).days, "day")


GRAINS: dict[str, Grain] = {
    "day": "day", "daily": "day", "week": "week", "weekly": "week", "month": "month", "monthly": "month",
    "quarter": "quarter", "quarterly": "quarter", "year": "year", "yearly": "year",
}  # fmt: skip
