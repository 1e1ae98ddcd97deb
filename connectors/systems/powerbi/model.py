"""What a semantic model consists of, and how its INFO views say so."""

from collections.abc import Callable
from typing import Any, NamedTuple

from connectors.bi import Storage

_STORAGE: dict[str, Storage] = {
    **dict.fromkeys(("text", "string"), "text"),
    **dict.fromkeys(("integer", "int64", "number", "double", "decimal", "currency"), "number"),
    **dict.fromkeys(("date", "datetime"), "date"),
    **dict.fromkeys(("true/false", "boolean"), "boolean"),
}


class ModelPlace(NamedTuple):
    table: str
    name: str


class ModelColumn(NamedTuple):
    place: ModelPlace
    storage: Storage
    is_hidden: bool = False
    is_key: bool = False
    pattern: str = ""


class ModelMeasure(NamedTuple):
    place: ModelPlace
    # Empty for an account that may not see it.
    formula: str = ""
    pattern: str = ""


class SemanticModel(NamedTuple):
    columns: list[ModelColumn]
    measures: list[ModelMeasure]
    # The active ones, from the many side to the one side.
    relationships: dict[ModelPlace, ModelPlace]
    hidden_tables: frozenset[str] = frozenset()

    def columns_of(self, table: str) -> list[ModelColumn]:
        return [column for column in self.columns if column.place.table == table]


def discovered(view: Callable[[str], list[dict[str, Any]]]) -> SemanticModel:
    columns = [
        ModelColumn(
            ModelPlace(row["Table"], row["Name"]),
            storage,
            bool(row["IsHidden"]),
            bool(row.get("IsKey") or row.get("IsUnique")),
            row.get("FormatString") or "",
        )
        for row in view("COLUMNS")
        if row["DataCategory"] != "RowNumber" and (storage := _STORAGE.get(str(row["DataType"]).lower()))
    ]
    measures = [
        ModelMeasure(ModelPlace(row["Table"], row["Name"]), row.get("Expression") or "", row.get("FormatString") or "")
        for row in view("MEASURES")
        if not row["IsHidden"] and _STORAGE.get(str(row["DataType"]).lower(), "number") == "number"
    ]
    relationships = {
        ModelPlace(row["FromTable"], row["FromColumn"]): ModelPlace(row["ToTable"], row["ToColumn"])
        for row in view("RELATIONSHIPS")
        if row["IsActive"] and row["ToCardinality"] == "One"
    }
    hidden = frozenset(row["Name"] for row in view("TABLES") if row["IsHidden"])
    return SemanticModel(columns, measures, relationships, hidden)
