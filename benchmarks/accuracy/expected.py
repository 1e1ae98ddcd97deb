"""Compute the right answer to each request with pandas, independently of the product.

    python -m benchmarks.accuracy.expected benchmarks/accuracy/requests/open.jsonl [--check]

A request's `pandas` expression sees `pd` and one DataFrame a table. The sample's tables are raw rows: the expression
itself leaves out the competitor, or the regions that the person cannot see. It gives a number, a Series (written to
`expect`; several keys are joined by " | ", and a period is its first day) or a list of [op, record, field, new value]
(written to `changes`). Expressions are Python and are run as they stand, so use only request files that you trust.
"""

import argparse
import json
import math
import sys
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
SAMPLE_DAY = date(2026, 1, 5)


def file_tables(data: Path) -> dict[str, pd.DataFrame]:
    def read(name: str, dates: tuple[str, ...] = (), date_format: str = "%Y-%m-%d", **options: Any) -> pd.DataFrame:
        table = pd.read_csv(data / name, **options)
        return table.assign(**{column: pd.to_datetime(table[column], format=date_format) for column in dates})

    order_dates = ("Order Date", "Ship Date")
    sheets = pd.read_excel(data / "superstore/orders_zh.xlsx", sheet_name=None, engine="calamine")
    return {
        "orders_day_first": read("superstore/orders_day_first.csv", order_dates, "%d/%m/%y"),
        "orders_semicolon": read("superstore/orders_semicolon.csv", order_dates, "%d.%m.%Y", sep=";", decimal=","),
        "orders_zh": sheets["订单"],
        "returns_zh": sheets["退货"],
        "people_zh": sheets["销售人员"],
        "sales_pipeline": read("maven_crm/sales_pipeline.csv", ("engage_date", "close_date")),
        "sales_teams": read("maven_crm/sales_teams.csv"),
        "products": read("maven_crm/products.csv"),
        "accounts": read("maven_crm/accounts.csv"),
        "customers": read("workbench/customers.csv", ("last_contact_date", "follow_up_by"), dtype={"customer_id": str}),
    }


def sample_tables() -> dict[str, pd.DataFrame]:
    import duckdb  # Only turns Parquet into DataFrames.

    from connectors.sample import SampleConnector

    with TemporaryDirectory() as folder:
        sample = SampleConnector(Path(folder), SAMPLE_DAY)
        tables = {
            f"sample_{name}": duckdb.read_parquet(str(sample.shelf.path(table))).df()
            for name, table in sample.snapshot().tables.items()
        }
        sample.shelf.close()
    return tables


def group_name(key: Any) -> str:
    if isinstance(key, tuple):
        return " | ".join(map(group_name, key))
    if isinstance(key, pd.Period):
        key = key.start_time
    return key.date().isoformat() if isinstance(key, pd.Timestamp) else str(key)


def number(value: Any) -> float:
    if not math.isfinite(value):
        raise ValueError("the expression gives no number")
    return round(float(value), 6)


def answer(expression: str, tables: dict[str, pd.DataFrame]) -> dict[str, Any]:
    result = eval(expression, {"pd": pd, **tables})
    if isinstance(result, list):
        return {"changes": [list(change) for change in result]}
    if isinstance(result, pd.Series):
        if result.empty or not result.index.is_unique:
            raise ValueError("the expression gives no groups, or one group twice")
        return {"expect": {group_name(key): number(value) for key, value in result.items()}}
    return {"expect": number(result)}


def recomputed(request: dict[str, Any], tables: dict[str, pd.DataFrame]) -> dict[str, Any]:
    if "pandas" not in request:
        return request
    try:
        return request | answer(request["pandas"], tables)
    except Exception as error:
        error.add_note(f"in request {request['id']}")
        raise


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, help="files of requests, rewritten in place")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if an answer is out of date")
    parser.add_argument("--data", type=Path, default=DATA, help="the folder of public data files")
    options = parser.parse_args()

    tables = file_tables(options.data) | sample_tables()
    out_of_date = False
    for path in options.files:
        before = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
        after = [recomputed(request, tables) for request in before]
        changed = [new["id"] for old, new in zip(before, after, strict=True) if old != new]
        out_of_date = out_of_date or bool(changed)
        print(f"{path.name}: {len(after)} requests, {len(changed)} answers differ", *(changed if options.check else ()))
        if not options.check:
            path.write_text("".join(json.dumps(request, ensure_ascii=False) + "\n" for request in after), "utf-8")
    return int(options.check and out_of_date)


if __name__ == "__main__":
    sys.exit(main())
