from contextlib import contextmanager

from tests.connectors.systems.dax_model import Model
from tests.connectors.systems.powerbi_stand_in import PowerBi
from tests.contract.shop import System, opener_of

CAN = {"stand-in"}
# The service's own cap is 100,000 rows. The connector learns of a cut from the reply, whatever its size.
PAGE = 600


@contextmanager
def serving(folder, data):
    measures = {"Takings": ("tickets", "SUM('tickets'[Amount])", "#,0.00")}
    with PowerBi(Model(data, [(("tickets", "Shop"), ("shops", "Shop"))], measures), PAGE) as server:
        yield System(opener_of("powerbi", folder, server.typed, data), stand_in=server)
