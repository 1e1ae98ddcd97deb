"""What the connectors to BI systems share."""

from connectors.bi.columns import BiColumn, Storage, column_of, days_of, is_plain_search, looked_up, measure_of
from connectors.bi.source import BiFigure, BiSource, Grouping, Row, all_rows, every_page
from connectors.bi.table import BiTable, changed, named_apart, table_of

__all__ = [
    "BiColumn",
    "BiFigure",
    "BiSource",
    "BiTable",
    "Grouping",
    "Row",
    "Storage",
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
