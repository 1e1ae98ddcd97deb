"""A value axis that always holds zero, so that lengths compare as the values do."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from desktop.assistant import formatting


@dataclass(frozen=True)
class Axis:
    ticks: tuple[float, ...]

    @classmethod
    def over(cls, values: Sequence[float]) -> "Axis":
        low, high = min((0, *values)), max((0, *values))
        rough = (high - low) / 5 or 1
        power = 10 ** math.floor(math.log10(rough))
        step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
        if all(value == int(value) for value in values):
            step = max(step, 1)
        first = math.floor(low / step)
        return cls(tuple(count * step for count in range(first, max(math.ceil(high / step), first + 1) + 1)))

    def fraction(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


def short(value: float, unit: str | None) -> str:
    """A number for a chart. The exact one is in the tooltip and the table."""
    return formatting.rounded(value, unit)
