"""The names, dates and amounts from which the fictional data sets are drawn."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import product
from random import Random
from typing import Any, TypeVar

TODAY = date(2026, 6, 15)
T = TypeVar("T")
Row = list[Any]
Files = dict[str, list[Row]]  # A file's name, and its rows under a header row.


def split(text: str) -> list[Any]:
    return text.split("|")


FIRST = split("Amara|Ben|Carla|Dev|Elena|Farid|Grace|Hugo|Ines|Jonas|Keiko|Liam|Maya|Noel|Olga|Priya|Rosa|Tom")
LAST = split("Abbott|Brandt|Costa|Duval|Eze|Fischer|Garza|Holt|Iyer|Jansen|Kovac|Lund|Moreau|Novak|Okafor|Pryce")
PLACES = split("Alder|Birchway|Copperfield|Dunmore|Elmstead|Foxglove|Greyrock|Hartwell|Ironwood|Juniper|Kestrel|Larch")


def people(r: Random, count: int) -> list[str]:
    return r.sample([f"{a} {b}" for a, b in product(FIRST, LAST)], count)


def chinese_people(r: Random, count: int) -> list[str]:
    given = split("志强|晓梅|建华|雨桐|海涛|思远|丽娟|俊杰|文静|子轩")
    return r.sample([a + b for a, b in product("王李张刘陈杨赵黄周吴", given)], count)


def firms(r: Random, count: int, trades: str) -> list[str]:
    return r.sample([f"{a} {b}" for a, b in product(PLACES, split(trades))], count)


def days(r: Random, count: int, start: date = date(2024, 1, 1)) -> list[date]:
    """Sorted days from `start` to yesterday."""
    return sorted(start + timedelta(r.randrange((TODAY - start).days)) for _ in range(count))


def after(r: Random, day: date, low: int, high: int) -> date:
    return day + timedelta(r.randint(low, high))


def past(day: date) -> date | None:
    """What has not happened yet is an empty cell."""
    return day if day < TODAY else None


def deadline(day: date) -> date:
    """Nothing falls due today, when people would differ on whether it is overdue."""
    return day + timedelta(1) if day == TODAY else day


def skewed(r: Random, items: Sequence[T]) -> T:
    """Earlier items are likelier."""
    return r.choices(items, [1 / (n + 3) for n in range(len(items))])[0]


def money(r: Random, low: float, high: float) -> float:
    return round(low * (high / low) ** r.random(), 2)
