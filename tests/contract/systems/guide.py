"""The example of docs/own-connector.md, installed as a third party's package would be."""

import re
import tomllib
from contextlib import contextmanager

import pytest

from tests.connectors.systems.stand_in import Response, StandIn
from tests.contract.shop import KIND, System, opener_of
from tests.support import ROOT

CAN = {"stand-in"}
PAGE = 100
GUIDE = ROOT / "docs" / "own-connector.md"
NAMES = {"Ticket ID": "number", "Sold on": "day", "Shop": "shop", KIND: "goods", "Amount": "amount", "Items": "items"}


class Till(StandIn):
    def __init__(self, tickets):
        super().__init__()
        self._tickets = [{NAMES[name]: cell for name, cell in row.items()} for row in tickets]
        for ticket in self._tickets:
            ticket["day"] = ticket["day"] and ticket["day"].isoformat()

    def handle(self, request):
        end = int(request.query["page"]) * PAGE
        return Response(body={"tickets": self._tickets[end - PAGE : end], "more": end < len(self._tickets)})


def install(folder):
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL))
    project = tomllib.loads(blocks["toml"])["project"]
    [(group, points)] = project["entry-points"].items()
    [(name, target)] = points.items()
    (folder / f"{target.partition(':')[0]}.py").write_text(blocks["python"], encoding="utf-8")
    record = folder / f"{project['name'].replace('-', '_')}-{project['version']}.dist-info"
    record.mkdir()
    (record / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    (record / "entry_points.txt").write_text(f"[{group}]\n{name} = {target}\n")
    return name


@contextmanager
def serving(folder, data):
    with Till(data["tickets"]) as till, pytest.MonkeyPatch.context() as patch:
        kind = install(folder)
        patch.syspath_prepend(folder)
        yield System(opener_of(kind, folder, {"url": till.url, "token": till.token}), NAMES, till)
