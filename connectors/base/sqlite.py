"""A versioned SQLite file that several threads and processes use at once."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from connectors.base.sqlite_files import copy_before_migration, discard_copies, newer_version, unusable

Step = Callable[[sqlite3.Connection], None]


class Migrations:
    """A file's format, as the steps that make it. sqlite-utils records them, and is loaded only when one is due."""

    def __init__(self, name: str) -> None:
        self._name = name
        self.steps: list[Step] = []

    def step(self, step: Step) -> Step:
        self.steps.append(step)
        return step

    def apply(self, connection: sqlite3.Connection) -> None:
        import sqlite_utils

        recorded = sqlite_utils.Migrations(self._name)
        for step in self.steps:
            recorded(name=step.__name__)(lambda _, step=step: step(connection))
        recorded.apply(sqlite_utils.Database(connection, execute_plugins=False))


class SharedDatabase:
    """The format version is the number of migrations applied, and is kept in `PRAGMA user_version`."""

    def __init__(self, path: Path, migrations: Migrations) -> None:
        self._path = path
        self._lock = threading.RLock()
        with self._plain_errors():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
            # Or a REPLACE would pass the triggers that keep the log append-only.
            self._db.execute("PRAGMA recursive_triggers = on")
        try:
            self._migrate(migrations)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._plain_errors():
            yield self._db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which a nested block joins. It takes the write lock first, so its reads stay true."""
        with self.reading() as db:
            if db.in_transaction:
                yield db
                return
            db.execute("BEGIN IMMEDIATE")
            try:
                yield db
                db.execute("COMMIT")
            except BaseException:
                db.rollback()
                raise

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def discard_copies(self) -> None:
        """Those made before migrations, which hold whatever has been erased since."""
        discard_copies(self._path)

    def _migrate(self, migrations: Migrations) -> None:
        """All steps in one transaction, so that an interruption leaves the file as it was."""
        latest = len(migrations.steps)
        if self._version(latest) < latest:
            with self.writing() as db:
                # Another process may have got the lock first.
                if 0 < (version := self._version(latest)) < latest:
                    copy_before_migration(self._path, version)
                migrations.apply(db)
                db.execute(f"PRAGMA user_version = {latest}")

    def _version(self, latest: int) -> int:
        with self.reading() as db:
            version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > latest:
            raise newer_version()
        return version

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, PermissionError, FileExistsError, NotADirectoryError) as error:
            raise unusable(self._path.parent) from error
