"""The contract between Countersign and the systems that it reads and writes."""

from connectors.change import Change, ChangeRequest, Operation, RowChange, RowOutcome
from connectors.contract import Connector
from connectors.description import ROW, Dataset, Field, Link, Metric, Relation, Target, Term, UsualFilter
from connectors.errors import (
    AmbiguousFile,
    CountersignError,
    InvalidInput,
    NotPermitted,
    OutcomeUnknown,
    Stopped,
    Unavailable,
    UnreadableFile,
)
from connectors.i18n import tr
from connectors.organisation import Organisation, Person, SigningRule
from connectors.query import Evidence, Filter, Group, Line, Measure, Period, Query, Threshold
from connectors.stop import StopSignal
from connectors.value import Cell, Value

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
    "Operation",
    "Organisation",
    "OutcomeUnknown",
    "Period",
    "Person",
    "Query",
    "Relation",
    "RowChange",
    "RowOutcome",
    "SigningRule",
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
