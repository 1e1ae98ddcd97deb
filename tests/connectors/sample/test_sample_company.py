import re
from collections import defaultdict
from datetime import date, timedelta
from importlib.resources import files

import pytest

from connectors import ChangeRequest, InvalidInput, Query
from connectors.sample import ORGANISATION
from tests.connectors.sample.reading import figures, records, where

PEOPLE = {person.id: person for person in ORGANISATION.people}
OURS = "Qinglan Pharma"


def policy(name, language="en"):
    return (files("connectors.sample") / "policies" / f"{name}.{language}.md").read_text(encoding="utf-8")


def refund(order, amount, **more):
    return ChangeRequest(dataset="refunds", op="create", values={"order": order, "amount": amount, **more})


@pytest.mark.parametrize("days", ["{}-01-01/{}-03-31", "{}-04-01/{}-06-30", "{}-07-01/{}-09-30"])
def test_drug_a_grows_about_12_percent_in_east_china_mostly_in_two_cities(company, days):
    now, before = (
        figures(company, "sales", days.format(year, year), "city", product="Drug A", region="East China")
        for year in (2026, 2025)
    )
    gain = sum(now.values()) - sum(before.values())
    assert 0.10 < gain / sum(before.values()) < 0.14
    assert sum(now[city] - before[city] for city in ("Hangzhou", "Suzhou")) / gain > 0.7


def test_only_the_northeast_misses_its_target(company):
    sales = figures(company, "sales", "2025-01-01/2025-12-31", "region", maker=OURS)
    targets = figures(company, "targets", "2025-01-01/2025-12-31", "region")
    assert len(targets) == 7
    assert {region for region in targets if sales[region] < 0.98 * targets[region]} == {"Northeast China"}


def test_drug_b_gains_in_south_china_and_is_not_counted_as_ours(company):
    now, before = (
        figures(company, "sales", f"{year}-01-01/{year}-12-31", "product", region="South China")
        for year in (2025, 2024)
    )
    assert now["Drug B"] > 1.15 * before["Drug B"]
    assert now["Drug A"] < before["Drug A"]
    [usual] = company.dataset("sales").usual_filters
    assert (usual.filter, usual.unless) == (where(maker=OURS)[0], ("product", "maker"))
    assert set(figures(company, "sales", "../..", "product", maker=OURS)) == set(now) - {"Drug B"}


def test_the_respiratory_drug_sells_in_winter(company):
    january, july = (figures(company, "sales", f"2025-{m}-01/2025-{m}-31", "product")["Drug E"] for m in ("01", "07"))
    assert january > 1.5 * july


def test_visits_are_on_weekdays_to_the_hospitals_covered_that_month(company):
    month = "2026-03-01/2026-03-31"
    visits, covered = records(company, "visits", month), records(company, "coverage", month, covered=1, maker=OURS)
    assert {(row["account"], row["product"]) for row in visits} == {(row["account"], row["product"]) for row in covered}
    assert max(date.fromisoformat(visit["date"]).isoweekday() for visit in visits) == 5


def test_the_people_are_the_designs_and_agree_with_the_staff_list(company):
    assert [(person.id, person.boss) for person in ORGANISATION.people] == [
        ("manager", "executive"),
        ("rep", "manager"),
        ("marketer", "manager"),
        ("executive", None),
    ]
    for person in ORGANISATION.people:
        [record] = records(company, "staff", name=person.name)
        assert (record["email"], record["boss"]) == (person.email, person.boss and PEOPLE[person.boss].name)
    staff = set(company.dataset("staff").field("name").values)
    for dataset in company.describe():
        assert not dataset.owner_field or set(dataset.field(dataset.owner_field).values) <= staff


def test_the_rep_is_kept_to_east_china_wherever_there_are_regions_and_can_find_his_boss(company):
    regional = {dataset.name for dataset in company.describe() if dataset.find("region")}
    assert {dataset.name for dataset in company.describe()} - regional == {"outbox"}
    assert PEOPLE["rep"].scope == dict.fromkeys(regional, where(region="East China"))
    assert not any(person.scope for person in ORGANISATION.people if person.id != "rep")
    assert records(company, "staff", name=PEOPLE["manager"].name, region="East China")


@pytest.mark.parametrize(("person", "limit"), [("manager", 800), ("marketer", 500)])
def test_hotel_limits_follow_the_department(company, person, limit):
    [record] = records(company, "staff", name=PEOPLE[person].name)
    assert f"{record['department']}: the hotel limit is ¥{limit} a night" in policy("travel")


def test_every_department_has_a_hotel_limit_in_both_languages(company):
    for term in company.dataset("staff").field("department").value_terms.values():
        assert f"- {term.label}:" in policy("travel")
        assert f"- {term.translations['zh']}：" in policy("travel", "zh")


@pytest.mark.parametrize("name", ["refund", "travel", "compliance"])
def test_a_policy_has_the_same_sections_and_figures_in_both_languages(name):
    english, chinese = (
        [re.findall(r"\d+(?:,\d{3})*", section) for section in policy(name, language).split("\n## ")]
        for language in ("en", "zh")
    )
    assert english == chinese


def test_the_named_orders_stand_on_both_sides_of_the_refund_policy(company, today):
    window = int(re.search(r"within (\d+) days of the order's delivery", policy("refund"))[1])
    opens = str(today - timedelta(days=window))
    orders = {order["order"]: order for order in records(company, "orders")}
    assert {"status": "Delivered", "region": "East China", "amount": 1280}.items() <= orders["A-1024"].items()
    assert orders["A-1025"]["delivery_date"] < opens < orders["A-1024"]["delivery_date"] < str(today)
    assert (orders["A-1026"]["status"], orders["A-1026"]["delivery_date"]) == ("Shipped", None)
    assert [len(records(company, "refunds", order=number)) for number in ("A-1024", "A-1027")] == [0, 1]


def test_the_rep_has_more_quiet_proposals_than_he_may_change_alone(company, today):
    [most] = [rule.more_records_than for rule in ORGANISATION.rules if rule.more_records_than]
    proposals = records(company, "opportunities", owner=PEOPLE["rep"].name, stage="Proposal")
    quiet = [deal for deal in proposals if deal["last_contact"] < str(today - timedelta(weeks=6))]
    assert (most, len(quiet), sum(deal["value"] for deal in quiet)) == (5, 6, 824_000)
    assert len(proposals) > len(quiet)


def test_everything_has_a_chinese_name(company):
    for dataset in company.describe():
        assert dataset.source.startswith("Sample ")
        assert all(term.translations["zh"] for term in (dataset, *dataset.fields, *dataset.metrics))
        for field in dataset.fields:
            if field.role in ("dimension", "name"):
                assert all(field.value_terms[value].translations["zh"] for value in field.values), field.name
    assert all(rule.reason.translations["zh"] for rule in ORGANISATION.rules)


def test_within_a_dataset_a_wording_names_one_field_and_within_a_field_one_value(company):
    datasets = company.describe()
    sets = [datasets]
    for dataset in datasets:
        sets += [(*dataset.own_fields, *dataset.metrics), *(field.value_terms.values() for field in dataset.fields)]
    for terms in sets:
        meanings = defaultdict(set)
        for term in terms:
            for wording in term.wordings:
                meanings[wording.casefold()].add(term.label)
        assert {wording: labels for wording, labels in meanings.items() if len(labels) > 1} == {}


def test_all_addresses_are_fictional(company):
    for dataset in ("staff", "contacts"):
        assert all(address.endswith(".example") for address in company.dataset(dataset).field("email").values)


def test_a_new_record_takes_its_region_from_its_order_hospital_or_owner(company, today):
    assert company.preview(refund("A-1024", 1280)).rows[0].after == {
        "order": "A-1024",
        "amount": 1280,
        "date": str(today),
        "account": "Harbour General",
        "region": "East China",
    }
    for values in ({"account": "Kapok Hospital", "owner": "Li Wei"}, {"owner": "Huang Lei"}):
        task = ChangeRequest(dataset="tasks", op="create", values={"subject": "Call back", **values})
        assert company.preview(task).rows[0].after["region"] == "South China"


@pytest.mark.parametrize(
    ("request_", "why"),
    [
        (refund("A-1024", 1280.01), "more than what is left"),
        (refund("A-1027", 1), "already been refunded"),
        (refund("A-9999", 1), "no “A-9999”"),
        (refund("A-1028", 1, region="East China"), "Region is not East China"),
        (refund("A-1024", 0), "cannot be less"),
        (refund("A-1024", None), "cannot be empty"),
    ],
)
def test_a_refund_must_fit_its_order(company, request_, why):
    with pytest.raises(InvalidInput, match=why):
        company.preview(request_)


def test_two_signed_refunds_cannot_together_exceed_the_order(company):
    change = company.preview(refund("A-1028", 2000))
    verdicts = [company.apply(change, token)[0].state for token in ("first", "second", "first")]
    assert verdicts == ["written", "refused", "written"]
    assert len(records(company, "refunds", order="A-1028")) == 1


def test_the_outbox_starts_empty_and_keeps_what_is_sent(company):
    assert company.query(Query(dataset="outbox")).rows == 0
    mail = {"to": "orders@distributor.example", "subject": "Figures", "body": "Dear Wu Dan,\n见附件"}
    [outcome] = company.apply(company.preview(ChangeRequest(dataset="outbox", op="create", values=mail)), "mail")
    assert outcome.record == "1"
    assert mail.items() <= records(company, "outbox")[0].items()
    for wrong in ({"to": "nobody"}, {"subject": "One\nBcc: two@three.example"}):
        with pytest.raises(InvalidInput):
            company.preview(ChangeRequest(dataset="outbox", op="create", values=mail | wrong))
