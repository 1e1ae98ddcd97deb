from contextlib import contextmanager

from connectors.contract.change import MOST_RECORDS
from tests.contract.shop import System, in_files

CAN = {"relations", "shops", "write", "delete", "versions"}


@contextmanager
def serving(folder, data):
    footfall = [{"Door": f"Door {n % 4}", "Visitors": n * 37 % 101} for n in range(MOST_RECORDS + 1)]
    yield System(in_files(folder, data | {"footfall": footfall}))
