"""Finds the figures in a passage, so that an answer can quote one as a span instead of retyping it."""

import re
from decimal import Decimal
from itertools import zip_longest

from connectors.documents.values import Quantity

_CURRENCIES = {
    "¥": "¥ ￥ RMB CNY",
    "$": "$ US$ USD",
    "€": "€ EUR",
    "£": "£ GBP",
    "HK$": "HK$ HKD",
}
_UNITS = {
    "¥": "元 块 人民币 yuan RMB CNY",
    "$": "美元 dollar USD",
    "€": "欧元 € euro EUR",
    "£": "英镑 GBP",
    "HK$": "港元 港币 HKD",
    "%": "% ％ percent per_cent",
    "working days": "working_day business_day 个工作日 工作日",
    "days": "day calendar_day 天 日 个自然日",
    "nights": "night 晚",
    "hours": "hour 小时 个小时",
    "minutes": "minute 分钟",
    "weeks": "week 周 个星期",
    "months": "month 个月",
    "years": "year 年",
    "km": "km kilometre kilometer 公里 千米",
    "miles": "mile",
    "kg": "kg 公斤 千克",
    "people": "people person 人",
    "records": "record 条记录",
    "times": "times 次",
}
SCALES = {
    "k": 10**3, "thousand": 10**3, "million": 10**6, "billion": 10**9, "bn": 10**9,
    "千": 10**3, "万": 10**4, "百万": 10**6, "千万": 10**7, "亿": 10**8, "m": 10**6,
}  # fmt: skip
BEFORE = {word.lower(): unit for unit, words in _CURRENCIES.items() for word in words.split()}
AFTER = {word.lower().replace("_", " "): unit for unit, words in _UNITS.items() for word in words.split()}


def _any_of(words: list[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_MONTH_NAMES = "January February March April May June July August September October November December Sept"
_MONTH = f"(?:{_any_of([name[:length] for name in _MONTH_NAMES.split() for length in (3, None)])})"
# Slow to compile, so left to the first use.
_NOT_FIGURES = "(?m)" + "|".join(
    [
        r"^[ \t]*(?:\d{1,3}(?:\.\d+)*(?:[.)](?!\d)|[、）])|\d+(?:\.\d+)+(?= [A-Z][a-z]))",  # list numbering
        r"[(（]\d{1,2}[)）]|\d+(?:\.\d+){2,}|第 ?\d+(?:\.\d+)?",
        r"\b(?i:section|clause|article|chapter|page|step|table|figure|appendix|version|no\.) \d+(?:\.\d+)*",
        r"\d{1,4}[-/]\d{1,2}[-/]\d{1,4}|\b(?:19|20)\d\d[-–/]\d\d(?:\d\d)?\b|(?<!\d)\d{1,2}:\d\d",  # dates and times
        r"(?:19|20)\d\d ?年|\d{1,2} ?月(?: ?\d{1,2} ?[日号])?",
        rf"\b\d{{1,2}} {_MONTH}\b|\b{_MONTH} \d{{1,2}}\b",
        r"(?<![A-Za-z])(?!RMB|CNY|USD|EUR|GBP|HKD)[A-Za-z]+[-#]?\d[\d.-]*|#\d+|\d+(?:-\d+){2,}",  # codes
        r"(?<![\d,.])\d+(?:\.\d{3})*,\d{1,2}(?!\d)",  # a decimal comma, whose halves would be two wrong figures
    ]
)
_FIGURE = (
    r"(?i)(?P<minus>(?<![^\s(（:：，为])[-−](?=\S))?"
    rf"(?:(?<![a-z])(?P<before>{_any_of(list(BEFORE))}) ?)?"
    r"(?<!\d)(?P<number>(?>\d{1,3}(?:,\d{3})+(?!\d)|\d{1,18}(?!\d))(?:\.\d+)?+)"
    rf"(?: ?(?P<scale>{_any_of([word for word in SCALES if word != 'm'])}|(?(before)m|(?!)))(?![a-z克米]))?"
    rf"(?(before)|(?:[ \u00a0-]?(?P<after>{_any_of(list(AFTER))})(?:(?<=[a-z])s?(?![a-z])|(?<![a-z])))?)"
    r"(?!(?<=\d)(?:st|nd|rd|th)\b)"
)
_YEAR = re.compile(r"(19|20)\d\d")
_RANGE = re.compile(r"[-–~～]| to | ?[至到] ?")


def quantities(text: str) -> list[Quantity]:
    """Figures written in digits. Dates, years, codes and the numbers of lists and sections are none."""
    masked = re.sub(_NOT_FIGURES, lambda match: "\0" * len(match[0]), text)
    matches, found = list(re.finditer(_FIGURE, masked)), []
    for match, following in zip_longest(matches, matches[1:]):
        # The start of a range, as in "5-10%", has the scale and the unit of its end.
        is_bare = match[0] == match["number"] and not _YEAR.fullmatch(match[0])
        worded = (
            following if is_bare and following and _RANGE.fullmatch(text, match.end(), following.start()) else match
        )
        unit = BEFORE.get((worded["before"] or "").lower()) or AFTER.get((worded["after"] or "").lower())
        if not unit and not worded["scale"] and _YEAR.fullmatch(match["number"]):
            continue
        value = Decimal(match["number"].replace(",", "")) * SCALES.get((worded["scale"] or "").lower(), 1)
        value = value / (100 if unit == "%" else 1) * (-1 if match["minus"] else 1)
        exact = int(value) if value == int(value) else float(value)
        found.append(Quantity(start=match.start(), end=match.end(), value=exact, unit=unit))
    return found
