from contextlib import contextmanager

from tests.connectors.systems.webhook_stand_in import Workflow
from tests.contract.senders.webhook import served
from tests.contract.sending import Arrived


@contextmanager
def serving(folder):
    with Workflow() as workflow:
        yield served("teams", workflow, folder, lambda card: Arrived("Sales, Europe", card))
