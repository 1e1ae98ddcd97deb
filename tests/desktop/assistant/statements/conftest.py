import pytest

from desktop.workspace import Workspace
from tests.scripted_model import ScriptedModel
from tests.shop import BUYERS, TODAY, Chat, write_csv, write_deals, write_lines

CUSTOMERS = [
    (name, "Trade" if place % 2 else "Retail", town, f"2023-0{place + 1}-01")
    for place, (name, town) in enumerate(
        zip([*BUYERS, "Willow Works"], ["New York City", "Leeds", "Leeds", "York", "Hull", "Hull"], strict=True)
    )
]


class Asker(Chat):
    """Each request is a conversation of its own, put to a model that follows the script given with it."""

    def to(self, model, request, accept=True):
        self.workspace._model = self.model = model
        self.conversation = self.workspace.assistant.new_conversation(self.about)
        return self.ask(request, accept)

    def sql(self, sql, request="crunch it", accept=True):
        model = ScriptedModel().will_call("run_sql", sql=sql)
        return self.to(model.will_say("").will_call("decline"), request, accept)

    def desk(self, request, *replies, accept=True, chance=1.0):
        model = ScriptedModel(window=8192, guided=True)
        for reply in replies:
            model.will_write(reply, chance)
        return self.to(model, request, accept)


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("statements")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COUNTERSIGN_HOME", str(folder / "home"))
        opened = Workspace(folder / "workspace", today=TODAY)
    with opened:
        customers = write_csv(folder / "customers.csv", ["Customer", "Kind", "Town", "Since"], CUSTOMERS)
        for path in (write_lines(folder), customers, write_deals(folder)):
            opened.add_file(path)
        yield opened


@pytest.fixture
def shop(workspace):
    return Asker(workspace, {"files": ("lines", "customers")})


@pytest.fixture
def deals(workspace):
    return Asker(workspace, {"files": ("deals",)})


@pytest.fixture
def sample(workspace):
    def as_person(person="manager"):
        workspace.view_as(person)
        return Asker(workspace, {"sample": ()})

    yield as_person
    workspace.view_as("manager")
