"""A call's arguments as the cells of a draft, and back again with nothing lost."""

from contextlib import suppress
from typing import Any

from connectors.base.errors import InvalidInput
from connectors.base.i18n import Language, speaking, tr
from connectors.base.value import Cell
from connectors.contract.description import Field, Term
from connectors.rules import UNSTORABLE
from connectors.systems.mcp.inputs import (
    LONGEST_ARGUMENTS,
    MISSING,
    Input,
    as_json,
    as_text,
    from_json,
    inputs_of,
    value_at,
    with_value,
)
from connectors.systems.mcp.schema import Schema

# No input has these names. The rest is what a cell cannot hold exactly, such as an empty text or a null.
TOOL, REST = "~tool", "~rest"
_YES, _NO = "Yes", "No"
_LANGUAGES: tuple[Language, ...] = ("en", "zh")


def fields_of(tool: str, schema: Schema) -> tuple[Field, ...]:
    terms = _terms()
    return (
        Field(name=TOOL, kind="text", role="name", values=(tool,), closed=True, writable=False, **dict(terms[TOOL])),
        *(_field(each, terms) for each in inputs_of(schema, {}, items=False)),
        Field(name=REST, kind="text", role="text", longest=LONGEST_ARGUMENTS, **dict(terms[REST])),
    )


def cells_of(tool: str, schema: Schema, arguments: dict[str, Any]) -> dict[str, Cell]:
    cells: dict[str, Cell] = {TOOL: tool}
    rest: Any = arguments
    for each in inputs_of(schema, {}, items=False):
        if (cell := _cell(each, value_at(arguments, each.path))) is not None:
            cells[each.name], rest = cell, with_value(rest, each.path, MISSING)
    return cells | ({REST: as_json(rest)} if rest and rest is not MISSING else {})


def arguments_in(schema: Schema, cells: dict[str, Cell]) -> dict[str, Any]:
    arguments = from_json(str(cells.get(REST) or "{}"), tr("Other details"))
    for each in inputs_of(schema, {}, items=False):
        if isinstance(arguments, dict) and (cell := cells.get(each.name)) is not None:
            arguments = with_value(arguments, each.path, _value(each, cell))
    if not isinstance(arguments, dict):
        raise InvalidInput(
            tr("{field} must be written as JSON.").format(field=tr("Other details")),
            tr("Check its brackets, quotes and commas."),
        )
    return arguments


def _cell(each: Input, value: Any) -> Cell:
    """None unless a draft would give the very same value back."""
    if value is MISSING or value is None:
        return None
    cell = as_json(value) if each.shape in ("json", "choices") else as_text(value) if each.shape == "choice" else value
    if each.shape == "flag":
        cell = _YES if value else _NO
    with suppress(InvalidInput, TypeError):
        stored = _field(each, {}).checked(cell)
        back = None if stored is None or UNSTORABLE.search(str(stored)) else _value(each, stored)
        if back == value and isinstance(back, bool) == isinstance(value, bool):
            return stored
    return None


def _value(each: Input, cell: Cell) -> Any:
    if each.shape in ("json", "choices"):
        return from_json(str(cell), each.label)
    if each.shape == "choice":
        return next((choice for choice in each.choices if as_text(choice) == cell), cell)
    return cell == _YES if each.shape == "flag" else cell


def _field(each: Input, terms: dict[str, Term]) -> Field:
    field = Field(name=each.name, label=each.label, kind="text", role="text", longest=LONGEST_ARGUMENTS)
    if each.shape in ("number", "date"):
        return field.but(kind=each.shape)
    if each.shape == "choice":
        return field.but(closed=True, values=tuple(map(as_text, each.choices)))
    if each.shape == "flag":
        return field.but(closed=True, values=(_YES, _NO), value_terms={k: terms[k] for k in (_YES, _NO) if k in terms})
    return field


def _terms() -> dict[str, Term]:
    """In every language, since a signer may read another than the requester."""
    said = {}
    for language in _LANGUAGES:
        with speaking(language):
            said[language] = {TOOL: tr("Tool"), REST: tr("Other details, as JSON"), _YES: tr("Yes"), _NO: tr("No")}
    return {key: Term(label=label, translations={"zh": said["zh"][key]}) for key, label in said["en"].items()}
