"""What a workbook's number format adds to a cell's meaning: a percentage, a currency, leading zeros or a day."""

import re
from dataclasses import dataclass
from typing import Literal

from connectors.files.numbers import currency_in

# ECMA-376 part 1, 18.8.30: formats that a workbook names only by number. From 27 on they are East Asian and Thai.
BUILT_IN_PERCENT = {9, 10, 67, 68}
BUILT_IN_DAYS = {14, 15, 16, 17, 22, *range(27, 32), 36, *range(50, 55), 57, 58, *range(71, 75), 77, 81}
LITERAL = r'"[^"]*"|\\.'


@dataclass(frozen=True)
class Shown:
    kind: Literal["percent", "currency", "code", "day"]
    # The currency's sign, or the code's pattern with a NUL for each digit.
    text: str = ""

    def code(self, number: int) -> str:
        places = self.text.count("\0")
        digits = str(number).zfill(places)
        filling = iter([digits[: len(digits) - places + 1], *digits[len(digits) - places + 1 :]])
        return "".join(next(filling) if character == "\0" else character for character in self.text)


def shown_by(number: int, code: str | None) -> Shown | None:
    """By the format's number, or by its code if the workbook spells that out."""
    if not code or code.lower() == "general":
        return Shown("percent") if number in BUILT_IN_PERCENT else Shown("day") if number in BUILT_IN_DAYS else None
    # A sign in brackets stands before its locale, as in [$€-407]. Other brackets hold colours and conditions.
    code = re.sub(r"\[\$([^-\]]*)[^\]]*\]", r'"\1"', code.split(";")[0])
    code = re.sub(r"\[[^\]]*\]|[_*].", "", code)
    bare = re.sub(LITERAL, "", code)
    if re.search(r"(?i)[yd]", bare):
        return Shown("day")
    if "%" in bare:
        return Shown("percent")
    if re.search("[0#]", bare) and (sign := currency_in(re.sub(r'["\\]', "", code))) and f"{sign}-" not in code:
        return Shown("currency", sign)
    if re.fullmatch(r"0[0 -]*0", bare):
        parts = re.findall(f"{LITERAL}|.", code)
        return Shown("code", "".join("\0" if part == "0" else part.strip('"').removeprefix("\\") for part in parts))
    return None
