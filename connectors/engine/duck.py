"""Opening DuckDB, and putting names and values into its SQL so that they stay text."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from connectors.base.value import Cell

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

COLUMN_TYPES = {"text": "VARCHAR", "number": "DOUBLE", "date": "DATE"}
# Runs a statement, and gives its rows.
Run = Callable[[str], list[tuple[Any, ...]]]


def open_duckdb() -> "DuckDBPyConnection":
    """In memory, because a database file would be locked against every other process."""
    import duckdb  # Slow to import, and the window paints without it.

    connection = duckdb.connect(config={"autoinstall_known_extensions": False, "autoload_known_extensions": False})
    connection.execute("SET enable_progress_bar = false")
    return connection


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(value: Cell) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, str):
        text = "'" + value.encode(errors="backslashreplace").decode().replace("'", "''") + "'"
        # A NUL would end the statement, and dropping it would match other text.
        return "(" + text.replace("\0", "' || chr(0) || '") + ")" if "\0" in text else text
    return repr(value)
