"""The contract between Countersign and the systems that it reads and writes."""

from importlib import import_module
from typing import TYPE_CHECKING

from connectors.errors import (
    AmbiguousFile,
    CountersignError,
    InvalidInput,
    NotPermitted,
    OutcomeUnknown,
    SignInNeeded,
    Stale,
    Stopped,
    Unavailable,
    UnreadableFile,
)
from connectors.i18n import tr
from connectors.stop import StopSignal

if TYPE_CHECKING:
    from connectors.change import Change, ChangeRequest, Operation, RowChange, RowOutcome
    from connectors.contract import Connector
    from connectors.description import ROW, Dataset, Field, Link, Metric, Offered, Relation, Target, Term, UsualFilter
    from connectors.organisation import Organisation, Person, SigningRule
    from connectors.query import Evidence, Filter, Group, Line, Measure, Period, Query, Threshold
    from connectors.value import Cell, Value
else:

    def __getattr__(name: str) -> object:
        """These need pydantic, which the window's first paint does not wait for."""
        modules = ("value", "description", "query", "change", "organisation", "contract") if name in __all__ else ()
        for module in modules:
            if name in (names := vars(import_module(f"connectors.{module}"))):
                return globals().setdefault(name, names[name])
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "ROW",
    "AmbiguousFile",
    "Cell",
    "Change",
    "ChangeRequest",
    "Connector",
    "CountersignError",
    "Dataset",
    "Evidence",
    "Field",
    "Filter",
    "Group",
    "InvalidInput",
    "Line",
    "Link",
    "Measure",
    "Metric",
    "NotPermitted",
    "Offered",
    "Operation",
    "Organisation",
    "OutcomeUnknown",
    "Period",
    "Person",
    "Query",
    "Relation",
    "RowChange",
    "RowOutcome",
    "SignInNeeded",
    "SigningRule",
    "Stale",
    "StopSignal",
    "Stopped",
    "Target",
    "Term",
    "Threshold",
    "Unavailable",
    "UnreadableFile",
    "UsualFilter",
    "Value",
    "tr",
]
