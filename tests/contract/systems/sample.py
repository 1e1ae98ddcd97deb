from contextlib import contextmanager
from datetime import date
from functools import partial

from connectors.sample import SampleConnector
from tests.contract.shop import System

CAN = {"relations", "write", "delete", "versions"}


@contextmanager
def serving(folder, data):
    yield System(partial(SampleConnector, folder, date(2025, 2, 11)))
