from contextlib import contextmanager
from datetime import timedelta

from tests.connectors.systems.salesforce_data import STAGES, sales_org
from tests.connectors.systems.salesforce_stand_in import BATCH, field
from tests.contract.shop import KIND, SHOPS, System, opener_of

CAN = {"relations", "shops", "write", "stand-in"}
PAGE = BATCH
NAMES = {"tickets": "Opportunity", "Ticket ID": "Name", "Sold on": "CloseDate", "Shop": "Account", KIND: "Kind__c"}


@contextmanager
def serving(folder, data):
    with sales_org([field("Items__c", "Items", "int"), field("Kind__c", KIND)]) as org:
        towns = {shop["Shop"]: shop["Town"] for shop in data["shops"]}
        accounts = {shop: org.add("Account", Name=shop, BillingCity=towns.get(shop)) for shop in SHOPS}
        owners = [org.me["Id"], org.add("User", Name="Ben Okoro")]
        for n, ticket in enumerate(data["tickets"]):
            org.add(
                "Opportunity",
                Name=ticket["Ticket ID"],
                AccountId=accounts[ticket["Shop"]],
                StageName=STAGES[n % 4],
                IsWon=n % 4 == 2,
                Amount=ticket["Amount"],
                Probability=n % 5 * 10,
                CloseDate=ticket["Sold on"],
                OwnerId=owners[n % 3 % 2],
                Items__c=ticket["Items"],
                Kind__c=ticket[KIND],
                LastModifiedDate=org.now - timedelta(days=n % 9, hours=4),
            )
        yield System(opener_of("salesforce", folder, org.typed()), NAMES, org)
