"""The sample's people, what each may see, and when the boss signs too."""

from connectors.contract.organisation import Organisation, Person, SigningRule
from connectors.contract.query import Filter
from connectors.sample.lists import MAIL_DOMAIN, address_of, by_name, definitions, listed, term, terms

CONNECTION = "sample"
MOST_RECORDS_ALONE = 5


def _person(entry: dict[str, str]) -> Person:
    title, scope = terms("title")[entry["title"]], {}
    if entry["id"] == "rep":
        region = terms("regions")[entry["region"]]
        title = term(f"{title.label}, {region.label}", region.translations["zh"] + title.translations["zh"])
        regional = (name for name, dataset in definitions()["datasets"].items() if "region" in dataset["fields"])
        scope = dict.fromkeys(regional, (Filter(field="region", values=(region.label,)),))
    boss = by_name("staff")[entry["boss"]]["id"] if entry["boss"] else None
    name = entry["name"]
    return Person(
        id=entry["id"],
        name=name,
        name_in={"zh": entry["zh"]},
        title=title,
        email=address_of(name),
        boss=boss,
        roles=(entry["department"],),
        admin=entry["id"] in ("manager", "executive"),
        scope=scope,
    )


ORGANISATION = Organisation(
    name=term("Sample company", "示例公司"),
    connection=CONNECTION,
    people=tuple(_person(entry) for entry in listed("staff") if entry["id"]),
    rules=(
        SigningRule(
            reason=term("it goes outside the company", "邮件将发往公司外部"),
            dataset="outbox",
            outside_domains=(MAIL_DOMAIN,),
        ),
        SigningRule(reason=term("it is a refund", "这是一笔退款"), connection=CONNECTION, dataset="refunds"),
        SigningRule(
            reason=term(
                f"it touches more than {MOST_RECORDS_ALONE} records", f"涉及的记录超过 {MOST_RECORDS_ALONE} 条"
            ),
            connection=CONNECTION,
            more_records_than=MOST_RECORDS_ALONE,
        ),
    ),
)
