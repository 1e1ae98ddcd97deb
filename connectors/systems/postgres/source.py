"""Runs each query whole on the server."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from connectors.base.i18n import tr
from connectors.contract.description import ROW, Dataset, Field, Offered
from connectors.contract.query import Query
from connectors.engine.answering import Found, answered, as_cell
from connectors.inference.vocabulary import readable
from connectors.kinds import Setup
from connectors.remote.source import Job, Source
from connectors.stop import StopSignal
from connectors.systems.postgres.catalogue import PostgresTable, described, read_table, table_names
from connectors.systems.postgres.sessions import Session, Sessions, out_of_date
from connectors.systems.postgres.statement import PostgresQuerySql


class PostgresSource(Source):
    aggregates = hides_relations = True

    def __init__(self, setup: Setup) -> None:
        self._setup, self.sessions = setup, Sessions(setup)
        self._tables: dict[str, PostgresTable] = {}

    def check(self, stop: StopSignal) -> str:
        with self.sessions.reading(stop) as session:
            [(user, database)] = session.execute("SELECT current_user, current_database()")
        return tr("Signed in to {place} as {user}.").format(place=database, user=user)

    def offers(self, stop: StopSignal) -> Sequence[Offered]:
        self._tables = {}
        with self.sessions.reading(stop) as session:
            return [Offered(name=name, label=readable(name)) for name in table_names(session)]

    def dataset(self, name: str, stop: StopSignal) -> Dataset:
        with self.sessions.reading(stop) as session:
            table, readable_tables = self.table(session, name), table_names(session)
            referred = (column.refers_to[0] for column in table.columns.values() if column.refers_to)
            targets = {each: self.table(session, each) for each in referred if each in readable_tables}
        return described(table, targets, self._setup.source("PostgreSQL"))

    def sorts(self, dataset: Dataset, field: Field) -> bool:
        return True

    def answer(self, query: Query, datasets: Mapping[str, Dataset], job: Job) -> Found:
        with self.sessions.reading(job.stop) as session:

            def fetch(sql: str) -> list[tuple[Any, ...]]:
                job.stop.check()
                job.ran(sql)
                return [tuple(map(as_cell, row)) for row in session.execute(sql.encode())]

            found = answered(query, self.statement(session, query, datasets[query.dataset]), fetch)
        numbered = (record | {ROW: number} for number, record in enumerate(found.records, query.offset + 1))
        return found.but(records=tuple(numbered))

    def statement(self, session: Session, query: Query, dataset: Dataset) -> PostgresQuerySql:
        columns = self.table(session, dataset.name).columns
        if any(field.name not in columns or columns[field.name].kind != field.kind for field in dataset.own_fields):
            raise out_of_date(self._setup.name)
        return PostgresQuerySql(query, dataset, partial(self.table, session))

    def table(self, session: Session, name: str) -> PostgresTable:
        if not (table := self._tables.get(name)):
            if not (place := table_names(session).get(name)):
                raise out_of_date(self._setup.name)
            table = self._tables[name] = read_table(session, name, *place)
        return table

    def close(self) -> None:
        self.sessions.close()
