"""Adds SQL. A model's statement never reaches the server: the rows that it may read are copied to the sandbox."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from connectors.base.errors import InvalidInput
from connectors.base.i18n import tr
from connectors.contract.description import ROW, Dataset, Field
from connectors.contract.query import Filter, Query
from connectors.engine.duck import COLUMN_TYPES, literal
from connectors.kinds import Setup
from connectors.remote.connector import RemoteConnector
from connectors.sql import SqlResult
from connectors.stop import StopSignal, heeded
from connectors.systems.postgres.sessions import Session
from connectors.systems.postgres.source import PostgresSource

MOST_COPIED_ROWS = 2_000_000


class PostgresConnector(RemoteConnector):
    source: PostgresSource

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, PostgresSource(setup))

    def run_sql(
        self, sql: str, permitted: Mapping[str, tuple[Filter, ...]], stop: StopSignal | None = None
    ) -> SqlResult:
        from connectors.sql.running import run_over  # sqlglot is slow to import.

        stop, datasets = stop or heeded(), self.describe()
        with TemporaryDirectory(dir=self._setup.folder) as folder, self.source.sessions.reading(stop) as session:

            def rows_of(query: Query, dataset: Dataset, fields: Mapping[str, Field]) -> str:
                return self._copied(session, query, dataset, fields, Path(folder) / uuid4().hex)

            return run_over(sql, datasets, permitted, rows_of, "", stop, push_down=True)

    def _copied(self, session: Session, query: Query, dataset: Dataset, fields: Mapping[str, Field], to: Path) -> str:
        select = self.source.statement(session, query, dataset).select(fields)
        statement = f"COPY ({select} LIMIT {MOST_COPIED_ROWS + 1}) TO STDOUT (FORMAT csv)"
        with to.open("wb") as file, session.cursor() as cursor:
            with cursor.copy(statement.encode()) as rows:
                file.writelines(rows)
            if cursor.rowcount > MOST_COPIED_ROWS:
                raise InvalidInput(
                    tr("“{name}” has more than {count:,} rows, which is too many for SQL.").format(
                        name=dataset.shown, count=MOST_COPIED_ROWS
                    ),
                    tr("Narrow it to a period, or to some of the rows."),
                )
        types = {ROW: "BIGINT"} | {name: COLUMN_TYPES[field.kind] for name, field in fields.items()}
        columns = ", ".join(f"{literal(name)}: '{kind}'" for name, kind in types.items())
        options = f"columns = {{{columns}}}, header = false, auto_detect = false, quote = '\"', escape = '\"'"
        return f"SELECT * REPLACE (row_number() OVER () AS {ROW}) FROM read_csv({literal(str(to))}, {options})"
