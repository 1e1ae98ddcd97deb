"""What the connectors to BI systems share."""

from connectors.bi.columns import Column, Storage, column_of, days_of, is_plain_search, looked_up, measure_of
from connectors.bi.source import BiSource, Figure, Grouping, Row, all_rows, every_page
from connectors.bi.table import Table, changed, named_apart, table_of

__all__ = [
    "BiSource",
    "Column",
    "Figure",
    "Grouping",
    "Row",
    "Storage",
    "Table",
    "all_rows",
    "changed",
    "column_of",
    "days_of",
    "every_page",
    "is_plain_search",
    "looked_up",
    "measure_of",
    "named_apart",
    "table_of",
]
