from contextlib import contextmanager

from tests.connectors.systems.superset_server import MOST_ROWS, superset
from tests.contract.shop import System, opener_of

CAN = set()
PAGE = MOST_ROWS
SLOW = True
METRICS = [{"metric_name": "takings", "expression": 'SUM("Amount")'}]


@contextmanager
def serving(folder, data):
    server = superset()
    names = {name: server.add(name, rows, METRICS if name == "tickets" else ())[0] for name, rows in data.items()}
    yield System(opener_of("superset", folder, server.typed, names.values()), names)
