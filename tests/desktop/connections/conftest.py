import io
import shutil

import pytest

from connectors import kinds
from connectors.remote import http
from desktop.workspace import Workspace
from tests.desktop.cli.conftest import countersign
from tests.desktop.connections.depot import Depot
from tests.desktop.connections.provider import providing
from tests.desktop.models.conftest import stop, vault
from tests.support import SAMPLE_DAY

__all__ = ["countersign", "stop", "vault"]


@pytest.fixture(autouse=True)
def no_browser(monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda *_: pytest.fail("a browser was opened"))


@pytest.fixture
def depot(monkeypatch):
    monkeypatch.setitem(kinds.BUILT_IN, "depot", "tests.desktop.connections.depot")
    monkeypatch.setattr(http, "FIRST_PAUSE_SECONDS", 0)
    with Depot() as server:
        yield server


@pytest.fixture(scope="session")
def issuer(tmp_path_factory):
    with providing(tmp_path_factory.mktemp("provider")) as address:
        yield address


@pytest.fixture
def with_sample(tmp_path, generated_sample):
    shutil.copytree(generated_sample, tmp_path / "workspace" / "sample")


@pytest.fixture
def workspace(tmp_path):
    with Workspace(tmp_path / "workspace", today=SAMPLE_DAY) as opened:
        yield opened


@pytest.fixture
def pipe(monkeypatch):
    return lambda *lines: monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
