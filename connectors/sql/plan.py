"""Puts together what can be known about a statement without running it."""

from collections.abc import Sequence

from connectors.contract.description import Dataset
from connectors.sql.constants import constants_of, typed_columns
from connectors.sql.fan_out import aggregates_over_joins
from connectors.sql.parsing import parse
from connectors.sql.values import SqlPlan
from connectors.sql.wording import describe


def plan_of(sql: str, datasets: Sequence[Dataset]) -> SqlPlan:
    tree = parse(sql, datasets)
    conditions, others = constants_of(tree)
    return SqlPlan(
        datasets=tuple(dataset.name for dataset in tree.datasets.values()),
        description=describe(tree),
        conditions=conditions,
        other_constants=others,
        typed_columns=typed_columns(tree),
        joins_may_multiply=bool(aggregates_over_joins(tree)),
    )
