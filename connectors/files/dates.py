"""The day that a cell means, in the spellings that spreadsheets and CRMs write."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import cache

from connectors.base.i18n import tr
from connectors.files.job import Answers

# Valid in Python and in DuckDB. Group 1 is the time of day, with its zone.
TIME = (
    r"(?:,?\s+(?:at\s+)?|T)((?:[上下]午\s*)?\d{1,2}[:时]\d{2}分?(?::?\d{2}(?:[.,]\d+)?秒?)?\s*(?:[AaPp]\.?[Mm]\.?)?"
    r"\s*(?:[A-Z]{1,4})?\s*(?:[-+]\d{2}:?(?:\d{2})?)?)$"
)
ISO_DAY = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})")
THREE_NUMBERS = re.compile(r"(\d{1,4}) ?([-/. ]) ?(\d{1,2}) ?\2 ?(\d{1,4})\.?")
WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +|\s*\(?(?:星期|周)[一二三四五六日天]\)?$")
CHINESE_MONTHS = ("一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二")
# The key of a reading that is the same in any order.
CERTAIN = ""
# As in Excel, 29 is 2029 and 30 is 1930, but moved on so that contracts may end in the 2040s.
LAST_SHORT_YEAR = 49
# Day 0 of a workbook's day numbers, in its two date systems.
EPOCH, MAC_EPOCH = date(1899, 12, 30), date(1904, 1, 1)

Readings = dict[str, date]


def readings(text: str, *, expected: bool = False) -> Readings:
    """The days it could be, by the order of its parts. Bare numbers are days only where a date is `expected`."""
    if found := ISO_DAY.fullmatch(text):
        return _valid({CERTAIN: (found[1], found[2], found[3])})
    text = WEEKDAY.sub("", unicodedata.normalize("NFKC", text).lower().strip().lstrip("'"))
    if len(text) > 40:
        return {}
    if found := THREE_NUMBERS.fullmatch(text):
        a, mark, b, c = found.groups()
        if len(a) == 4:
            return _valid({CERTAIN: (a, b, c)})
        if len(c) < 4 and mark in ". " and not expected and len(a + b) < 4:
            return {}  # A version, such as 1.2.10.
        return _valid({"day_first": (c, b, a), "month_first": (c, a, b), "year_first": (a, b, c)})
    if found := re.fullmatch(r"(\d{2}|\d{4}) ?年 ?(\d{1,2}) ?月(?:份| ?(\d{1,2}) ?[日号]?)?", text):
        return _valid({CERTAIN: (found[1], found[2], found[3] or "1")})
    if found := re.fullmatch(r"(?P<y>\d{4})[-/](?P<m>\d\d?)", text) or re.fullmatch(
        r"(?P<m>\d\d?)[-/](?P<y>\d{4})", text
    ):
        return _valid({CERTAIN: (found["y"], found["m"], "1")}) if "1900" < found["y"] < "2100" else {}
    if expected and (found := re.fullmatch(r"((?:19|20)\d\d)(\d\d)(\d\d)?", text)):
        return _valid({CERTAIN: (found[1], found[2], found[3] or "1")})
    if expected and re.fullmatch(r"[2-6]\d{4}(\.\d+)?", text):
        return {CERTAIN: EPOCH + timedelta(days=int(float(text)))}
    return _with_month_name(text)


def month_number(text: str) -> int | None:
    """The month that is named with no year: `Jan`, `January` or `1月`."""
    return _months().get(text.lower().strip(" .").removesuffix("份"))


def possible_orders(cells: Iterable[Readings]) -> set[str] | None:
    """The orders that the column allows. None if the order makes no difference, and empty if it has several."""
    open_cells = [cell for cell in cells if cell and CERTAIN not in cell]
    if not open_cells:
        return None
    fits = {order: [cell[order] for cell in open_cells if order in cell] for order in order_names()}
    # One slip among many dates is an unread cell, and no reason to doubt the rest.
    most = max(map(len, fits.values()))
    orders = {order for order, days in fits.items() if len(days) == most}
    if len(orders) > 1 and "year_first" in orders:
        # Most dd/mm/yy dates are valid as yy/mm/dd, which scatters them over thirty years.
        years = {order: len({day.year for day in fits[order]}) for order in orders}
        if years["year_first"] >= min(years[order] for order in orders - {"year_first"}):
            orders.remove("year_first")
    return orders if len(open_cells) - most <= len(open_cells) // 50 else set()


def fitting_orders(cells: Iterable[Readings]) -> tuple[str, ...]:
    """The orders that a person may choose: those that read about as many of the dates as any other does."""
    open_cells = [cell for cell in cells if cell and CERTAIN not in cell]
    fits = {order: sum(order in cell for cell in open_cells) for order in order_names()}
    is_mixed = possible_orders(open_cells) == set()
    fewest = 1 if is_mixed else max(1, max(fits.values()) - len(open_cells) // 50)
    return tuple(order for order, count in fits.items() if count >= fewest)


def settle_order(name: str, cells: dict[str, Readings], elsewhere: set[str], answers: Answers) -> str:
    """The column's own dates decide, then the file's other columns, then the person."""
    orders = possible_orders(cells.values())
    if orders is None:
        return CERTAIN
    for known in (orders, orders & elsewhere):
        if len(known) == 1:
            return next(iter(known))
    offered = orders or {"day_first", "month_first"}
    doubtful = (text for text, cell in cells.items() if len({cell[order] for order in offered if order in cell}) > 1)
    example = next(doubtful, None)
    if example is None and orders:
        return min(orders)
    cause = tr("The dates in {field}, such as {value}, can be read in more than one way.")
    if not orders:
        cause = tr("The dates in {field}, such as {value}, are not all written in the same order.")
    example = example or next(text for text, cell in cells.items() if cell and CERTAIN not in cell)
    return answers.settle(
        "date_order",
        {
            order: f"{label}: {example} = {cells[example][order]}" if order in cells[example] else label
            for order, label in order_names().items()
            if order in offered
        },
        cause.format(field=name, value=example),
        tr("Say whether the day or the month comes first."),
    )


def order_names() -> dict[str, str]:
    return {"day_first": tr("Day first"), "month_first": tr("Month first"), "year_first": tr("Year first")}


def _with_month_name(text: str) -> Readings:
    parts = re.findall(r"\d+月|\d+|[^\W\d_]+", re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|\bof\b|年", " ", text))
    numbers = [part for part in parts if part.isdecimal()]
    names = [part for part in parts if not part.isdecimal()]
    month = month_number(names[0]) if len(names) == 1 else None
    if month is None or len(numbers) not in (1, 2):
        return {}
    if len(numbers) == 1:
        # Excel writes a month as Jan-24, and a day with no year as 24-Jan.
        is_year = len(numbers[0]) == 4 or re.fullmatch(r"\D+[-'/]\d\d", text)
        return _valid({CERTAIN: (numbers[0], str(month), "1")}) if is_year else {}
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return _valid({CERTAIN: (year, str(month), day)})


def _valid(candidates: dict[str, tuple[str, str, str]]) -> Readings:
    days = {}
    for order, (year, month, day) in candidates.items():
        if (len(year) == 2 or (len(year) == 4 and (year >= "1700"))) and len(day) <= 2:
            century = 0 if len(year) == 4 else 2000 if int(year) <= LAST_SHORT_YEAR else 1900
            with suppress(ValueError):
                days[order] = date(century + int(year), int(month), int(day))
    return days


@cache
def _months() -> dict[str, int]:
    from babel.dates import get_month_names

    months = {"sept": 9, "mrz": 3}
    for number, numeral in enumerate(CHINESE_MONTHS, 1):
        months |= dict.fromkeys([f"{numeral}月", f"{number}月", f"{number:02}月"], number)
    for language in ("de", "fr", "es", "en"):
        for names in (get_month_names("wide", locale=language), get_month_names("abbreviated", locale=language)):
            months |= {name.lower().rstrip("."): number for number, name in names.items()}
    return months
