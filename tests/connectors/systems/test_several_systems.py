"""Hundreds of datasets in a small model's window, and one request over several systems."""

import json
from datetime import date

import pytest

from desktop.models.sizes import sizes
from desktop.workspace import Workspace
from tests.connectors.systems.postgres_data import database_with, running, typed_for
from tests.scripted_model import ScriptedModel
from tests.shop import Chat, first

WINDOW = 4_096
THINGS = [
    "asset",
    "badge",
    "batch",
    "budget",
    "campaign",
    "case",
    "claim",
    "contract",
    "coupon",
    "course",
    "depot",
    "device",
    "event",
    "fleet",
    "grant",
]
THINGS += ["journal", "kiosk", "lease", "licence", "meter", "parcel", "permit", "quote", "route", "survey"]
ASPECTS = [
    "alert",
    "archive",
    "audit",
    "comment",
    "draft",
    "feed",
    "history",
    "import",
    "item",
    "label",
    "link",
    "log",
    "member",
    "note",
    "queue",
]
ASPECTS += ["rule", "share", "tag", "task", "version"]
USUAL = "id int PRIMARY KEY, name text, status text, owner text, amount numeric, created_on date"
WIDE = ", ".join(f"custom_{thing}_{aspect} text" for thing in THINGS[:15] for aspect in ASPECTS)
CRM = ";".join(
    [
        *(f"CREATE TABLE {thing}_{aspect} ({USUAL})" for thing in THINGS for aspect in ASPECTS),
        f"CREATE TABLE accounts ({WIDE}, id int PRIMARY KEY, name text, contact_email text, renewal_value numeric)",
        "INSERT INTO accounts (id, name, contact_email, renewal_value) VALUES"
        " (1, 'Harbour Stores', 'buyer@harbour.example', 700), (2, 'Quay Traders', 'buyer@quay.example', 55)",
    ]
)
SALES = [
    {"Customer": name, "Sold on": date(2025, month, 5), "Revenue": revenue}
    for month in (2, 8)
    for name, revenue in (("Harbour Stores", 120.5), ("Quay Traders", 80.25))
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    with running() as server, Workspace(tmp_path_factory.mktemp("several")) as workspace:
        crm = workspace.connections.add("postgres", "CRM", typed_for(database_with(server, sql=CRM)))
        tables = [f"{thing}_{aspect}" for thing in THINGS for aspect in ASPECTS]
        workspace.connections.save(crm.but(datasets=(*tables, "accounts")))
        workspace.connections.add("postgres", "Warehouse", typed_for(database_with(server, {"sales": SALES})))
        yield workspace.folder


@pytest.fixture
def company(folder):
    model = ScriptedModel(window=WINDOW)
    with Workspace(folder, today=date(2026, 3, 1), model=model) as workspace:
        yield workspace, model


def test_the_fast_path_finds_its_dataset_among_five_hundred(company):
    workspace, model = company
    assert len(workspace.access["CRM"].describe()) == 501
    turn = Chat(workspace, {"CRM": (), "Warehouse": ()}).ask("Total renewal value of accounts")
    assert (first(turn), turn.evidence[0].connection, len(model.requests)) == (755, "CRM", 0)


def test_one_request_reads_two_systems_and_drafts_a_mail_within_a_small_window(company):
    workspace, model = company
    workspace.connections.save(
        workspace.connections.add("smtp", "Mail", {"host": "127.0.0.1", "from": "me@shop.example"}).but(writing=True)
    )
    model.will_call(
        "query",
        dataset="sales",
        measures=[{"field": "Revenue"}],
        group_by=[{"field": "Customer"}],
        order="highest",
        limit=1,
        period="last year",
    )
    named = [{"field": "name", "values": ["Harbour Stores"]}]
    model.will_call("find_records", dataset="accounts", filters=named, fields=["contact_email"])
    model.will_call("draft_message", to="buyer@harbour.example", subject="Thank you", body="You bought {r1.1} from us.")
    model.will_say("The mail is drafted.")
    turn = Chat(workspace, {"CRM": (), "Warehouse": ()}).ask(
        "Find our best customer by revenue last year, dig out the account's contact email and mail them a thank-you"
    )
    assert turn.status == "drafted", model.told
    assert [each.connection for each in turn.evidence] == ["Warehouse", "CRM"]
    draft = workspace.desk.get(turn.drafts[0])
    assert (draft.change.connection, draft.state) == ("Mail", "draft")
    assert "241" in draft.change.rows[0].after["body"]
    told = model.requests[0].instructions
    assert all(text in told for text in ("sales (in Warehouse", "accounts (in CRM", "contact_email", "Revenue"))
    assert max(sum(sizes(request).values()) + request.max_tokens for request in model.requests) <= WINDOW


def test_a_wrong_name_gets_the_nearest_and_a_named_dataset_its_description(company):
    workspace, model = company
    count = [{"aggregate": "count"}]
    model.will_call("query", dataset="permit_hist", measures=count)
    model.will_call("query", dataset="permit_history", measures=[{"field": "fee"}])
    model.will_say("I could not tell.")
    turn = Chat(workspace, {"CRM": ()}).ask("What did the paperwork set us back")
    assert turn.usage.model_calls == 3, turn.answer.text
    refusal = json.loads(model.requests[-2].messages[-1].text)["refused"]
    assert "permit_history" in refusal
    assert len(refusal) < 400
    assert "permit_history (" not in model.requests[-3].instructions
    assert "permit_history (" in model.requests[-1].instructions
