"""A real Tryton of the tests' own, with a company in it, and a plain client that shares no code with the connector."""

import base64
import shutil
from contextlib import contextmanager
from datetime import timedelta

import httpx

from tests.connectors.systems.servers import free_port, installed, listening
from tests.connectors.systems.stand_in import Response, StandIn
from tests.contract.shop import KIND, SHOPS

PASSWORD = "test-pass-8127"


def day(value):
    return value and {"__class__": "date", "year": value.year, "month": value.month, "day": value.day}


def decimal(value):
    return None if value is None else {"__class__": "Decimal", "decimal": str(value)}


class Tryton:
    def __init__(self, client):
        self._client, self.url, self.context = client, str(client.base_url), {}
        user, token, _ = self._call("common.db.login", "admin", {"password": PASSWORD})
        client.headers["Authorization"] = "Session " + base64.b64encode(f"admin:{user}:{token}".encode()).decode()
        euro = self.new("currency.currency", name="Euro", code="EUR")
        self.company = self.new("company.company", party=self.new("party.party", name="Us"), currency=euro)
        self.call("res.user.write", [user], {"companies": [["add", [self.company]]], "company": self.company})
        self.context = {"company": self.company}

    def typed(self, url=None):
        return {"url": url or self.url, "database": "test", "user": "admin", "password": PASSWORD}

    def call(self, method, *parameters):
        return self._call(f"model.{method}", *parameters, self.context)

    def new(self, model, **values):
        return self.call(f"{model}.create", [values])[0]

    def employee(self, name):
        return self.new("company.employee", party=self.new("party.party", name=name), company=self.company)

    def fill(self, data):
        """A ticket is an opportunity, its shop the party, and its kind of goods the employee."""
        parties = {shop: self.new("party.party", name=shop) for shop in SHOPS}
        employees = {kind: self.employee(kind) for kind in sorted({row[KIND] for row in data["tickets"]} - {None})}
        first = min(row["Sold on"] for row in data["tickets"] if row["Sold on"])
        opportunities = [
            {
                "description": row["Ticket ID"],
                "party": parties[row["Shop"]],
                "employee": employees.get(row[KIND]),
                "amount": decimal(row["Amount"]),
                "conversion_probability": row["Items"] / 10,
                "start_date": day(first - timedelta(days=number * 7 % 400)),
                "end_date": day(row["Sold on"]),
            }
            for number, row in enumerate(data["tickets"], 1)
        ]
        self.call("sale.opportunity.create", opportunities)

    def _call(self, method, *parameters):
        reply = self._client.post("/test/rpc/", json={"id": 1, "method": method, "params": parameters}).json()
        assert "error" not in reply, reply
        return reply["result"]


class Relay(StandIn):
    """Stands between a connector and the real server, so that a reply can be lost on the way."""

    def __init__(self, client):
        super().__init__()
        self._client, self.before_write = client, lambda: None

    def is_signed_in(self, request):
        return True

    def is_write(self, request):
        return request.json["method"].endswith((".create", ".write"))

    def handle(self, request):
        if self.is_write(request):
            self.before_write()
        headers = {name: request.headers[name] for name in ("Authorization", "Content-Type") if name in request.headers}
        reply = self._client.post(request.path, content=request.body, headers=headers)
        return Response(reply.status_code, reply.text)


@contextmanager
def running(folder):
    """Gives the server's client, and a relay to it."""
    home, port = installed("tryton"), free_port()
    shutil.copy(home / "template.sqlite", folder / "test.sqlite")
    settings = {"TRYTOND_DATABASE__PATH": str(folder), "TRYTOND_WEB__LISTEN": f"127.0.0.1:{port}"}
    with (
        listening([home / "bin" / "trytond", "-d", "test"], port, folder / "tryton.log", **settings),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as client,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as relaying,
        Relay(relaying) as relay,
    ):
        yield Tryton(client), relay
