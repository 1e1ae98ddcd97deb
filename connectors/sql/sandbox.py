"""A DuckDB of its own for one statement: only the permitted rows, nothing outside, and limits."""

import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import duckdb

from connectors.base.errors import InvalidInput, Stopped, Unavailable
from connectors.base.i18n import tr
from connectors.contract.query import MOST_LINES
from connectors.engine.duck import open_duckdb, quoted
from connectors.stop import StopSignal

MOST_SECONDS = 20.0
MOST_MEMORY = "1GB"
MOST_ROWS = MOST_LINES
# The engine's memory limit does not cover what is fetched from it.
MOST_CHARACTERS = 20_000_000


class Sandbox:
    def __init__(self, duck: duckdb.DuckDBPyConnection) -> None:
        self._duck = duck

    def fetch(self, sql: str) -> list[tuple[Any, ...]]:
        return self._duck.execute(sql).fetchall()

    def fetch_within_limits(self, sql: str) -> tuple[list[tuple[Any, ...]], bool]:
        """The rows, and whether those are all."""
        result, characters = self._duck.execute(sql), 0
        rows: list[tuple[Any, ...]] = []
        while row := result.fetchone():
            characters += sum(len(value) for value in row if isinstance(value, str))
            if len(rows) == MOST_ROWS or characters > MOST_CHARACTERS:
                return rows, False
            rows.append(row)
        return rows, True


@contextmanager
def sandbox(tables: Mapping[str, str], stop: StopSignal) -> Iterator[Sandbox]:
    """`tables` gives the trusted SELECT that fills each table. The doors are locked once they are copied in."""
    stop.check()
    deadline = time.monotonic() + MOST_SECONDS
    try:
        with open_duckdb() as duck, _interrupting(duck, stop, deadline):
            duck.execute(f"SET memory_limit = '{MOST_MEMORY}'; SET temp_directory = ''")
            for name, rows in tables.items():
                duck.execute(f"CREATE TABLE {quoted(name)} AS {rows}")
            duck.execute("SET python_enable_replacements = false; SET enable_external_access = false")
            duck.execute("SET lock_configuration = true")
            yield Sandbox(duck)
    except duckdb.Error as error:
        if stop.stopped:
            raise Stopped from error
        raise _explained(error, late=time.monotonic() > deadline) from error
    stop.check()


@contextmanager
def _interrupting(duck: duckdb.DuckDBPyConnection, stop: StopSignal, deadline: float) -> Iterator[None]:
    finished = threading.Event()

    def watch() -> None:
        # Again and again, because DuckDB forgets an interrupt that comes between two statements.
        while not finished.wait(0.02):
            if stop.stopped or time.monotonic() > deadline:
                duck.interrupt()

    watcher = threading.Thread(target=watch, name="sql-limits", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()


def _explained(error: duckdb.Error, *, late: bool) -> InvalidInput | Unavailable:
    narrow = tr("Read fewer rows or fields, and check that each join has a condition.")
    if late:
        return InvalidInput(tr("The SQL was stopped after {seconds:g} seconds.").format(seconds=MOST_SECONDS), narrow)
    if isinstance(error, duckdb.OutOfMemoryException):
        return InvalidInput(tr("The SQL needs more than {most} of memory.").format(most=MOST_MEMORY), narrow)
    if isinstance(error, duckdb.IOException):
        return Unavailable(tr("The workspace's copy of this data is missing or damaged."), tr("Add the file again."))
    return InvalidInput(
        tr("The SQL could not be run: {reason}").format(reason=str(error).split("\n")[0][:300]),
        tr("Correct it and try again."),
    )
