"""A person's budget, prices and monthly totals, which hold for all their workspaces."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from connectors.base.sqlite import Migrations, SharedDatabase

migrations = Migrations("spending")


@migrations.step
def m001_totals_and_settings(db: sqlite3.Connection) -> None:
    db.execute("CREATE TABLE totals (month TEXT PRIMARY KEY, tokens INTEGER NOT NULL, cost REAL NOT NULL)")
    db.execute("CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)")


class Spending:
    """It is opened for each use, which is seldom."""

    def __init__(self, home: Path) -> None:
        self._path = home / "spending.sqlite"

    def add(self, month: str, tokens: int, cost: float) -> None:
        self._run(
            "INSERT INTO totals VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET tokens = tokens + ?2, cost = cost + ?3",
            [month, tokens, cost],
        )

    def of_month(self, month: str) -> tuple[int, float]:
        rows = self._run("SELECT tokens, cost FROM totals WHERE month = ?", [month]) if self._path.exists() else []
        return rows[0] if rows else (0, 0)

    def setting(self, key: str) -> dict[str, Any]:
        rows = self._run("SELECT value FROM settings WHERE key = ?", [key]) if self._path.exists() else []
        return json.loads(rows[0][0]) if rows else {}

    def set_setting(self, key: str, value: dict[str, Any]) -> None:
        self._run("INSERT OR REPLACE INTO settings VALUES (?, ?)", [key, json.dumps(value)])

    def _run(self, sql: str, values: list[object]) -> list[Any]:
        with closing(SharedDatabase(self._path, migrations)) as database, database.writing() as db:
            return db.execute(sql, values).fetchall()
