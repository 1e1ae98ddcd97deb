"""Bring the Chinese catalogue up to date with the source, and list what is untranslated.

python scripts/translations.py                     update, and list the untranslated strings
python scripts/translations.py --json > todo.json  the same list, as {"source": ""}
python scripts/translations.py --fill todo.json    take translations from {"source": "translation"}
"""

import argparse
import ast
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("connectors", "desktop", "role_templates")
CATALOGUE = Path("connectors/translations/zh.ts")


def calls(root: Path) -> Iterator[tuple[str, str | None]]:
    """Each `tr` call's place and text. The text is None unless the argument is one literal."""
    # Not pyside6-lupdate: it does not see a call inside an f-string, and would drop its translation as obsolete.
    for path in sorted(path for package in PACKAGES for path in (root / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes(), path)):
            match node:
                case ast.Call(func=ast.Name(id="tr") | ast.Attribute(attr="tr")):
                    yield f"{path.relative_to(root).as_posix()}:{node.lineno}", _literal(node)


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
