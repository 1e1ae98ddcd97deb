import hashlib
import os

import pytest

from tests.desktop.approvals.office import alone, office, team
from tests.desktop.cli.conftest import countersign
from tests.desktop.connections.conftest import depot, pipe
from tests.desktop.models.conftest import vault

__all__ = ["alone", "countersign", "depot", "office", "pipe", "team", "vault"]


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def folder(tmp_path):
    """The workspace of the `countersign` fixture."""
    return tmp_path / "workspace"


@pytest.fixture
def hashed():
    def of(folder):
        return {path: path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() for path in folder.rglob("*")}

    return of


@pytest.fixture
def deals(tmp_path):
    path = tmp_path / "deals.csv"
    path.write_text("Deal,Region,Amount\nAlder,North,100\nBirch,South,250\n")
    return path
