"""Writes the policy templates, and the reference in docs/central-policy.md, from connectors/central_policy/keys.py."""

import json
import plistlib
import re
import uuid
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, indent, tostring

from connectors.base.i18n import Language, current_language, speaking, tr
from connectors.central_policy import Managed
from connectors.central_policy.declaration import Key
from connectors.central_policy.formats import LANGUAGES
from connectors.central_policy.sources import DOMAIN, REGISTRY_KEY

ROOT = Path(__file__).resolve().parents[1]
FOLDER, MANUAL = ROOT / "packaging" / "policy", ROOT / "docs" / "central-policy.md"
LOCALES: dict[str, Language] = {"en-US": "en", "zh-CN": "zh"}
_EXAMPLE = {"en": "For example:", "zh": "例如："}
_SCHEMA = {
    "xmlns": "http://schemas.microsoft.com/GroupPolicy/2006/07/PolicyDefinitions",
    "revision": "1.0",
    "schemaVersion": "1.0",
}
_REGISTRY_TYPES = {"switch": "DWORD", "number": "DWORD", "text": "SZ", "choice": "SZ", "lines": "MULTI_SZ"}
# The editor's own limit is 1,023 characters, which a few connections pass.
_LONGEST = "65535"


def _node(tag: str, *inside: Element | str, **attributes: str) -> Element:
    node = Element(tag, attributes)
    node.text = "".join(each for each in inside if isinstance(each, str)) or None
    node.extend(each for each in inside if not isinstance(each, str))
    return node


def _document(root: Element) -> str:
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'


def _element(key: Key[Any]) -> Element:
    named = {"id": key.name, "valueName": key.name}
    match key.format.control:
        case "number":
            least, most = map(str, key.format.bounds)
            return _node("decimal", **named, required="true", minValue=least, maxValue=most)
        case "text":
            return _node("text", **named, required="true")
        case "lines":  # An empty list means something.
            return _node("multiText", **named, maxLength=_LONGEST)
    items = (
        _node("item", _node("value", _node("string", code)), displayName=f"$(string.language_{code})")
        for code in LANGUAGES
    )
    return _node("enum", *items, **named, required="true")


def _policy(key: Key[Any]) -> Element:
    policy = _node(
        "policy",
        _node("parentCategory", ref="Countersign"),
        _node("supportedOn", ref="supported"),
        name=key.name,
        **{"class": "Machine"},
        displayName=f"$(string.{key.name})",
        explainText=f"$(string.{key.name}_help)",
        key=REGISTRY_KEY,
    )
    if key.format.control == "switch":
        policy.set("valueName", key.name)
        policy.append(_node("enabledValue", _node("decimal", value="1")))
        policy.append(_node("disabledValue", _node("decimal", value="0")))
    else:
        policy.set("presentation", f"$(presentation.{key.name})")
        policy.append(_node("elements", _element(key)))
    return policy


def admx() -> str:
    supported = _node("definition", name="supported", displayName="$(string.supported)")
    return _document(
        _node(
            "policyDefinitions",
            _node("policyNamespaces", _node("target", prefix="countersign", namespace="Countersign.Policies")),
            _node("resources", minRequiredRevision="1.0"),
            _node("supportedOn", _node("definitions", supported)),
            _node("categories", _node("category", name="Countersign", displayName="$(string.Countersign)")),
            _node("policies", *map(_policy, Managed.declared())),
            **_SCHEMA,
        )
    )


def _presentation(key: Key[Any]) -> Element:
    label, control = key.words().label, key.format.control
    if control == "text":
        shown = _node("textBox", _node("label", label), refId=key.name)
    else:
        tag = {"number": "decimalTextBox", "lines": "multiTextBox", "choice": "dropdownList"}[control]
        shown = _node(tag, label, refId=key.name, **({"defaultValue": str(key.example)} if control == "number" else {}))
    return _node("presentation", shown, id=key.name)


def _help(key: Key[Any]) -> str:
    example = key.example
    if isinstance(example, list) and all(isinstance(line, str) for line in example):
        example = "\n".join(example)
    elif isinstance(example, list | dict):
        example = json.dumps(example)
    elif isinstance(example, str) and example.startswith("/mnt/"):
        example = "\\" + example.replace("/mnt", "/server", 1).replace("/", "\\")
    typed = key.format.control in ("text", "lines")
    return key.words().meaning + (f"\n\n{_EXAMPLE[current_language()]}\n{example}" if typed else "")


def adml(language: Language) -> str:
    keys = Managed.declared()
    with speaking(language):
        strings = {"Countersign": "Countersign", "supported": "Countersign"}
        strings |= {f"language_{code}": name for code, name in LANGUAGES.items()}
        for key in keys:
            strings |= {key.name: key.words().label, f"{key.name}_help": _help(key)}
        resources = _node(
            "resources",
            _node("stringTable", *(_node("string", text, id=name) for name, text in strings.items())),
            _node("presentationTable", *(_presentation(key) for key in keys if key.format.control != "switch")),
        )
        described = _node("displayName", "Countersign"), _node("description", tr("Set by your organisation"))
        return _document(_node("policyDefinitionResources", *described, resources, **_SCHEMA))


def examples() -> dict[str, object]:
    return {key.name: key.example for key in Managed.declared()}


def profile() -> str:
    def payload(kind: str, identifier: str) -> dict[str, object]:
        return {
            "PayloadType": kind,
            "PayloadIdentifier": identifier,
            "PayloadUUID": str(uuid.uuid5(uuid.NAMESPACE_DNS, identifier)).upper(),
            "PayloadVersion": 1,
            "PayloadDisplayName": "Countersign",
        }

    settings = payload(DOMAIN, f"{DOMAIN}.policy.settings") | examples()
    whole = payload("Configuration", f"{DOMAIN}.policy") | {"PayloadScope": "System", "PayloadContent": [settings]}
    return plistlib.dumps(whole, sort_keys=False).decode()


def reference() -> str:
    lines = ["| Key | Value | Meaning | While it is faulty |", "|---|---|---|---|"]
    with speaking("en"):
        for key in Managed.declared():
            words, value = key.words(), f"{key.format.expects()}; `REG_{_REGISTRY_TYPES[key.format.control]}`"
            cells = (value, f"{words.label}. {words.meaning}", words.if_faulty or "It has no effect.")
            lines.append(f"| `{key.name}` | {' | '.join(cells)} |".replace("*", r"\*"))
    return "\n".join(lines)


def files() -> dict[Path, str]:
    table = re.compile(r"^\| Key \| Value \|.*?(?=\n\n)", re.MULTILINE | re.DOTALL)
    return {
        FOLDER / "Countersign.admx": admx(),
        **{FOLDER / locale / "Countersign.adml": adml(language) for locale, language in LOCALES.items()},
        FOLDER / "policy.json": json.dumps(examples(), indent=2) + "\n",
        FOLDER / "Countersign.mobileconfig": profile(),
        MANUAL: table.sub(lambda _: reference(), MANUAL.read_text("utf-8"), count=1),
    }


if __name__ == "__main__":
    for path, text in files().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8", newline="\n")
