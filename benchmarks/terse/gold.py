"""A case, and the pandas helpers with which its answer is computed."""

from typing import Any, NamedTuple

import pandas as pd
from fiction import TODAY

NOW = pd.Timestamp(TODAY)
Tables = dict[str, pd.DataFrame]


class Case(NamedTuple):
    request: str
    sql: str
    answer: Any  # One value; a list of names; or a Series, which gives a name and a value a row.


def top(values: pd.Series, count: int = 1) -> pd.Series:
    """The largest values. A tie at the cut-off is an error, as the request would have two answers."""
    ranked = values.dropna().sort_values(ascending=False)
    if abs(ranked.iloc[count - 1] - ranked.iloc[count]) < 1e-9:
        raise ValueError(f"Tie at the cut-off:\n{ranked.head(count + 1)}")
    return ranked.head(count)


def highest(values: pd.Series, count: int = 1) -> list[Any]:
    return list(top(values, count).index)


def lowest(values: pd.Series, count: int = 1) -> list[Any]:
    return highest(-values, count)


def where(test: pd.Series) -> list[Any]:
    """The names for which a test holds."""
    return list(test.index[test])


def total(table: pd.DataFrame, by: str, column: str) -> pd.Series:
    return table.groupby(by)[column].sum()


def ratio(table: pd.DataFrame, by: str, above: str, below: str) -> pd.Series:
    return total(table, by, above) / total(table, by, below)


def during(table: pd.DataFrame, column: str, period: str) -> pd.DataFrame:
    """The rows of a period such as "2025", "2026Q1" or "2026-05"."""
    span = pd.Period(period)
    return table[table[column].between(span.start_time, span.end_time)]


def change(before: pd.Series, now: pd.Series) -> pd.Series:
    """A name that is missing from one period has nothing in it."""
    return now.sub(before, fill_value=0)


def without(names: pd.Series, others: pd.Series) -> list[Any]:
    return list(set(names) - set(others))
