"""The contract between Countersign and the systems that it reads and writes."""

from importlib import import_module
from typing import TYPE_CHECKING

from connectors.base.errors import (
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
from connectors.base.i18n import tr
from connectors.stop import StopSignal

if TYPE_CHECKING:
    from connectors.base.value import Cell, Value
    from connectors.connector import Connector
    from connectors.contract.change import Change, ChangeRequest, Operation, RowChange, RowOutcome
    from connectors.contract.description import (
        ROW,
        Dataset,
        Field,
        Link,
        Metric,
        Offered,
        Relation,
        Target,
        Term,
        UsualFilter,
    )
    from connectors.contract.organisation import Organisation, Person, SigningRule
    from connectors.contract.query import Evidence, Filter, Group, Line, Measure, Period, Query, Threshold
else:

    def __getattr__(name: str) -> object:
        """These need pydantic, which the window's first paint does not wait for."""
        modules = ("base.value", "contract.description", "contract.query", "contract.change", "contract.organisation")
        for module in (*modules, "connector") if name in __all__ else ():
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
