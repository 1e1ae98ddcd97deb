"""A tool's schema as a flat list of inputs, from which its form and its draft are both made."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from connectors.base.errors import InvalidInput
from connectors.base.i18n import tr
from connectors.systems.mcp.schema import Schema, faults_in, plain

Path = tuple[str | int, ...]
# json: whatever has no simpler shape, typed as JSON.
Shape = Literal["text", "number", "date", "flag", "choice", "choices", "json"]
MISSING: Any = object()
LONGEST_ARGUMENTS = 200_000
# Deeper or longer than this, a part is one input.
_DEEPEST, _MOST_ITEMS = 4, 12


@dataclass(frozen=True)
class Input:
    path: Path
    label: str
    shape: Shape
    required: bool
    schema: Schema
    choices: tuple[Any, ...] = ()

    @property
    def name(self) -> str:
        return ".".join(str(part).replace("~", "~0").replace(".", "~1") for part in self.path) or "~"


def inputs_of(schema: Schema, arguments: dict[str, Any], *, items: bool) -> list[Input]:
    """With `items`, a list has inputs for each item that it holds, and for one more."""

    def within(node: Schema, path: Path, label: str, required: bool) -> Iterator[Input]:
        value, deeper = value_at(arguments, path), len(path) < _DEEPEST
        empty = value is MISSING or value is None
        item = plain(node.get("items"), schema)
        if node.get("properties") and deeper and (empty or isinstance(value, dict)):
            given = dict.fromkeys(value if isinstance(value, dict) else ())
            for key in dict.fromkeys([*node["properties"], *node["required"], *given]):
                part = plain(node["properties"].get(key, node.get("additionalProperties")), schema)
                named = " · ".join(filter(None, [label, one_line(part.get("title") or in_words(key), 60)]))
                yield from within(part, (*path, key), named, key in node["required"] and (required or not empty))
        elif item and "enum" not in item and items and deeper and (empty or _is_a_short_list(value)):
            count = 0 if empty else len(value)
            for place in range(count + (count < node.get("maxItems", count + 1))):
                needed = required and place < node.get("minItems", 0 if value == [] else 1)
                about = {"description": node.get("description", "")} if not place else {}
                yield from within(about | item, (*path, place), f"{label} {place + 1}", needed)
        else:
            choices = tuple(each for each in node.get("enum") or item.get("enum") or () if each is not None)
            yield Input(path, label or tr("Details"), _shape(node, choices), required, node, choices)

    root = plain(schema, schema)
    return list(within(root, (), "", True)) if root["properties"] or arguments or _is_open(schema) else []


def check_arguments(schema: Schema, arguments: dict[str, Any]) -> None:
    """Against the whole schema, naming each input as its form does."""
    try:
        size = len(json.dumps(arguments, ensure_ascii=False, allow_nan=False).encode())
    except ValueError:
        raise InvalidInput(tr("The details hold a number or a character that cannot be sent.")) from None
    if size > LONGEST_ARGUMENTS:
        raise InvalidInput(tr("A tool can be given at most {count} KB.").format(count=LONGEST_ARGUMENTS // 1000))
    faults = faults_in(arguments, schema)
    labels = {each.path: each.label for each in inputs_of(schema, arguments, items=True)} if faults else {}

    def label(path: Path) -> str:
        return labels.get(path) or " · ".join(in_words(str(part)) for part in path) or tr("Details")

    said = []
    for fault in faults:
        path = tuple(fault.absolute_path)
        if fault.validator == "required":
            absent = (key for key in fault.validator_value if key not in fault.instance)
            said += [tr("{field} cannot be empty.").format(field=label((*path, key))) for key in absent]
        else:
            reason = one_line(fault.message, 200)
            said.append(tr("{field} does not fit the tool: {reason}.").format(field=label(path), reason=reason))
    if said:
        raise InvalidInput(" ".join(list(dict.fromkeys(said))[:4]))


def value_at(value: Any, path: Path) -> Any:
    for part in path:
        if isinstance(part, int) and isinstance(value, list) and part < len(value):
            value = value[part]
        else:
            value = value.get(part, MISSING) if isinstance(value, dict) else MISSING
    return value


def with_value(whole: Any, path: Path, value: Any) -> Any:
    """A copy. `MISSING` takes a value out, and with it whatever is left empty. In a list, None keeps its place."""
    if not path:
        return value
    part, inner = path[0], with_value(value_at(whole, path[:1]), path[1:], value)
    if isinstance(part, str):
        changed = (whole if isinstance(whole, dict) else {}) | {part: inner}
        return {key: each for key, each in changed.items() if each is not MISSING} or MISSING
    listed = [*whole] if isinstance(whole, list) else []
    listed += [None] * (part + 1 - len(listed))
    listed[part] = None if inner is MISSING else inner
    return listed if any(each is not None for each in listed) else MISSING


def without_gaps(value: Any, node: Any, root: Schema) -> Any:
    """Without each null that the schema does not allow: an item that was emptied, or a model's way to leave one out."""
    node = plain(node, root)

    def stays(each: Any, declared: Any) -> bool:
        part = plain(declared, root)
        return each is not None or bool(part.get("nullable")) or part.get("type", "null") == "null"

    if isinstance(value, list):
        return [without_gaps(each, node.get("items"), root) for each in value if stays(each, node.get("items"))]
    if isinstance(value, dict):
        parts = node.get("properties", {})
        return {k: without_gaps(v, parts.get(k), root) for k, v in value.items() if stays(v, parts.get(k))}
    return value


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else as_json(value)


def as_json(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) < 60 else json.dumps(value, ensure_ascii=False, indent=2)


def from_json(text: str, label: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise InvalidInput(
            tr("{field} must be written as JSON.").format(field=label), tr("Check its brackets, quotes and commas.")
        ) from None


def in_words(name: str) -> str:
    """ "dryRun" and "dry_run" are "Dry run"."""
    spaced = re.sub(r"(?<=[a-z\d])(?=[A-Z])|[\W_]+", " ", name).split()
    text = " ".join(word if word.isupper() else word.lower() for word in spaced)
    return text[:1].upper() + text[1:] or name


def one_line(text: object, longest: int) -> str:
    line = "".join(filter(str.isprintable, " ".join(str(text).split())))
    return line if len(line) <= longest else f"{line[:longest].rpartition(' ')[0] or line[: longest - 1]}…"


def _is_a_short_list(value: Any) -> bool:
    return isinstance(value, list) and len(value) <= _MOST_ITEMS


def _is_open(schema: Schema) -> bool:
    """It takes arguments without listing them."""
    return any(schema.get(key) for key in ("additionalProperties", "patternProperties", "anyOf", "oneOf", "required"))


def _shape(node: Schema, choices: tuple[Any, ...]) -> Shape:
    if choices:
        return "choice" if "enum" in node else "choices"
    shapes: dict[str, Shape] = {"string": "text", "number": "number", "integer": "number", "boolean": "flag"}
    shape = shapes.get(node.get("type", ""), "json")
    return "date" if shape == "text" and node.get("format") == "date" else shape
