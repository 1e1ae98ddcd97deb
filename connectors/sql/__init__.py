"""Read-only SQL, for what a `Query` cannot say."""

from collections.abc import Sequence

from connectors.contract.description import Dataset
from connectors.sql.values import SqlPlan, SqlResult

__all__ = ["SqlPlan", "SqlResult", "inspect"]


def inspect(sql: str, datasets: Sequence[Dataset]) -> SqlPlan:
    """What a statement would do. Raises `InvalidInput` unless it is one SELECT over these datasets' own fields."""
    from connectors.sql.plan import plan_of  # sqlglot is slow to import.

    return plan_of(sql, datasets)
