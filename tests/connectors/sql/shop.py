"""Order A, worth 100, has three items and two payments. Order B, also worth 100, has one of each."""

from connectors import ROW, Dataset, Field, Relation
from connectors.engine.duck import COLUMN_TYPES, literal, open_duckdb, quoted
from connectors.tables import TableConnector

TABLES = {
    "orders": (
        {"id": "text", "Region": "text", "amount": "number", "Order Date": "date"},
        [("A", "West", 100, "2024-01-05"), ("B", "East", 100, "2024-02-10"), ("C", "West", 40, "2025-02-11")],
    ),
    "items": (
        {"order_id": "text", "sku": "text", "qty": "number"},
        [("A", "pen", 1), ("A", "ink", 2), ("A", "pad", 3), ("B", "pen", 4)],
    ),
    "payments": ({"order_id": "text", "paid": "number"}, [("A", 60), ("A", 40), ("B", 70)]),
    "Price List": ({"sku": "text", "单价": "number"}, [("pen", 10), ("ink", 5)]),
    "numbers": ({"n": "number"}, [(n,) for n in range(1000)]),
}
RELATIONS = {"items": (Relation(field="sku", target="Price List", target_field="sku", fields=("单价",)),)}
ROLES = {"text": "dimension", "number": "measure", "date": "date"}


def rows_sql(name, numbered=False):
    kinds, rows = TABLES[name]
    values = ", ".join(f"({', '.join(map(literal, (number, *row)))})" for number, row in enumerate(rows, 1))
    columns = [
        f"c{place}::{COLUMN_TYPES[kind]} AS {quoted(field)}" for place, (field, kind) in enumerate(kinds.items(), 1)
    ]
    names = ", ".join(f"c{place}" for place in range(len(kinds) + 1))
    return f"SELECT {', '.join([f'c0::BIGINT AS {ROW}'] * numbered + columns)} FROM (VALUES {values}) t({names})"


def open_shop(folder):
    connector = TableConnector("shop", folder)
    with open_duckdb() as duck:
        for name, (kinds, _) in TABLES.items():
            fields = tuple(Field(name=field, label=field, kind=kind, role=ROLES[kind]) for field, kind in kinds.items())
            dataset = Dataset(
                name=name,
                label=name,
                source="shop",
                fields=fields,
                relations=RELATIONS.get(name, ()),
                operations=("create", "update", "delete"),
            )
            duck.execute(f"COPY ({rows_sql(name, numbered=True)}) TO {literal(str(folder / 'new.parquet'))}")
            connector.shelf.publish(dataset, folder / "new.parquet", lineage=name)
    return connector
