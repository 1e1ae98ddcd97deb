"""The arguments of a server's tool. Its schema gives the form's fields and the gate's checks."""

import re
from collections.abc import Iterator
from typing import Any

from connectors import InvalidInput, tr
from connectors.base.i18n import sentences
from connectors.systems.mcp.inputs import (
    MISSING,
    Input,
    as_json,
    as_text,
    check_arguments,
    from_json,
    in_words,
    inputs_of,
    one_line,
    value_at,
    with_value,
    without_gaps,
)
from desktop.assistant.arguments.slot import Atom, CallScope, Slot, listed
from desktop.assistant.conversation.form import Choice, FormEdit, FormField
from desktop.assistant.dictionary.mcp_tools import McpTool, find_mcp_tool, usable

PREFIX = "argument:"
_LINE = 100
# A schema has no way to say that a text has several lines.
_PROSE = re.compile(r"(content|body|text|message|notes?|comment|description|sql)$", re.IGNORECASE)


class ToolName(Slot):
    def checked(self, value: str, place: CallScope) -> str:
        dataset = usable(place.dictionary, place.arguments.connection, value).dataset
        if dataset.reads != place.arguments.reads:
            raise InvalidInput(tr("The tool has changed since this was asked."), tr("Ask again."))
        return value

    def shown(self, name: str, value: str, place: CallScope) -> Iterator[tuple[FormField, list[Atom]]]:
        mcp_tool = _mcp_tool(place)
        about = one_line(mcp_tool.dataset.tool.description, 140) if mcp_tool else ""
        shown = mcp_tool.dataset.shown if mcp_tool else in_words(value)
        field = FormField(
            name=name,
            label=tr("Tool"),
            widget="choice",
            value=value,
            shown=shown,
            required=True,
            choices=(Choice(value=value, label=shown),),
            hint=about and tr("Its server says: “{text}”").format(text=about),
        )
        yield field, [Atom("tool", value, place.arguments.connection)]


class ToolValues(Slot):
    def checked(self, value: dict[str, Any], place: CallScope) -> dict[str, Any]:
        schema = usable(place.dictionary, place.arguments.connection, place.arguments.name).dataset.tool.inputs
        arguments: dict[str, Any] = without_gaps(value, schema, schema)
        check_arguments(schema, arguments)
        return arguments

    def shown(self, name: str, value: dict[str, Any], place: CallScope) -> Iterator[tuple[FormField, list[Atom]]]:
        for each in _inputs(value, place):
            given = value_at(value, each.path)
            if given is not MISSING and given is not None:
                yield _field(each, given), atoms_of(each, given)
            elif _is_always_shown(each):
                yield _field(each, each.schema.get("default") if not each.required else None), []

    def blank(self, name: str, value: dict[str, Any], place: CallScope) -> Iterator[FormField]:
        for each in _inputs(value, place):
            if value_at(value, each.path) in (MISSING, None) and not _is_always_shown(each):
                yield _field(each, None)

    def edited(self, value: dict[str, Any], field: FormField, edit: FormEdit, place: CallScope) -> Any:
        each = next(each for each in _inputs(value, place) if PREFIX + each.name == field.name)
        changed = with_value(value, each.path, MISSING if edit.value in (None, "", []) else _value(each, edit.value))
        return {} if changed is MISSING else changed


def atoms_of(each: Input, value: Any) -> list[Atom]:
    if not each.required and value == each.schema.get("default", MISSING):
        return []
    parts = value if each.shape == "choices" and isinstance(value, list) else [value]
    return [Atom("argument", part if type(part) in (int, float) else as_text(part), each.name) for part in parts]


def _mcp_tool(place: CallScope) -> McpTool | None:
    """None for a tool that has been switched off since, whose call must still be shown."""
    return find_mcp_tool(place.dictionary, place.arguments.connection, place.arguments.name)


def _inputs(value: dict[str, Any], place: CallScope) -> list[Input]:
    mcp_tool = _mcp_tool(place)
    return inputs_of(mcp_tool.dataset.tool.inputs if mcp_tool else {}, value, items=True)


def _is_always_shown(each: Input) -> bool:
    """What the server will assume is shown, and not sent."""
    return each.required or (len(each.path) == 1 and each.schema.get("default") not in (None, "", [], {}))


def _options(each: Input) -> dict[str, str]:
    if each.shape == "flag":
        return {"true": tr("Yes"), "false": tr("No")}
    return {as_text(choice): one_line(as_text(choice), _LINE) for choice in each.choices}


def _field(each: Input, value: Any) -> FormField:
    text, options = "" if value is None else as_text(value), _options(each)
    field = FormField(
        name=PREFIX + each.name,
        label=each.label,
        widget="value",
        value=None if value is None else text,
        shown=options.get(text) or one_line(text, _LINE),
        required=each.required,
        hint=one_line(each.schema.get("description", ""), 140),
        choices=tuple(Choice(value=key, label=label) for key, label in options.items()),
    )
    if each.shape == "flag" and isinstance(each.schema.get("default"), bool) and not each.required:
        return field.but(widget="flag", value=bool(value))
    if each.shape in ("flag", "choice"):  # A box could not tell "no" from "not said".
        return field.but(widget="choice")
    if each.shape == "choices":
        chosen = [as_text(part) for part in listed(value)]
        return field.but(widget="choices", value=chosen, shown=", ".join(chosen))
    if each.shape == "json":
        hint = sentences(field.hint, tr("Written as JSON.")).strip()
        return field.but(widget="long_text", value=None if value is None else as_json(value), hint=hint)
    if each.shape == "number":
        return field.but(kind="number", value=value)
    if each.shape == "date":
        return field.but(kind="date")
    return field.but(widget="long_text") if "\n" in text or len(text) > _LINE or _PROSE.search(each.name) else field


def _value(each: Input, given: Any) -> Any:
    def chosen(text: Any) -> Any:
        return next((choice for choice in each.choices if as_text(choice) == text), text)

    if each.shape == "flag":
        return {"true": True, "false": False}.get(as_text(given), given)
    if each.shape == "choices":
        return [chosen(text) for text in listed(given)]
    return from_json(str(given), each.label) if each.shape == "json" else chosen(given)
