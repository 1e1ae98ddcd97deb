from contextlib import contextmanager

from tests.connectors.systems.metabase_stand_in import Metabase
from tests.contract.shop import System, opener_of

CAN = {"stand-in"}
PAGE = 2_000


@contextmanager
def serving(folder, data):
    keys, foreign = [("shops", "Shop"), ("tickets", "Ticket ID")], {("tickets", "Shop"): ("shops", "Shop")}
    with Metabase(data, keys, foreign, {"Big shops": data["shops"][3:]}, zone="Asia/Shanghai") as server:
        yield System(opener_of("metabase", folder, server.typed, [*data, "Big shops"]), stand_in=server)
