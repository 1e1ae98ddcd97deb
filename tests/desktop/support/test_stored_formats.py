"""A newer workspace is refused untouched, and a migration loses nothing."""

import json
import os
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from importlib import import_module

import pytest

from connectors import Unavailable
from connectors.base.sqlite import Migrations, SharedDatabase
from connectors.files.reading import FileReading
from desktop.connections import registry
from desktop.reports.store import Report
from desktop.store import Store, formats
from desktop.store.migrations import migrations
from desktop.store.startup_cache import read_startup_cache
from desktop.support.backup import back_up
from desktop.support.restore import restore
from desktop.workspace import Workspace
from role_templates.frozen import Frozen
from tests.support import ROOT


def sql(path, statement, *values):
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


def of_version_1(folder):
    folder.mkdir(parents=True)
    first = Migrations("workspace")
    first.step(migrations.steps[0])
    SharedDatabase(folder / "workspace.sqlite", first).close()
    sql(folder / "workspace.sqlite", "INSERT INTO settings VALUES ('kept', '\"Alder\"')")
    return folder


def test_every_database_and_format_of_the_source_is_listed_with_its_version():
    found = {formats.WORKSPACE: len(migrations.steps)}
    for path in (ROOT / "connectors").rglob("*.py"):
        for name in re.findall(r'SharedDatabase\(.*"(\w+\.sqlite)"', path.read_text("utf-8")):
            found[name] = len(import_module(".".join(path.relative_to(ROOT).with_suffix("").parts)).migrations.steps)
    assert found == formats.DATABASES
    assert (registry.FORMAT, FileReading().format) == (formats.CONNECTIONS, formats.READINGS)
    for stored in (Report, Frozen):
        name, first = next(iter(stored.model_fields.items()))
        assert (name, first.default) == ("version", formats.REPORTS)


def newer_connections(folder):
    stored = json.dumps({"version": 2})
    sql(folder / "workspace.sqlite", "INSERT INTO settings VALUES ('connections', ?)", stored)


def newer_reading(folder):
    sql(folder / "files/tables.sqlite", "CREATE TABLE tables (id, name, body)")
    body = json.dumps({"origin": {"reading": json.dumps({"format": 2})}})
    sql(folder / "files/tables.sqlite", "INSERT INTO tables VALUES (1, 'deals', ?)", body)


def newer_report(folder):
    (folder / "reports/saved").mkdir(parents=True)
    (folder / "reports/saved/a1.evidence.json").write_text('{"version":2}')


PLACES = ["workspace", "files/tables", "sample/tables", "documents/documents"]
PLACES += [f"connections/1a/{name}" for name in ("description", "writes", "mails", "tools")]


@pytest.mark.parametrize("part", [*PLACES, newer_connections, newer_reading, newer_report])
def test_one_newer_part_leaves_the_whole_workspace_untouched(part, folder, hashed, countersign, tmp_path):
    of_version_1(folder)  # Which would otherwise be migrated before the newer part is met.
    part(folder) if callable(part) else sql(folder / f"{part}.sqlite", "PRAGMA user_version = 99")
    before = hashed(folder)
    with pytest.raises(Unavailable, match="newer version"):
        Workspace(folder)
    assert "newer version" in json.dumps(countersign("doctor", status=1))
    assert "newer version" in countersign("backup", "--to", tmp_path / "copy.zip", status=1)["text"]
    assert not read_startup_cache(folder).sound
    assert hashed(folder) == before


def test_the_window_does_not_take_a_workspace_with_a_newer_part_for_sound(folder):
    Workspace(folder).close()
    assert read_startup_cache(folder).sound
    newer_report(folder)
    assert not read_startup_cache(folder).sound


def test_a_migration_keeps_a_copy_for_seven_days(tmp_path):
    folder = of_version_1(tmp_path / "王芳 的 [工作区] #1 100%")
    Store(folder).close()
    [copy] = folder.glob("*.bak")
    assert sql(copy, "PRAGMA user_version") == [(1,)]
    assert sql(copy, "SELECT value FROM settings") == [('"Alder"',)]
    for days, kept in ((6.9, True), (7.1, False)):
        os.utime(copy, (time.time() - days * 86_400,) * 2)
        Store(folder).close()
        assert copy.exists() == kept


def test_an_erasure_takes_the_copy_with_it(folder):
    with closing(Store(of_version_1(folder))) as store:
        store.log.record("rep", "request", "turn", "Call Alder")
        assert list(folder.glob("*.bak"))
        assert store.log.erase("rep", ["turn"], "9") == 1
    assert [path.name for path in folder.iterdir()] == ["workspace.sqlite"]


def test_no_migration_without_its_copy(folder):
    (of_version_1(folder) / "workspace.sqlite.format-1.bak" / "in the way").mkdir(parents=True)
    with pytest.raises(Unavailable, match="could not use its files"):
        SharedDatabase(folder / "workspace.sqlite", migrations)
    assert sql(folder / "workspace.sqlite", "PRAGMA user_version") == [(1,)]


HALF_WAY = """
import sys
from pathlib import Path
from connectors.base.sqlite import SharedDatabase
from desktop.store.migrations import migrations

@migrations.step
def m999_never_ends(db):
    db.execute("PRAGMA cache_size = 1")  # So that the half-done work reaches the file.
    db.execute("DELETE FROM settings")
    db.execute("CREATE TABLE filler AS SELECT zeroblob(2000000)")
    print("half way", flush=True)
    sys.stdin.read()

SharedDatabase(Path(sys.argv[1]), migrations)
"""


@pytest.mark.parametrize("from_a_backup", [False, True])
def test_a_process_killed_in_mid_migration_loses_nothing(from_a_backup, tmp_path):
    path = of_version_1(tmp_path / "我的 文档") / "workspace.sqlite"
    before = path.read_bytes()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HALF_WAY, path], cwd=ROOT, **pipes) as process:
        assert process.stdout.readline().strip() == b"half way"
        process.kill()
    assert path.read_bytes() != before
    if from_a_backup:
        back_up(path.parent, tmp_path / "copy.zip")
        restore(tmp_path / "copy.zip", tmp_path / "restored")
        path = tmp_path / "restored" / path.name
        assert list(path.parent.glob("*.bak")) == []
    with Workspace(path.parent) as workspace:
        assert workspace.store.setting("kept") == "Alder"
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]
    assert sql(path, "SELECT name FROM sqlite_schema WHERE name = 'filler'") == []
    assert sql(path, "PRAGMA user_version") == [(len(migrations.steps),)]
