import pytest

from desktop.workspace import Workspace
from tests.scripted_model import ScriptedModel
from tests.shop import TODAY, Chat, write_deals, write_lines


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """Shared by a module's tests that sign nothing."""
    folder = tmp_path_factory.mktemp("shop")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COUNTERSIGN_HOME", str(folder / "home"))
        workspace = Workspace(folder / "workspace", today=TODAY)
    with workspace:
        workspace.add_file(write_lines(folder))
        workspace.add_file(write_deals(folder))
        yield workspace


@pytest.fixture
def lines(shop):
    return Chat(shop, {"files": ("lines",)})


@pytest.fixture
def deals(shop):
    return Chat(shop, {"files": ("deals",)})


@pytest.fixture
def sample(shop):
    def as_person(person="manager"):
        shop.view_as(person)
        return Chat(shop, {"sample": ()})

    yield as_person
    shop.view_as("manager")


@pytest.fixture
def model():
    return ScriptedModel()


@pytest.fixture
def driven(tmp_path, model):
    """The shop, with the scripted model connected."""
    with Workspace(tmp_path / "workspace", today=TODAY, model=model) as workspace:
        yield Chat.on_files(workspace, write_lines(tmp_path), write_deals(tmp_path))
