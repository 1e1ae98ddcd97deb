"""Bring the Chinese catalogue up to date with the source, and list what is untranslated.

python scripts/translations.py                     update, and list the untranslated strings
python scripts/translations.py --json > todo.json  the same list, as {"source": ""}
python scripts/translations.py --fill todo.json    take translations from {"source": "translation"}
"""

import argparse
import ast
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("connectors", "desktop", "role_templates")
CATALOGUE = Path("connectors/base/translations/zh.ts")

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
    """Each `tr` call's place and text. The text is None unless the argument is one literal."""
    # Not pyside6-lupdate: it does not see a call inside an f-string, and would drop its translation as obsolete.
    for path, tree in _trees(root):
        for node in ast.walk(tree):
            match node:
                case ast.Call(func=ast.Name(id="tr") | ast.Attribute(attr="tr")):
                    yield f"{path}:{node.lineno}", _literal(node)


def bypasses(root: Path) -> Iterator[str]:
    """Words that are shown without `tr`, and calls of it on import, before the language is known."""
    for path, tree in _trees(root):
        yield from (f"{path}:{call.lineno}: tr on import" for call in _run_on_import(tree) if _name(call) == "tr")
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


def _literal(call: ast.Call) -> str | None:
    match call:
        case ast.Call(args=[ast.Constant(value=str(text))], keywords=[]):
            return text
    return None


def placeholders(text: str) -> set[tuple[str, str | None, str | None]]:
    return {(name, spec, conversion) for _, name, spec, conversion in Formatter().parse(text) if name is not None}


def fits(source: str, translation: str) -> bool:
    try:
        return placeholders(source) == placeholders(translation)
    except ValueError:  # An unmatched brace.
        return False


def read(path: Path) -> dict[str, str]:
    messages = ElementTree.parse(path).iter("message")
    return {message.findtext("source", ""): message.findtext("translation", "") for message in messages}


def write(path: Path, catalogue: dict[str, str]) -> None:
    """Sorted, in one context and with no locations, so that moving code leaves the file as it is."""
    document = ElementTree.Element("TS", version="2.1", language="zh_CN")
    context = ElementTree.SubElement(document, "context")
    ElementTree.SubElement(context, "name").text = "Countersign"
    for source, translation in sorted(catalogue.items()):
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = source
        ElementTree.SubElement(message, "translation", {} if translation else {"type": "unfinished"}).text = translation
    ElementTree.indent(document, "    ")
    body = ElementTree.tostring(document, encoding="unicode", short_empty_elements=False)
    path.write_text(f'<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n{body}\n', encoding="utf-8", newline="\n")


def update(root: Path, filled: dict[str, str]) -> dict[str, str]:
    """Add new strings, drop obsolete ones and keep the rest, except where `filled` has a translation."""
    filled = {source: translation for source, translation in filled.items() if translation}
    if unfit := [source for source, translation in filled.items() if not fits(source, translation)]:
        raise SystemExit("\n".join(["Nothing was written. Give these the placeholders of their source:", *unfit]))
    known = read(root / CATALOGUE) | filled
    catalogue = {text: known.get(text, "") for _, text in calls(root) if text}
    write(root / CATALOGUE, catalogue)
    return catalogue


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--fill", type=Path, metavar="FILE", help="a JSON object of source to translation")
    parser.add_argument("--json", action="store_true", help="list in the form that --fill takes")
    arguments = parser.parse_args()
    filled = json.loads(arguments.fill.read_bytes()) if arguments.fill else {}
    catalogue = update(ROOT, filled)
    for source in filled:
        if source not in catalogue:
            print(f"Not in the source, so left out: {source!r}", file=sys.stderr)
    missing = {text: place for place, text in calls(ROOT) if text and not catalogue.get(text)}
    if arguments.json:
        print(json.dumps(dict.fromkeys(missing, ""), ensure_ascii=False, indent=2))
    else:
        for text, place in missing.items():
            print(f"{place}: {text!r}")
    print(f"{len(missing):,} of {len(catalogue):,} strings are untranslated.", file=sys.stderr)


if __name__ == "__main__":
    main()
