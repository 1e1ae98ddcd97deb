from contextlib import contextmanager
from datetime import timedelta

from tests.connectors.systems.salesforce_data import veeva_org
from tests.connectors.systems.salesforce_stand_in import BATCH, field
from tests.contract.shop import KIND, SHOPS, System, opener_of

CAN = {"relations", "write", "stand-in"}
PAGE = BATCH
# It shares nearly all its code with Salesforce, which `.ci/run` checks.
SLOW = True
NAMES = {
    "tickets": "Call2_vod__c",
    "Ticket ID": "Name",
    "Sold on": "Call_Date_vod__c",
    "Shop": "Account_vod__r",
    KIND: "Kind__c",
    "Amount": "Expenses__c",
    "Items": "Items__c",
}


@contextmanager
def serving(folder, data):
    more = [field("Expenses__c", "Expenses", "currency"), field("Items__c", "Items", "int"), field("Kind__c", KIND)]
    with veeva_org(more) as org:
        towns = {shop["Shop"]: shop["Town"] for shop in data["shops"]}
        accounts = {shop: org.add("Account", Name=shop, Specialty_1_vod__c=towns.get(shop)) for shop in SHOPS}
        owners = [org.me["Id"], org.add("User", Name="Ben Okoro")]
        for n, ticket in enumerate(data["tickets"]):
            call = org.add(
                "Call2_vod__c",
                Name=ticket["Ticket ID"],
                Account_vod__c=accounts[ticket["Shop"]],
                Status_vod__c=("Planned_vod", "Saved_vod")[n % 2],
                Call_Date_vod__c=ticket["Sold on"],
                Territory_vod__c=("North", "South")[n % 2],
                Kind__c=ticket[KIND],
                OwnerId=owners[n % 3 % 2],
                Expenses__c=ticket["Amount"],
                Items__c=ticket["Items"],
                LastModifiedDate=org.now - timedelta(days=n % 9, hours=4),
            )
        # Only the last call is submitted, since that locks it.
        org.by_id[call]["Status_vod__c"] = "Submitted_vod"
        group, attendee, *_ = org.rows["Call2_vod__c"].values()
        attendee["Parent_Call_vod__c"] = group["Id"]
        presented = {"Call2_vod__c": call, "Product_vod__c": org.add("Product_vod__c", Name="Cardiol")}
        org.add("Call2_Detail_vod__c", Detail_Priority_vod__c=1, **presented)
        org.add("Call2_Sample_vod__c", Quantity_vod__c=3, **presented)
        yield System(opener_of("veeva", folder, org.typed()), NAMES, org)
