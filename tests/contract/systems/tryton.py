from contextlib import contextmanager

from connectors.systems.tryton import source
from tests.connectors.systems.tryton_server import running
from tests.contract.shop import KIND, System, opener_of

CAN = {"relations", "shops", "write"}
PAGE = source.PAGE
NAMES = {
    "tickets": "opportunities",
    "Ticket ID": "description",
    "Sold on": "end_date",
    "Shop": "party",
    KIND: "owner",
    "Amount": "amount",
}


@contextmanager
def serving(folder, data):
    with running(folder) as (tryton, relay):
        tryton.fill(data)
        opener = opener_of("tryton", folder, tryton.typed(relay.url))
        yield System(opener, NAMES, lose_next_write_reply=relay.lose_next_write_reply)
