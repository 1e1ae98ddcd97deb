"""What can be checked of the installers without building them, which .ci/full does."""

import json
import re
from importlib import import_module

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support import ROOT

PACKAGING = ROOT / "packaging"


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGING)
    return import_module


def test_the_lock_has_a_hashed_version_of_every_dependency_and_no_host(script):
    project, lock = script("workshop").PROJECT, (PACKAGING / "requirements.lock").read_text()
    entries = re.findall(r"^([\w.-]+)==(\S+).*\n(\s+--hash=sha256:)?", lock, re.MULTILINE)
    versions = {name: version for name, version, hashed in entries if hashed}
    extras = project["optional-dependencies"]
    for wanted in map(Requirement, [*project["dependencies"], *extras["local"], *extras["build"]]):
        locked = versions.get(canonicalize_name(wanted.name))
        assert locked and locked in wanted.specifier, f"run packaging/build.py lock for {wanted}"
    assert "://" not in lock


@pytest.mark.parametrize(
    "library",
    ["PySide6/Qt6Charts.dll", "Qt/lib/libQt6QuickTimeline.so.6", "Qt/lib/QtNetworkAuth.framework/QtNetworkAuth"],
)
def test_a_part_of_qt_that_is_only_under_the_gpl_fails_the_build(script, library):
    check, allowed = script("qt_licences").check_qt_libraries, ["Qt/lib/libQt6Core.so.6", "PySide6/Qt6Widgets.dll"]
    check(allowed)
    with pytest.raises(SystemExit, match=r"Charts|QuickTimeline|NetworkAuth"):
        check([*allowed, library])
    with pytest.raises(SystemExit):
        check([])


def test_the_notices_the_bill_and_the_checksums_name_what_is_shipped(script, tmp_path, monkeypatch):
    contents, record = script("contents"), tmp_path / "lib" / "site" / "Some_Library-2.0.dist-info"
    monkeypatch.setattr(contents, "DIST", tmp_path / "dist")
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Name: Some_Library\nVersion: 2.0\nLicense-Expression: MIT\n")
    (record / "LICENSE").write_text("Permission is granted.")
    (record / "RECORD").write_text(f"{record.name}/LICENSE,,\n")
    contents.write(record.parent, tmp_path, "thing")
    contents.write_checksums()
    notices = (tmp_path / "notices.txt").read_text(encoding="utf-8")
    assert all(text in notices for text in ("Some_Library 2.0: MIT", "Permission is granted.", "GNU LESSER GENERAL"))
    bill = json.loads((tmp_path / "dist" / "thing.sbom.json").read_text())
    assert bill["components"][0]["purl"] == "pkg:pypi/some-library@2.0"
    assert (tmp_path / "dist" / "SHA256SUMS").read_text().split()[1::2] == ["thing.notices.txt", "thing.sbom.json"]
