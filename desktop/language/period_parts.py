"""The smallest pieces of a period: a year, a quarter, a month, a day, "last week", "the past 30 days"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date

from connectors import Period
from connectors.contract.query import Grain
from desktop.language.calendar import DAY, Calendar, around, months_from, shifted
from desktop.language.numerals import COUNT, count
from desktop.language.region import month_comes_first

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = (
    r"\b(?P<month>jan(?:uary)?|feb(?:r?uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])"
)
DAY_OF_MONTH = r"(?<!\d)(?<!\d[.,])(?P<day>[0-3]?\d)(?:st|nd|rd|th)?(?![\d%a-z])"
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
ORDINALS = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4}
GRAINS: dict[str, Grain] = {
    "day": "day", "天": "day", "日": "day", "week": "week", "wk": "week", "周": "week", "星期": "week", "礼拜": "week",
    "month": "month", "mth": "month", "月": "month", "year": "year", "yr": "year", "年": "year",
    "quarter": "quarter", "qtr": "quarter", "季度": "quarter", "季": "quarter",
}  # fmt: skip
UNIT = rf"(?P<unit>{'|'.join(sorted(GRAINS, key=len, reverse=True))})s?(?![a-z])"
STEPS = {
    "this": 0, "current": 0, "today": 0, "本": 0, "这": 0, "当": 0, "今": 0,
    "last": -1, "previous": -1, "prior": -1, "prev": -1, "yesterday": -1, "上": -1, "去": -1, "昨": -1,
    "next": 1, "coming": 1, "tomorrow": 1, "下": 1, "明": 1, "上上": -2, "前": -2, "后": 2,
}  # fmt: skip
RELATIVE = r"\b(?P<step>this|current|last|previous|prior|prev|next|coming)"
FISCAL = r"(?:(?:fiscal|financial)(?: year)?|fy)"
YEAR = r"(?<![\d$¥€£])(?<!\d\.)(?P<year>(?:19|20)\d\d)(?![\d%]|\.\d)"
YEAR_LAST = r"(?<![\d.])(?<!(?<!\d{4})-)(?P<a>\d\d?)([/.-])(?P<b>\d\d?)\2(?P<year>(?:19|20)?\d\d)(?!\d|-(?!\d\d?[/.]))"
AMOUNT = rf"(?P<count>{COUNT}|\ban?(?= )|半)\s?个?"


@dataclass(frozen=True)
class PeriodPart:
    start: int
    end: int
    period: Period | None = None
    # For a part that names no year: where it falls in the year that starts on the given day.
    within: Callable[[date], Period] | None = None
    # Which year is meant when none is named: 0 the latest begun, -1 the latest ended, 1 the next.
    lean: int = 0
    is_year: bool = False
    doubtful: bool = False
    # "5 weeks": a length of time, which looks back unless the request says otherwise.
    length: tuple[int, Grain] | None = None


Reader = Callable[[re.Match[str], Calendar], PeriodPart]
READERS: list[tuple[re.Pattern[str], Reader]] = []


def reads(*patterns: str) -> Callable[[Reader], Reader]:
    def register(reader: Reader) -> Reader:
        READERS.extend((re.compile(pattern), reader) for pattern in patterns)
        return reader

    return register


def parts_in(folded: str, calendar: Calendar) -> Iterator[PeriodPart]:
    """Left to right, the longest where they overlap."""
    matches = [(match, reader) for pattern, reader in READERS for match in pattern.finditer(folded)]
    reached = 0
    for match, reader in sorted(matches, key=lambda found: (found[0].start(), -found[0].end())):
        if match.start() >= reached:
            reached = match.end()
            try:
                yield reader(match, calendar)
            except (ValueError, OverflowError):  # 31 February: its words stay unread, and are shown as such.
                continue


def _day(day: date) -> Period:
    return Period(start=day, end=day)


def _full_year(digits: str) -> int:
    return int(digits) + (2000 if len(digits) == 2 else 0)


def _month(text: str) -> int:
    return MONTHS.index(text[:3]) + 1 if text[:3] in MONTHS else count(text)


@reads(rf"{YEAR}[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)")
def _year_first_date(match: re.Match[str], _: Calendar) -> PeriodPart:
    return PeriodPart(*match.span(), _day(date(int(match["year"]), int(match["month"]), int(match["day"]))))


@reads(YEAR_LAST)
def _year_last_date(match: re.Match[str], _: Calendar) -> PeriodPart:
    """Its order is its own if only one is possible, else that of the request's other dates, else the region's."""
    first, second = int(match["a"]), int(match["b"])
    orders = _orders_of(match) or {order for each in match.re.finditer(match.string) for order in _orders_of(each)}
    month_first = orders == {"month"} if len(orders) == 1 else month_comes_first()
    day, month = (second, first) if month_first else (first, second)
    doubtful = len(orders) != 1 and day != month
    return PeriodPart(*match.span(), _day(date(_full_year(match["year"]), month, day)), doubtful=doubtful)


def _orders_of(match: re.Match[str]) -> set[str]:
    """Which comes first, where a date shows it."""
    return {"day"} if int(match["a"]) > 12 else {"month"} if int(match["b"]) > 12 else set()


@reads(rf"{YEAR}[-/](?P<month>0\d|1[0-2]|[1-9])(?![\d])", r"(?<![\d/])(?P<month>\d\d?)/(?P<year>20\d\d)")
def _numbered_month(match: re.Match[str], _: Calendar) -> PeriodPart:
    return PeriodPart(*match.span(), months_from(date(int(match["year"]), int(match["month"]), 1), 1))


@reads(
    rf"(?:\b(?:calendar )?year |\bcy ?)?(?<![a-x]){YEAR}(?:年度|年全年|年|(?![a-gi-pr-z]))",
    r"(?<![\d近去前])(?P<year>[12]\d)年(?![前内])",
    r"(?<![a-z])'(?P<year>\d\d)\b",
)
def _year(match: re.Match[str], _: Calendar) -> PeriodPart:
    return PeriodPart(*match.span(), around(date(_full_year(match["year"]), 1, 1), "year"), is_year=True)


@reads(rf"(?<![a-z]){FISCAL} ?'?(?:20\d\d[-/])?(?P<year>(?:20)?\d\d)(?!\d)", rf"{YEAR}\s?(?:财年|财政年度|{FISCAL}\b)")
def _fiscal_year(match: re.Match[str], calendar: Calendar) -> PeriodPart:
    return PeriodPart(*match.span(), calendar.fiscal_year(_full_year(match["year"])), is_year=True)


@reads(rf"{RELATIVE} {FISCAL}\b(?! quarter)", r"(?P<step>本|这|今|上|下)一?个?(?:财年|财政年度)")
def _relative_fiscal_year(match: re.Match[str], calendar: Calendar) -> PeriodPart:
    return PeriodPart(
        *match.span(), calendar.fiscal_year(calendar.this_fiscal_year + STEPS[match["step"]]), is_year=True
    )


@reads(
    r"(?<![a-z])q(?P<nth>[1-4])(?:[ -](?P<year>[12]\d)(?![\d%]))?(?![\d])",
    rf"\b(?P<nth>{'|'.join(ORDINALS)}) (?:quarter|qtr)\b(?P<year>)",
    r"\bquarter (?P<nth>[1-4])\b(?P<year>)",
    r"第?(?P<nth>[一二三四1-4])季度(?P<year>)",
    r"\b(?:last|final) quarter(?= of)(?P<nth>)(?P<year>)",
)
def _quarter(match: re.Match[str], _: Calendar) -> PeriodPart:
    nth = ORDINALS.get(match["nth"]) or count(match["nth"] or "4")
    if match["year"]:
        return PeriodPart(*match.span(), months_from(date(_full_year(match["year"]), nth * 3 - 2, 1), 3))
    return PeriodPart(*match.span(), within=lambda year: months_from(shifted(year, nth - 1, "quarter"), 3))


@reads(r"(?<![a-z])h(?P<nth>[12])(?!\d)", r"\b(?P<nth>first|1st|second|2nd) half\b", r"(?P<nth>[上下])半年")
def _half(match: re.Match[str], _: Calendar) -> PeriodPart:
    second = match["nth"] in ("2", "second", "2nd", "下")
    return PeriodPart(*match.span(), within=lambda year: months_from(shifted(year, 6 * second, "month"), 6))


@reads(
    rf"\b(?P<side>first|last|final) (?P<count>{COUNT}) (?P<unit>month|quarter)s(?= of| in)",
    rf"(?<=年)(?P<side>前|后)(?P<count>{COUNT})个?(?P<unit>月|季度)",
)
def _part_of_year(match: re.Match[str], _: Calendar) -> PeriodPart:
    months = count(match["count"]) * (3 if GRAINS[match["unit"]] == "quarter" else 1)
    skipped = 0 if match["side"] in ("first", "前") else 12 - months
    return PeriodPart(*match.span(), within=lambda year: months_from(shifted(year, skipped, "month"), months))


@reads(
    rf"{DAY_OF_MONTH}(?: of |[ -]){MONTH}",
    rf"{MONTH}\.? (?:the )?{DAY_OF_MONTH}",
    rf"(?<!\d)(?P<month>{COUNT})月(?P<day>{COUNT})[日号]",
)
def _day_of_year(match: re.Match[str], _: Calendar) -> PeriodPart:
    month, day = _month(match["month"]), count(match["day"])
    date(2000, month, day)  # Refuses a day that no year has.
    return PeriodPart(*match.span(), within=lambda year: _day(date(year.year + (month < year.month), month, day)))


@reads(
    rf"(?:{RELATIVE} )?(?!may (?:i|we|you|be|have|not)\b){MONTH}",
    rf"(?<!\d)(?P<month>{COUNT})(?:月份?|(?=[-~到至]{COUNT}月))(?P<step>)",
)
def _month_of_year(match: re.Match[str], _: Calendar) -> PeriodPart:
    month = _month(match["month"])
    date(2000, month, 1)
    return PeriodPart(
        *match.span(),
        within=lambda year: months_from(date(year.year + (month < year.month), month, 1), 1),
        lean=STEPS.get(match["step"], 0),
    )


@reads(
    rf"{RELATIVE} (?:calendar |full )?{UNIT}",
    r"(?P<step>上上|本|这|当|上|下)一?个?(?P<unit>季度|月|周|星期|礼拜|年|季)度?",
    r"(?P<step>今|去|前|明|昨|后)(?P<unit>年|天|日)(?:全年)?",
    r"\b(?P<step>today|yesterday|tomorrow)\b(?P<unit>)",
    rf"\b{UNIT} before last\b(?P<step>)",
)
def _relative(match: re.Match[str], calendar: Calendar) -> PeriodPart:
    grain = GRAINS.get(match["unit"], "day")
    period = around(shifted(calendar.today, STEPS.get(match["step"], -2), grain), grain)
    return PeriodPart(*match.span(), period, is_year=grain == "year")


@reads(
    r"\b(?P<unit>[ymq])td\b",
    r"\b(?:this )?(?P<unit>year|month|quarter)[ -](?:to[ -]date|so far)\b",
    r"\bso far this (?P<unit>year|month|quarter)\b",
    r"(?P<unit>年|月)初(?:至今|以来|到现在)",
)
def _to_date(match: re.Match[str], calendar: Calendar) -> PeriodPart:
    grain = GRAINS[{"y": "year", "m": "month", "q": "quarter"}.get(match["unit"], match["unit"])]
    return PeriodPart(*match.span(), around(calendar.today, grain).but(end=calendar.today))


SIDE = r"(?:\b(?P<side>last|past|previous|trailing|next|coming) |(?P<zh>最近|过去|近|未来|接下来)的?)?"


@reads(
    rf"{SIDE}(?<!\d)(?<!\d[.,])(?!半天){AMOUNT}[ -]?{UNIT}(?P<ago> ago)?",
    rf"\b(?P<side>past) {UNIT}(?P<count>)(?P<zh>)(?P<ago>)",
)
def _length(match: re.Match[str], calendar: Calendar) -> PeriodPart:
    today, grain = calendar.today, GRAINS[match["unit"]]
    amount = 1 if match["count"] in ("", "a", "an") else count(match["count"])
    if match["count"] == "半":
        amount, grain = (6, "month") if grain == "year" else (15, "day")
    if not amount:
        raise ValueError(match[0])
    if match["ago"]:
        return PeriodPart(*match.span(), around(shifted(today, -amount, grain), grain), length=(amount, grain))
    if (match["side"] or match["zh"]) in ("next", "coming", "未来", "接下来"):
        return PeriodPart(*match.span(), Period(start=today, end=shifted(today, amount, grain)))
    if grain == "quarter":
        start = around(today, grain).start or today
        return PeriodPart(
            *match.span(), Period(start=shifted(start, -amount, grain), end=start - DAY), length=(amount, grain)
        )
    period = Period(start=shifted(today, -amount, grain) + DAY, end=today)
    return PeriodPart(*match.span(), period, length=(amount, grain), doubtful=not (match["side"] or match["zh"]))


@reads(
    rf"(?:{RELATIVE} )?\b(?P<weekday>{'|'.join(WEEKDAYS)})\b",
    r"(?P<step>[本这上下])?个?(?:周|星期)(?P<weekday>[一二三四五六日天])",
)
def _weekday(match: re.Match[str], calendar: Calendar) -> PeriodPart:
    today, name = calendar.today, match["weekday"]
    weekday = WEEKDAYS.index(name) if name in WEEKDAYS else min("一二三四五六日天".index(name), 6)
    step = STEPS.get(match["step"], 0)
    if name not in WEEKDAYS:
        return PeriodPart(*match.span(), _day(today + (weekday - today.weekday() + 7 * step) * DAY))
    ahead = -((today.weekday() - weekday) % 7 or 7) if step < 0 else (weekday - today.weekday()) % 7 or 7 * step
    # People disagree on whether "next Friday" is the one in this week.
    return PeriodPart(*match.span(), _day(today + ahead * DAY), doubtful=step > 0 and weekday > today.weekday())
