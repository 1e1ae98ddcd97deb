"""A new value that is worked out for each record: from its old value, or from another column."""

from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal

from connectors import Cell, Field, InvalidInput, Value, tr
from desktop.language.calendar import shifted
from desktop.language.concepts import is_about

Step = Literal["percent", "amount", "day", "week", "month"]


class Formula(Value):
    """With nothing set, it stands for a value that the person has yet to fill in."""

    # The column that it starts from. Empty for the field's own old value.
    start: str = ""
    # Negative for less, or earlier. A percentage is a fraction.
    by: float = 0
    step: Step = "amount"

    def applied(self, old: Cell, field: Field) -> Cell:
        """`old` is not empty, unless nothing is added to it."""
        if old is None or field.kind == "text":
            return field.checked(old)
        if field.kind == "date":
            day = date.fromisoformat(str(field.checked(str(old)[:10])))
            try:
                by_days = self.step in ("percent", "amount")
                return shifted(day, int(self.by), "day" if by_days else self.step).isoformat()  # type: ignore[arg-type]
            except (ValueError, OverflowError) as error:
                raise InvalidInput(tr("{field} cannot take that value.").format(field=field.shown)) from error
        # In decimal, so that half a cent rounds up as it does on paper.
        number, by = Decimal(f"{float(field.checked(old) or 0):.15g}"), Decimal(f"{self.by:.15g}")
        exact = number * (1 + by) if self.step == "percent" else number + by
        scale = 10 ** _decimals(field, number if self.step == "percent" else None)
        return field.checked(float((exact * scale).to_integral_value(ROUND_HALF_UP) / scale))


def _decimals(field: Field, scaled: Decimal | None) -> int:
    if field.decimals is not None:
        return field.decimals
    if field.unit == "%":
        return 6
    if is_about(field, "quantity") and scaled is not None and scaled == int(scaled):
        return 0
    # A rate of 0.125 is no sum of money.
    return 2 if scaled is None or abs(scaled) >= 1 else 6
