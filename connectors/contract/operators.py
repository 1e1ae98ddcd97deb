"""The tests that a filter can make. Forms, checks, wording and each connector's language read them from here."""

import operator
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from connectors.base.i18n import tr

Operator = Literal[
    "is", "is_not", "above", "at_least", "below", "at_most", "between", "contains", "empty", "not_empty"
]  # fmt: skip
Sign = Literal[">", ">=", "<", "<="]

COMPARE: Mapping[Sign, Callable[[Any, Any], bool]] = {
    ">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le,
}  # fmt: skip


class OperatorSpec(NamedTuple):
    # `list`: the cell is among the values, or is not. `bound`: it lies on one side of each. `search`: it holds one.
    # `presence`: there is a cell, or is none.
    family: Literal["list", "bound", "search", "presence"]
    words: Callable[[], str]
    # For a bound, how the cell compares with each value.
    signs: tuple[Sign, ...] = ()
    negated: Operator | None = None
    # The same test with its two sides swapped.
    mirrored: Operator | None = None
    words_for_dates: Callable[[], str] | None = None

    def values_wanted(self, given: int) -> int:
        return 0 if self.family == "presence" else len(self.signs) or max(given, 1)

    def suits(self, kind: str) -> bool:
        """Each system has its own alphabetical order, so text has no bounds."""
        return self.family != ("bound" if kind == "text" else "search")


# In the order that a form offers them.
OPERATORS: Mapping[Operator, OperatorSpec] = {
    "is": OperatorSpec("list", lambda: tr("is"), negated="is_not"),
    "is_not": OperatorSpec("list", lambda: tr("is not"), negated="is"),
    "above": OperatorSpec("bound", lambda: tr("above"), (">",), "at_most", "below", lambda: tr("after")),
    "at_least": OperatorSpec("bound", lambda: tr("at least"), (">=",), "below", "at_most", lambda: tr("on or after")),
    "below": OperatorSpec("bound", lambda: tr("below"), ("<",), "at_least", "above", lambda: tr("before")),
    "at_most": OperatorSpec("bound", lambda: tr("at most"), ("<=",), "above", "at_least", lambda: tr("on or before")),
    "between": OperatorSpec("bound", lambda: tr("between"), (">=", "<=")),
    "contains": OperatorSpec("search", lambda: tr("contains")),
    "empty": OperatorSpec("presence", lambda: tr("is empty"), negated="not_empty"),
    "not_empty": OperatorSpec("presence", lambda: tr("is not empty")),
}
# Those that set one bound.
COMPARISONS: Mapping[str, Sign] = {op: spec.signs[0] for op, spec in OPERATORS.items() if len(spec.signs) == 1}
NEGATED: Mapping[str, Operator] = {op: spec.negated for op, spec in OPERATORS.items() if spec.negated}
MIRRORED: Mapping[str, Operator] = {op: spec.mirrored for op, spec in OPERATORS.items() if spec.mirrored}
WITHOUT_VALUES = tuple(op for op, spec in OPERATORS.items() if spec.family == "presence")
SEARCHES = tuple(op for op, spec in OPERATORS.items() if spec.family == "search")


def operators_for(kind: str) -> tuple[Operator, ...]:
    return tuple(op for op, spec in OPERATORS.items() if spec.suits(kind))


def usual_operator(kind: str, role: str) -> Operator:
    """What a new condition on such a field starts with."""
    return "contains" if role == "text" else "is" if kind == "text" else "at_least"
