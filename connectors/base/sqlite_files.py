"""Reads and copies SQLite files, with the standard library alone."""

import sqlite3
import time
from contextlib import closing, suppress
from glob import escape
from pathlib import Path

from connectors.base.errors import Unavailable
from connectors.base.i18n import tr

# A copy holds content that may be erased later, so it is not kept for long.
COPY_DAYS = 7
COPY_MARK = ".format-"


def newer_version() -> Unavailable:
    return Unavailable(
        tr("This workspace was saved by a newer version of Countersign, and has not been touched."),
        tr("Update Countersign to open it."),
    )


def unusable(folder: Path) -> Unavailable:
    return Unavailable(
        tr("Countersign could not use its files in {folder}.").format(folder=folder),
        tr("Check that the folder can be written to and that the disk is not full."),
    )


def read_only(path: Path, timeout: float = 30) -> "closing[sqlite3.Connection]":
    return _existing(path, "ro", timeout)


def copy_database(path: Path, to: Path) -> None:
    """As of one moment, whoever is writing. Page by page: VACUUM INTO may renumber rows that others refer to."""
    # Only a connection that may write can undo the write that a crash cut short.
    with _existing(path, "rw", 30) as source, closing(sqlite3.connect(to)) as copy:
        source.execute("BEGIN")
        # Takes the lock, or gives up. `backup` would wait for ever.
        source.execute("SELECT count(*) FROM sqlite_schema")
        source.backup(copy)


def copy_before_migration(path: Path, version: int) -> None:
    """The caller holds the write lock. The copy has its name only once it is whole."""
    unfinished = path.with_name(f"{path.name}{COPY_MARK}{version}.part")
    try:
        unfinished.unlink(missing_ok=True)
        unfinished.touch(path.stat().st_mode & 0o777)
        copy_database(path, unfinished)
        unfinished.replace(unfinished.with_suffix(".bak"))
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError):
            unfinished.unlink()
        raise unusable(path.parent) from error


def discard_copies(path: Path, older_than_days: int = 0) -> None:
    for copy in path.parent.glob(f"{escape(path.name)}{COPY_MARK}*"):
        with suppress(OSError):  # Another process was first, or has it open. The next start tries again.
            if not older_than_days or time.time() - copy.stat().st_mtime > older_than_days * 86_400:
                copy.unlink()


def _existing(path: Path, mode: str, timeout: float) -> "closing[sqlite3.Connection]":
    # SQLite takes no host in an address, so a Windows share's goes into the path.
    address = path.absolute().as_uri().removeprefix("file://")
    address = address if address.startswith("/") else f"//{address}"
    return closing(sqlite3.connect(f"file://{address}?mode={mode}", uri=True, timeout=timeout))
