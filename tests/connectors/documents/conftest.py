from contextlib import closing

import pytest

from connectors.documents import Library
from connectors.sample import policies


@pytest.fixture
def library(tmp_path):
    with closing(Library(tmp_path / "library")) as opened:
        yield opened


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    with closing(Library(tmp_path_factory.mktemp("policies"), policies())) as opened:
        yield opened
