"""Numbers as people write them: 1,200.50, 30%, ¥5k, 1.5 million, three, 3万, 前十."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

ENGLISH = {
    word: value
    for value, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split()  # noqa: SIM905
    )
} | {"eighteen": 18, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90}
DIGITS = dict(zip("零〇一二两三四五六七八九", (0, 0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
PLACES = {"十": 10, "百": 100, "千": 1000}
SCALES = {
    "hundred": 100, "k": 10**3, "thousand": 10**3, "grand": 10**3, "千": 10**3, "万": 10**4, "w": 10**4,
    "m": 10**6, "mn": 10**6, "million": 10**6, "百万": 10**6, "千万": 10**7, "亿": 10**8, "bn": 10**9, "billion": 10**9,
}  # fmt: skip
IN_ENGLISH = "|".join(sorted(ENGLISH, key=len, reverse=True))
# A small whole number, in digits or in words.
COUNT = rf"(?:\d{{1,3}}|(?<![a-z])(?:{IN_ENGLISH})(?![a-z])|[一二两三四五六七八九十]{{1,3}})"
NUMBER = re.compile(
    rf"""(?<![a-z0-9.])(?P<minus>(?<![\w)])-)?[$¥€£]?
    (?P<digits>\d{{1,3}}(?:,\d{{3}})+(?:\.\d+)?|\d+(?:\.\d+)?|{COUNT}[百千]?|零)
    (?:\s?(?P<scale>{"|".join(sorted(SCALES, key=len, reverse=True))})(?![a-z])
    (?P<tenths>(?<=万)[1-9一二三四五六七八九](?![\d.百十个月年天周日号])千?)?)?
    (?P<percent>\s?(?:%|percent|per\ cent|pct))?(?![a-z0-9])""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Numeral:
    start: int
    end: int
    # A percentage is given as its fraction.
    value: int | float
    percent: bool


def count(text: str) -> int:
    if text.isdigit() and text.isascii():
        return int(text)
    if text in ENGLISH:
        return ENGLISH[text]
    total = digit = 0
    for character in text:
        if character in PLACES:
            total, digit = total + (digit or 1) * PLACES[character], 0
        else:
            digit = digit * 10 + DIGITS.get(character, 0)
    return total + digit


def numerals_in(folded: str) -> Iterator[Numeral]:
    for match in NUMBER.finditer(folded):
        digits = match["digits"].replace(",", "")
        value = Decimal(digits.rstrip("百千")) if digits[0].isdigit() else Decimal(count(digits))
        value *= PLACES.get(digits[-1], 1) if digits[0].isdigit() else 1
        value += Decimal(count(match["tenths"][0])) / 10 if match["tenths"] else 0  # 1万5
        value *= SCALES.get(match["scale"], 1) * (-1 if match["minus"] else 1)
        value /= 100 if match["percent"] else 1
        yield Numeral(
            match.start(), match.end(), int(value) if value == int(value) else float(value), bool(match["percent"])
        )
