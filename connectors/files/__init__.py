"""A person's own CSV files and workbooks, as datasets."""

from connectors.files.connector import FileConnector

__all__ = ["FileConnector"]
