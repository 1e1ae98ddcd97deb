"""Writes the sample's tables as Parquet files."""

import json
from collections.abc import Iterator
from datetime import date
from fractions import Fraction
from itertools import product
from pathlib import Path

from connectors.contract.description import ROW, Dataset
from connectors.engine.duck import COLUMN_TYPES, literal, open_duckdb, quoted
from connectors.sample.descriptions import descriptions
from connectors.sample.lists import SEED, by_name, listed, text_of
from connectors.sample.records import Record, accounts, records

YEARS_BACK = 3
# Demand is as the lists give it in this year, and compounds for at most this many years to either side.
BASE_YEAR, TREND_YEARS = 2026, 20


def generate(folder: Path, today: date) -> Iterator[tuple[Dataset, Path]]:
    start = date(today.year - YEARS_BACK, 1, 1)
    made, markets = records(today), _markets()
    trends = _trends({int(market["growth"] or 0) for market in markets}, range(start.year, today.year + 2))
    with open_duckdb() as duck:
        duck.execute(f"SET VARIABLE seed = {SEED}")
        duck.execute(f"SET VARIABLE start = DATE '{start}'; SET VARIABLE today = DATE '{today}'")
        for name, rows in (("markets", markets), ("trends", trends)):
            types = {column: "BIGINT" if isinstance(cell, int) else "VARCHAR" for column, cell in rows[0].items()}
            duck.execute(f"CREATE TABLE {name} AS {_select(rows, types)}")
        duck.execute(text_of("facts.sql"))
        for dataset in descriptions(made):
            types = {field.name: COLUMN_TYPES[field.kind] for field in dataset.fields}
            if dataset.name in made:
                numbered = [record | {ROW: row} for row, record in enumerate(made[dataset.name], 1)]
                select = _select(numbered, {ROW: "BIGINT"} | types)
            else:
                columns = ", ".join(f"{quoted(name)}::{kind} AS {quoted(name)}" for name, kind in types.items())
                select = f"SELECT row_number() OVER (ORDER BY date, pair) AS {ROW}, {columns} FROM {dataset.name}"
            path = folder / f"{dataset.name}.parquet"
            duck.execute(f"COPY ({select}) TO {literal(str(path))} (FORMAT parquet)")
            yield dataset, path


def _markets() -> list[Record]:
    """Each pair of a hospital and a product, with what facts.sql needs to know about it."""
    stories = {(story["product"], story["city"]): int(story["growth"]) for story in listed("stories")}
    markets: list[Record] = []
    for (number, account), drug in product(enumerate(accounts()), listed("products")):
        region = by_name("regions")[str(account["region"])]
        usual_growth = int(region["growth"]) + int(drug["growth"])
        figures = ("ours", "price", "unit_cost", "daily_units", "every_days", "winter_peak")
        markets.append(
            {
                **{name: account[name] for name in ("region", "province", "city", "account", "owner")},
                **{name: drug[name] for name in ("product", "therapy_area", "maker")},
                **{name: int(drug[name]) for name in figures},
                "pair": len(markets),
                "account_number": number,
                "beds": int(str(account["beds"])),
                "growth": stories.get((drug["product"], str(account["city"])), usual_growth),
                "usual_coverage": int(drug["coverage"]),
                "target_percent": int(region["target_percent"]),
            }
        )
    return markets


def _trends(growths: set[int], years: range) -> list[Record]:
    """For each yearly growth in percent, the level of demand on each 1 January, in thousandths of the base year's."""

    def level(growth: int, year: int) -> int:
        return int(1000 * Fraction(100 + growth, 100) ** max(-TREND_YEARS, min(year - BASE_YEAR, TREND_YEARS)))

    return [{"growth": growth, "year": year, "level": level(growth, year)} for growth in growths for year in years]


def _select(rows: list[Record], types: dict[str, str]) -> str:
    """As one JSON text, which DuckDB reads far faster than as many literals or parameters."""
    cells = [[None if row.get(name) in (None, "") else str(row[name]) for name in types] for row in rows]
    columns = ", ".join(f"r[{place}]::{kind} AS {quoted(name)}" for place, (name, kind) in enumerate(types.items(), 1))
    return f"SELECT {columns} FROM (SELECT unnest({literal(json.dumps(cells))}::JSON::VARCHAR[][]) AS r)"
