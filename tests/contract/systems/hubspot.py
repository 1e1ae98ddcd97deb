from contextlib import contextmanager
from datetime import timedelta
from unittest.mock import patch

from connectors.systems.hubspot import api
from tests.connectors.systems import hubspot_stand_in
from tests.connectors.systems.hubspot_stand_in import PIPELINES, HubSpot, prop
from tests.contract.shop import KIND, SHOPS, System, opener_of

CAN = {"relations", "shops", "write", "stand-in"}
PAGE = hubspot_stand_in.PAGE
NAMES = {
    "tickets": "deals",
    "Ticket ID": "dealname",
    "Sold on": "closedate",
    "Shop": "primary_company",
    KIND: "kind",
    "Amount": "amount",
}
STAGES = [(pipeline, stage) for (pipeline, _), stages in PIPELINES.items() for stage in stages]


@contextmanager
def serving(folder, data):
    kinds = {name.upper(): name for name in ("Tools", "Paint", "Seeds", "Timber")}
    more = [
        prop("items", "Items", "number", custom=True),
        prop("kind", KIND, "enumeration", options=kinds, custom=True),
    ]
    with HubSpot(more) as portal, patch.object(api, "SEARCH_SECONDS", 0):
        towns = {shop["Shop"]: shop["Town"] for shop in data["shops"]}
        companies = {shop: portal.add("companies", name=shop, city=towns.get(shop)) for shop in SHOPS}
        owners = [portal.add_owner("Ana Silva"), portal.add_owner("Ben Okoro", archived=True)]
        portal.add("contacts", [companies[SHOPS[0]]], firstname="Cai", lastname="Jones")
        for n, ticket in enumerate(data["tickets"]):
            portal.add(
                "deals",
                [companies[ticket["Shop"]], companies[SHOPS[n % 2]]],
                dealname=ticket["Ticket ID"],
                pipeline=STAGES[n % 5][0],
                dealstage=STAGES[n % 5][1],
                amount=ticket["Amount"],
                # The evening before in UTC is the next morning in the account's zone.
                closedate=ticket["Sold on"] and f"{ticket['Sold on'] - timedelta(days=1)}T{16 + n % 8}:30:00Z",
                createdate=f"2025-12-{1 + n % 9:02}T{n % 24:02}:00:00.123Z",
                hubspot_owner_id=owners[n % 3 % 2],
                items=ticket["Items"],
                kind=ticket[KIND] and ticket[KIND].upper(),
            )
        yield System(opener_of("hubspot", folder, portal.typed()), NAMES, portal)
