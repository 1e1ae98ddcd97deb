"""The templates are current, and keep to the rules of Microsoft's schema for ADMX and ADML files."""

import json
import plistlib
import re
import runpy
from xml.etree import ElementTree

import pytest

from connectors.central_policy import Managed
from tests.support import ROOT

PACKAGING = ROOT / "packaging"
SPACE = "{http://schemas.microsoft.com/GroupPolicy/2006/07/PolicyDefinitions}"
# For each element: its children in order, the attributes that it needs, and those that it may have.
RULES = {
    "policyDefinitions": ("policyNamespaces resources supportedOn categories policies ", "revision schemaVersion", ""),
    "policy": (
        "parentCategory supportedOn (enabledValue )?(disabledValue )?(elements )?",
        "name class displayName key",
        "explainText presentation valueName",
    ),
    "multiText": ("", "id", "valueName required maxLength maxStrings"),
    "text": ("", "id", "valueName required maxLength expandable"),
    "enum": ("(item )*", "id", "valueName required"),
    "item": ("value ", "displayName", ""),
    "definition": ("", "name displayName", ""),
    "policyDefinitionResources": ("displayName description resources ", "revision schemaVersion", ""),
    "textBox": ("label ", "refId", ""),
}  # fmt: skip
SHOWN_AS = {"decimal": "decimalTextBox", "text": "textBox", "multiText": "multiTextBox", "enum": "dropdownList"}


def parsed(name):
    root = ElementTree.parse(PACKAGING / "policy" / name).getroot()
    for node in root.iter():
        assert node.tag.startswith(SPACE)
        node.tag = node.tag.removeprefix(SPACE)
    for node in (node for node in root.iter() if node.tag in RULES):
        children, needed, optional = RULES[node.tag]
        assert re.fullmatch(children, "".join(f"{child.tag} " for child in node)), node.attrib
        assert set(needed.split()) <= node.attrib.keys() <= {*needed.split(), *optional.split()}
    return root


def test_the_templates_and_the_reference_are_current():
    files = runpy.run_path(str(PACKAGING / "policy_templates.py"))["files"]()
    stale = [path.name for path, text in files.items() if path.read_text("utf-8") != text]
    assert stale == [], "run: python packaging/policy_templates.py"
    manual = (PACKAGING.parent / "docs" / "central-policy.md").read_text("utf-8")
    assert all(f"| `{key.name}` |" in manual for key in Managed.declared())


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
def test_everything_that_the_admx_refers_to_is_there(locale):
    admx, adml = parsed("Countersign.admx"), parsed(f"{locale}/Countersign.adml")
    strings = {each.get("id"): each.text for each in adml.iter("string")}
    presentations = {f"$(presentation.{each.get('id')})": each for each in adml.iter("presentation")}
    assert set(re.findall(r"\$\(string\.(\w+)\)", ElementTree.tostring(admx, "unicode"))) == strings.keys()
    for policy, key in zip(admx.iter("policy"), Managed.declared(), strict=True):
        assert (policy.get("class"), policy.get("key")) == ("Machine", r"Software\Policies\Countersign")
        assert [each.get("valueName") for each in policy.iter() if each.get("valueName")] == [key.name]
        assert strings[key.name].isascii() == strings[f"{key.name}_help"].isascii() == (locale == "en-US")
        controls = [(each.tag, each.get("refId")) for each in presentations.get(policy.get("presentation"), ())]
        assert controls == [(SHOWN_AS[each.tag], each.get("id")) for each in policy.findall("elements/*")]
    # Left out, the most would be 9,999.
    assert all(9_999 < int(each.get("maxValue")) < 2**32 for each in admx.findall(".//elements/decimal"))


def test_the_examples_are_sound_policies():
    from_file = json.loads((PACKAGING / "policy" / "policy.json").read_text())
    [payload] = plistlib.loads((PACKAGING / "policy" / "Countersign.mobileconfig").read_bytes())["PayloadContent"]
    assert f'bundle_identifier="{payload["PayloadType"]}"' in (PACKAGING / "countersign.spec").read_text()
    assert {key: value for key, value in payload.items() if not key.startswith("Payload")} == from_file
    assert Managed(from_file).problems == []
