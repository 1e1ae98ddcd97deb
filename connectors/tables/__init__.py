"""Tables kept in the workspace: immutable Parquet, signed changes in SQLite, and DuckDB to read the two as one."""

from connectors.tables.connector import TableConnector
from connectors.tables.store import StoredTable, TableStore

__all__ = ["StoredTable", "TableConnector", "TableStore"]
