"""Finds the visible strings of the source, and those that are shown untranslated."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages.pofile import read_po

from tests.support import ROOT

PACKAGES = ("connectors", "desktop", "role_templates")
CATALOGUE = ROOT / "connectors/base/translations/zh/LC_MESSAGES/countersign.po"

# What shows text to a person, and how many of its first arguments are such text.
_SHOWING = {
    1: "Label Elided Chip Notice Prose Button MenuButton Disclosure StateLine Picker ValueInput RowsView QLabel "
    "QPushButton QCheckBox QRadioButton labelled close_button progress_bar tip say setText setToolTip loading "
    "setPlaceholderText setAccessibleName setAccessibleDescription setWindowTitle addAction show_trouble saying Output",
    2: "Section Confirmation entry line_edit empty announce showMessage CountersignError InvalidInput NotPermitted "
    "Unavailable OutcomeUnknown UnreadableFile AmbiguousFile",
}
_SHOWN_ARGUMENTS = {name: count for count, names in _SHOWING.items() for name in names.split()}
_SHOWN_KEYWORDS = ("help", "placeholder", "empty", "next_step")
# The product's name, and examples of addresses.
_SAME_IN_EVERY_LANGUAGE = re.compile(r"Countersign|\S*example\S*|<[^>]*>|\{[^}]*\}")


def _trees(root: Path) -> Iterator[tuple[str, ast.Module]]:
    for path in sorted(path for package in PACKAGES for path in (root / package).rglob("*.py")):
        yield path.relative_to(root).as_posix(), ast.parse(path.read_bytes(), path)


def calls(root: Path) -> Iterator[tuple[str, str | None]]:
    """Each translated text and its place. The text is None unless it is one literal that Babel can find."""
    for path, tree in _trees(root):
        hidden = {id(part) for node in ast.walk(tree) if isinstance(node, ast.JoinedStr) for part in ast.walk(node)}
        for node in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            for text in node.args[: {"tr": 1, "ntr": 2}.get(_name(node), 0)]:
                found = isinstance(text, ast.Constant) and id(node) not in hidden
                yield f"{path}:{node.lineno}", text.value if found else None


def bypasses(root: Path) -> Iterator[str]:
    """Words that are shown without `tr`, and calls of it on import, before the language is known."""
    for path, tree in _trees(root):
        yield from (
            f"{path}:{call.lineno}: tr on import" for call in _run_on_import(tree) if _name(call) in ("tr", "ntr")
        )
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            # A report's `say` takes the key of a phrase that its template has in both languages.
            by_key = _name(call) == "say" and path.startswith("role_templates")
            shown = call.args[: 0 if by_key else _SHOWN_ARGUMENTS.get(_name(call), 0)]
            shown += [keyword.value for keyword in call.keywords if keyword.arg in _SHOWN_KEYWORDS]
            for text in (text for argument in shown for text in _spelled_out(argument)):
                if re.search(r"[A-Za-z]{2}", _SAME_IN_EVERY_LANGUAGE.sub("", text)):
                    yield f"{path}:{call.lineno}: {text!r}"


def _name(call: ast.Call) -> str:
    return getattr(call.func, "id", "") or getattr(call.func, "attr", "")


def _run_on_import(node: ast.AST) -> Iterator[ast.Call]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Call):
            yield child
        if not isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            yield from _run_on_import(child)


def _spelled_out(node: ast.expr) -> list[str]:
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.JoinedStr(values=parts) | ast.BoolOp(values=parts):
            return [text for part in parts for text in _spelled_out(part)]
        case ast.IfExp(body=one, orelse=other) | ast.BinOp(left=one, right=other):
            return _spelled_out(one) + _spelled_out(other)
        case ast.Call(func=ast.Attribute(value=template, attr="format" | "join")):
            return _spelled_out(template)
    return []


def placeholders(text: str) -> set[tuple[str, str | None, str | None]]:
    return {(name, spec, conversion) for _, name, spec, conversion in Formatter().parse(text) if name is not None}


def fits(source: str, translation: str) -> bool:
    try:
        return placeholders(source) == placeholders(translation)
    except ValueError:  # An unmatched brace.
        return False


def catalogue():
    with CATALOGUE.open("rb") as file:
        return read_po(file)


def translations():
    """By each English form."""
    forms = ((each.id, each.string[0]) if each.pluralizable else ((each.id,), each.string) for each in catalogue())
    return {source: text for sources, text in forms for source in sources if source}
