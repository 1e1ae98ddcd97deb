from contextlib import contextmanager

from tests.contract.senders.webhook import served
from tests.contract.sending import Arrived
from tests.systems.webhook_stand_in import Workflow


@contextmanager
def serving(folder):
    with Workflow() as workflow:
        yield served("teams", workflow, folder, lambda card: Arrived("Sales, Europe", card))
