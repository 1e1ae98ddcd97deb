"""Whether a workspace's files are whole. It changes nothing, so it serves a backup as well as the check-up."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from connectors import StopSignal
from connectors.base.sqlite_files import read_only, unusable
from desktop.store.formats import WORKSPACE, databases
from desktop.store.log import Log, Verdict


def damaged(folder: Path, stop: StopSignal) -> list[Path]:
    """The databases that fail SQLite's own check."""
    return [path for path in databases(folder) if not _is_whole(path, stop)]


def missing_rows(folder: Path) -> list[Path]:
    """The files of added data that are listed and gone. The sample's are made again by themselves."""
    shelf = folder / "files" / "tables.sqlite"
    if not shelf.exists():
        return []
    with read_only(shelf) as db:
        listed = db.execute(
            "SELECT json_extract(body, '$.file') FROM tables"
            " WHERE current AND id IN (SELECT max(id) FROM tables GROUP BY name)"
        ).fetchall()
    return [path for (name,) in listed if not (path := shelf.parent / name).exists()]


def chain_of(folder: Path, stop: StopSignal) -> Verdict:
    return _ReadLog(folder / WORKSPACE, stop).verify()


def _is_whole(path: Path, stop: StopSignal) -> bool:
    try:
        with read_only(path) as db, stop.interrupting(db.interrupt):
            return db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.Error as error:
        stop.check()
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return False
        # Waiting to be undone after a crash, which its next use does.
        if error.sqlite_errorname == "SQLITE_READONLY_ROLLBACK":
            return True
        raise unusable(path.parent) from error


class _ReadLog(Log):
    def __init__(self, path: Path, stop: StopSignal) -> None:
        self._path, self._stop = path, stop

    def erase(self, person: str, subjects: Sequence[str], before: str) -> int:
        raise PermissionError

    def _rows(self, sql: str, values: Sequence[object]) -> list[tuple[Any, ...]]:
        self._stop.check()
        with read_only(self._path) as db:
            return db.execute(sql, values).fetchall()
