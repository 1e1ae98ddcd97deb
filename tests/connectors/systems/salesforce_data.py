"""Made-up organisations, in the shapes that Salesforce and Veeva CRM give them."""

from tests.connectors.systems.salesforce_stand_in import LONG_TEXT, READ_ONLY, Salesforce, field

STAGES = ("Prospecting", "Negotiation", "Closed Won", "Closed Lost")
STATUSES = (("Planned_vod", "Planned"), ("Saved_vod", "Saved"), ("Submitted_vod", "Submitted"))
OWNER = field("OwnerId", "Owner ID", to=["User"], defaultedOnCreate=True)


def sales_org(more=(), **settings):
    org = Salesforce(**settings)
    account = [field("Name", "Account Name", nillable=False), field("BillingCity", "Billing City")]
    org.define("Account", "Account", "Accounts", [*account, field("BillingAddress", "Billing Address", "address")])
    fields = [
        field("Name", "Name", nillable=False),
        field("AccountId", "Account ID", to=["Account"]),
        field("Description", "Description", "textarea", **LONG_TEXT),
        field("StageName", "Stage", choices=STAGES, nillable=False),
        field("Amount", "Amount", "currency"),
        field("Probability", "Probability (%)", "percent"),
        field("CloseDate", "Close Date", "date"),
        field("IsWon", "Won", "boolean", **READ_ONLY),
        OWNER,
    ]
    org.define("Opportunity", "Opportunity", "Opportunities", [*fields, *more])
    return org


def veeva_org(more=()):
    """`more` are the organisation's own fields of calls."""
    org = Salesforce()
    status, number = field("Status_vod__c", "Status", choices=STATUSES), field("Name", "Call Name", **READ_ONLY)
    account, product = (
        field("Account_vod__c", "Account", to=["Account"]),
        field("Product_vod__c", "Product", to=["Product_vod__c"]),
    )
    call = field("Call2_vod__c", "Call", to=["Call2_vod__c"], nillable=False)
    org.define("Account", "Account", "Accounts", [field("Name", "Name"), field("Specialty_1_vod__c", "Specialty")])
    org.define("Opportunity", "Opportunity", "Opportunities", [field("Name", "Name")])
    org.define("Product_vod__c", "Product Catalog", "Product Catalog", [field("Name", "Product Name")])
    fields = [
        field("Call_Date_vod__c", "Date", "date"),
        field("Territory_vod__c", "Territory"),
        field("Parent_Call_vod__c", "Parent Call", to=["Call2_vod__c"]),
        field("Next_Call_Notes_vod__c", "Next Call Notes", "textarea"),
        field("Override_Lock_vod__c", "Override Lock", "boolean"),
        field("Unlock_vod__c", "Unlock", "boolean"),
    ]
    org.define("Call2_vod__c", "Call", "Calls", [number, account, status, OWNER, *fields, *more])
    priority = field("Detail_Priority_vod__c", "Detail Priority", "double")
    org.define("Call2_Detail_vod__c", "Call Detail", "Call Details", [call, product, priority])
    org.define(
        "Call2_Sample_vod__c",
        "Call Sample",
        "Call Samples",
        [call, product, field("Quantity_vod__c", "Quantity", "double")],
    )
    return org
