"""Fills a database of the tests' own PostgreSQL, and gives it a user that may only read."""

from datetime import date

from connectors.engine.duck import quoted
from tests.desktop.store.team import postgres
from tests.support import needs

READER = "stranger"
TYPES = {str: "text", int: "integer", float: "numeric(12, 2)", date: "date"}


def running():
    needs(postgres.programs(), "PostgreSQL is not installed")
    return postgres.running()


def typed_for(address):
    return {"url": f"postgresql://{READER}@{address}", "password": postgres.password_of(READER)}


def database_with(server, data=(), sql=""):
    address = server.database()
    with server.client("owner", address) as db:
        for name, rows in dict(data).items():
            kinds = {column: next(type(row[column]) for row in rows if row[column] is not None) for column in rows[0]}
            db.execute(
                f"CREATE TABLE {quoted(name)} ({', '.join(f'{quoted(c)} {TYPES[k]}' for c, k in kinds.items())})"
            )
            with db.cursor().copy(f"COPY {quoted(name)} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row.values())
        db.execute(f"{sql}; GRANT SELECT ON ALL TABLES IN SCHEMA public TO {READER}")
    return address
