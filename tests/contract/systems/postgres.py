from contextlib import contextmanager

from connectors.remote import Source
from tests.connectors.systems.postgres_data import database_with, running, typed_for
from tests.contract.shop import System, opener_of

CAN = {"relations", "shops"}
# It has no pages, but its description is made from a sample of this many rows.
PAGE = Source.sample_rows
KEYS = """
ALTER TABLE shops ADD PRIMARY KEY ("Shop");
ALTER TABLE tickets ADD PRIMARY KEY ("Ticket ID"), ADD FOREIGN KEY ("Shop") REFERENCES shops NOT VALID"""


@contextmanager
def serving(folder, data):
    with running() as server:
        yield System(opener_of("postgres", folder, typed_for(database_with(server, data, KEYS))))
