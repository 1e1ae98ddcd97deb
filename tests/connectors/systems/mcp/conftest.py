import pytest

from desktop.workspace import Workspace
from tests.connectors.systems.mcp.servers import Desk, connect
from tests.desktop.approvals.office import team  # noqa: F401
from tests.desktop.cli.conftest import countersign  # noqa: F401
from tests.desktop.models.conftest import vault  # noqa: F401
from tests.scripted_model import ScriptedModel
from tests.shop import TODAY, Chat


@pytest.fixture
def desk():
    with Desk().running() as running:
        yield running


@pytest.fixture
def workspace(tmp_path):
    with Workspace(tmp_path / "workspace", today=TODAY) as opened:
        yield opened


@pytest.fixture
def hotel(desk, workspace):
    """A conversation with no model about the booking desk, whose count of rooms is marked as a read."""
    connect(workspace, "hotel", desk.typed, reads=["rooms.free"])
    return Chat(workspace, {"hotel": ()})


@pytest.fixture
def model():
    return ScriptedModel()


@pytest.fixture
def driven(desk, tmp_path, model):
    with Workspace(tmp_path / "workspace", today=TODAY, model=model) as workspace:
        connect(workspace, "hotel", desk.typed, reads=["rooms.free"])
        yield Chat(workspace, {"hotel": ()})
