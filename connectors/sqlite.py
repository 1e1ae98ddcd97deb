"""A versioned SQLite file that several threads and processes use at once."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlite_utils import Database, Migrations

from connectors.errors import Unavailable
from connectors.i18n import tr


class SharedDatabase:
    """The format version is the number of migrations applied, and is kept in `PRAGMA user_version`."""

    def __init__(self, path: Path, migrations: Migrations) -> None:
        self._path = path
        self._lock = threading.RLock()
        with self._plain_errors():
            path.parent.mkdir(parents=True, exist_ok=True)
            connection = sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
        self._db = Database(connection, execute_plugins=False)
        try:
            self._migrate(migrations)
        except Unavailable:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[Database]:
        with self._lock, self._plain_errors():
            yield self._db

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """One transaction, which a nested block joins. It takes the write lock first, so its reads stay true."""
        with self.reading() as db:
            if db.conn.in_transaction:
                yield db
                return
            db.conn.execute("BEGIN IMMEDIATE")
            try:
                yield db
                db.conn.execute("COMMIT")
            except BaseException:
                db.conn.rollback()
                raise

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def _migrate(self, migrations: Migrations) -> None:
        with Database(memory=True, execute_plugins=False) as empty:
            latest = len(migrations.pending(empty))
        with self.reading() as db:
            version = db.execute("PRAGMA user_version").fetchone()[0]
        if version > latest:
            raise Unavailable(
                tr("This workspace was saved by a newer version of Countersign, and has not been touched."),
                tr("Update Countersign to open it."),
            )
        if version < latest:
            with self.writing() as db:
                migrations.apply(db)
                db.execute(f"PRAGMA user_version = {latest}")

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, PermissionError, FileExistsError, NotADirectoryError) as error:
            raise Unavailable(
                tr("Countersign could not use its files in {folder}.").format(folder=self._path.parent),
                tr("Check that the folder can be written to and that the disk is not full."),
            ) from error
