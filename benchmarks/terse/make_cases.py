"""Write cases.jsonl. Each answer is computed in pandas from the generated files, and checked against its SQL."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import aside
import chinese
import duckdb
import english
import operations
import pandas as pd
from fiction import TODAY
from make_files import generate

Rows = list[list[Any]]


def read(path: Path) -> pd.DataFrame:
    if path.suffix == ".xlsx":
        return pd.read_excel(path)
    table = pd.read_csv(path)
    for column in table:
        if table[column].dropna().astype(str).str.fullmatch(r"\d{4}-\d\d-\d\d").all():
            table[column] = pd.to_datetime(table[column])
    return table


def database(paths: list[Path]) -> duckdb.DuckDBPyConnection:
    """DuckDB reads the CSV files itself. A workbook goes through a CSV copy, so that no extension is needed."""
    connection = duckdb.connect(config={"threads": 1})
    for path in paths:
        source = path.with_suffix(".csv")
        if source != path:
            read(path).to_csv(source, index=False)
        # Without BOOLEAN among the types, Yes and No stay text, as they are in the file.
        reader = "read_csv(?, header = true, auto_type_candidates = ['BIGINT', 'DOUBLE', 'DATE', 'VARCHAR'])"
        connection.execute(f'CREATE TABLE "{path.stem}" AS SELECT * FROM {reader}', [str(source)])
    return connection


def cell(value: Any) -> Any:
    value = value.item() if hasattr(value, "item") else value
    if isinstance(value, float):
        return int(value) if value.is_integer() else round(value, 8)
    return value


def tidy(rows: Iterable[Iterable[Any]]) -> Rows:
    return sorted([cell(value) for value in row] for row in rows)


def rows_of(answer: Any) -> Rows:
    if isinstance(answer, pd.Series):
        return tidy(answer.items())
    return tidy([each] for each in (answer if isinstance(answer, list) else [answer]))


def agree(ours: Rows, theirs: Rows) -> bool:
    def same(a: Any, b: Any) -> bool:
        return a == b if isinstance(a, str) or b is None else math.isclose(a, b, rel_tol=1e-11, abs_tol=1e-7)

    return list(map(len, ours)) == list(map(len, theirs)) and all(
        all(map(same, a, b)) for a, b in zip(ours, theirs, strict=True)
    )


def cases(folder: Path) -> Iterator[dict[str, Any]]:
    files = generate(folder)
    for ask in (*english.SETS, *chinese.SETS, *operations.SETS, *aside.SETS):
        name = ask.__name__
        with database(files[name]) as connection:
            for n, case in enumerate(ask({path.stem: read(path) for path in files[name]}), 1):
                key, sql, rows = f"terse-{name}-{n:02}", " ".join(case.sql.split()), rows_of(case.answer)
                if rows in ([], [[0]]):
                    raise ValueError(f"{key}: the answer is empty")
                if not agree(rows, checked := tidy(connection.execute(sql).fetchall())):
                    raise ValueError(f"{key}: pandas gives {rows}, and the SQL gives {checked}")
                yield {
                    "id": key,
                    "source": "terse",
                    "db": name,
                    "files": [path.relative_to(folder).as_posix() for path in files[name]],
                    "today": TODAY.isoformat(),
                    "language": "zh" if re.search(r"[\u4e00-\u9fff]", case.request) else "en",
                    "request": case.request,
                    "gold_sql": sql,
                    "rows": rows,
                    "aside": ask in aside.SETS,
                }


def main() -> None:
    with TemporaryDirectory() as folder:
        lines = [json.dumps(case, ensure_ascii=False, allow_nan=False) + "\n" for case in cases(Path(folder))]
    Path(__file__).with_name("cases.jsonl").write_text("".join(lines), encoding="utf-8")
    print(f"{len(lines)} cases written; pandas and DuckDB agree on each.")


if __name__ == "__main__":
    main()
