"""The ways to make one figure of many rows. A new one is a name and a row here, and every connector has it."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from connectors.base.i18n import tr

Aggregate = Literal["sum", "average", "median", "minimum", "maximum", "count", "count_distinct"]


class AggregateSpec(NamedTuple):
    """In each piece of SQL, {} stands for the column."""

    formula: Callable[[], str]
    # As a model reads and writes it.
    sql: str
    # Where an engine needs other words.
    in_duckdb: str = ""
    in_postgres: str = ""
    # It counts cells, so it takes any field and has no unit.
    counts: bool = False
    # The figures of the groups add up to that of the whole.
    adds_up: bool = False
    # It stands for a typical row, so an answer says how many empty cells were skipped.
    typical: bool = False
    # How it follows from a remote system's {cells}, {total}, {least} and {greatest} of each group. Without this,
    # the values themselves are fetched.
    from_totals: str = ""


# In the order that a form offers them. fsum keeps the cents that a plain floating-point sum loses over many rows.
AGGREGATES: Mapping[Aggregate, AggregateSpec] = {
    "sum": AggregateSpec(lambda: tr("Sum of {field}"), "SUM({})", "fsum({})", adds_up=True, from_totals="{total}"),
    "average": AggregateSpec(
        lambda: tr("Average {field}"), "AVG({})", "favg({})", typical=True, from_totals="{total} / nullif({cells}, 0)"
    ),
    "median": AggregateSpec(
        lambda: tr("Median {field}"),
        "MEDIAN({})",
        in_postgres="percentile_cont(0.5) WITHIN GROUP (ORDER BY {})",
        typical=True,
    ),
    "maximum": AggregateSpec(lambda: tr("Highest {field}"), "MAX({})", from_totals="{greatest}"),
    "minimum": AggregateSpec(lambda: tr("Lowest {field}"), "MIN({})", from_totals="{least}"),
    "count": AggregateSpec(
        lambda: tr("Rows with a {field}"), "COUNT({})", counts=True, adds_up=True, from_totals="coalesce({cells}, 0)"
    ),
    "count_distinct": AggregateSpec(lambda: tr("Count of distinct {field}"), "COUNT(DISTINCT {})", counts=True),
}
