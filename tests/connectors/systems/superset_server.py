"""One real Superset for the process, in front of a PostgreSQL of its own. Only its API is used."""

import atexit
import shutil
import tempfile
from collections import Counter
from contextlib import ExitStack, contextmanager
from datetime import date, datetime
from functools import cache
from pathlib import Path

import httpx

from tests.connectors.systems import retail
from tests.connectors.systems.servers import free_port, installed, listening
from tests.desktop.store.team import postgres
from tests.support import needs

PASSWORD = "test-pass-8127"
# Superset cuts every result here without a word. Its own default is 100,000.
MOST_ROWS = 1_000
# In place of 15 minutes, so that tokens expire all through the tests.
TOKEN_SECONDS = 12
SECRET_KEY = "test-only-0123456789abcdef0123456789abcdef"
TYPES = {str: "text", int: "bigint", float: "numeric", bool: "boolean", date: "date", datetime: "timestamptz"}


class Superset:
    def __init__(self, url, database):
        self.url, self._postgres, self._names = url, database, Counter()
        self.typed = {"url": url, "username": "admin", "password": PASSWORD}
        with database.client("postgres") as db:
            db.execute("ALTER ROLE owner SET timezone = 'Asia/Shanghai'")
        self._address = database.database()
        uri = f"postgresql://owner:{postgres.password_of('owner')}@{self._address}"
        self._database = self.call("POST", "database/", database_name="shop", sqlalchemy_uri=uri)["id"]

    def call(self, method, path, **body):
        """As the administrator. A write needs the CSRF token and its cookie."""
        with httpx.Client(base_url=f"{self.url}/api/v1", timeout=120, trust_env=False) as client:
            login = {"username": "admin", "password": PASSWORD, "provider": "db"}
            token = client.post("security/login", json=login).json()["access_token"]
            client.headers["Authorization"] = f"Bearer {token}"
            client.headers["X-CSRFToken"] = client.get("security/csrf_token/").json()["result"]
            reply = client.request(method, path, json=body or None)
        assert reply.is_success, reply.text
        return reply.json()

    def add(self, name, rows, metrics=(), **settings):
        """A new table and its dataset. Returns the dataset's name, made unique, and its id."""
        from psycopg import sql

        self._names[name] += 1
        name += f"_{self._names[name]}" if self._names[name] > 1 else ""
        table = sql.Identifier(name)
        kinds = {key: next(type(row[key]) for row in rows if row[key] is not None) for key in rows[0]}
        columns = sql.SQL(", ").join(sql.Identifier(key) + sql.SQL(f" {TYPES[kinds[key]]}") for key in kinds)
        with self._postgres.client("owner", self._address) as db:
            db.execute(sql.SQL("CREATE TABLE {} ({})").format(table, columns))
            with db.cursor().copy(sql.SQL("COPY {} FROM STDIN").format(table)) as copy:
                for row in rows:
                    copy.write_row(list(row.values()))
        number = self.call("POST", "dataset/", database=self._database, schema="public", table_name=name)["id"]
        if metrics or settings:
            self.call("PUT", f"dataset/{number}", metrics=list(metrics), **settings)
        return name, number

    def reader(self, username, dataset, rule):
        """An account with the role Gamma, access to one dataset, and a row-level rule on it."""
        listed = (self.call("GET", f"security/permissions-resources/?q=(page:{n},page_size:100)") for n in range(10))
        permissions = (each for page in listed for each in page["result"])
        access = next(each["id"] for each in permissions if each["view_menu"]["name"].endswith(f"](id:{dataset})"))
        role = self.call("POST", "security/roles/", name=username)["id"]
        self.call("POST", f"security/roles/{role}/permissions", permission_view_menu_ids=[access])
        gamma = next(each["id"] for each in self.call("GET", "security/roles/")["result"] if each["name"] == "Gamma")
        person = {"first_name": username, "last_name": "Test", "email": f"{username}@example.test", "active": True}
        self.call("POST", "security/users/", username=username, password=PASSWORD, roles=[gamma, role], **person)
        limit = {"clause": rule, "filter_type": "Regular", "roles": [role], "tables": [dataset]}
        self.call("POST", "rowlevelsecurity/", name=username, **limit)
        return self.typed | {"username": username}


@contextmanager
def _running():
    home = installed("superset")
    needs(postgres.programs(), "PostgreSQL is not installed")
    with tempfile.TemporaryDirectory(prefix="countersign-superset-") as name, postgres.running() as database:
        folder, port = Path(name), free_port()
        shutil.copy(home / "template" / "superset.db", folder)
        settings = {"SECRET_KEY": SECRET_KEY, "SQL_MAX_ROW": MOST_ROWS, "JWT_ACCESS_TOKEN_EXPIRES": TOKEN_SECONDS}
        (folder / "config.py").write_text("".join(f"{key} = {value!r}\n" for key, value in settings.items()))
        command = [home / "bin" / "superset", "run", "-h", "127.0.0.1", "-p", str(port), "--with-threads"]
        environment = {"SUPERSET_HOME": name, "SUPERSET_CONFIG_PATH": str(folder / "config.py")}
        with listening(command, port, folder / "log", **environment):
            yield Superset(f"http://127.0.0.1:{port}", database)


@cache
def superset():
    started = ExitStack()
    server = started.enter_context(_running())
    atexit.register(started.close)
    return server


@cache
def retail_orders():
    """The name and id of the retailer's sales, with the metrics that a BI team would define."""
    dollars = {"symbol": "USD", "symbolPosition": "prefix"}
    metrics = [
        {"metric_name": "sales", "expression": "SUM(sales)", "currency": dollars},
        {"metric_name": "gm", "verbose_name": "Margin", "expression": "1 - SUM(cost) / SUM(sales)", "d3format": ".1%"},
        {"metric_name": "buyers", "expression": "COUNT(DISTINCT customer)", "warning_text": "Guests are left out."},
        {"metric_name": "latest", "expression": "MAX(day)"},
    ]
    return superset().add("orders", retail.SALES, metrics)
