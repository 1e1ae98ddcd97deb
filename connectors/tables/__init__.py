"""Tables kept in the workspace: immutable Parquet, signed changes in SQLite, and DuckDB to read the two as one."""

from connectors.tables.connector import TableConnector
from connectors.tables.engine import literal, open_duckdb, quoted
from connectors.tables.shelf import Shelf, Table

__all__ = ["Shelf", "Table", "TableConnector", "literal", "open_duckdb", "quoted"]
