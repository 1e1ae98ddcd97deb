from contextlib import closing
from datetime import date

import pytest

from connectors.sample import SampleConnector


@pytest.fixture(scope="session")
def today():
    return date(2026, 11, 18)


@pytest.fixture(scope="module")
def company(tmp_path_factory, today):
    with closing(SampleConnector(tmp_path_factory.mktemp("company"), today)) as connector:
        yield connector
