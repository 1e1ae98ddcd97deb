"""Hurried requests to CRMs, through the whole assistant, with figures worked out by hand."""

import threading
from datetime import date

import pytest

from connectors import InvalidInput, Query, StopSignal, Unavailable
from connectors.remote.descriptions import KeptDescription
from connectors.remote.journal import WriteJournal
from connectors.systems.hubspot import api
from connectors.systems.salesforce.source import SalesforceSource
from desktop.workspace import Workspace
from tests.connectors.systems.hubspot_stand_in import HubSpot
from tests.connectors.systems.salesforce_data import sales_org
from tests.connectors.systems.salesforce_stand_in import READ_ONLY, field
from tests.shop import TODAY, Chat, by_group, first, marks, write_csv

SAMPLE = 6
DEALS = [
    ("Harbour Refit", "Alder Foods", "Ana Silva", "Prospecting", 100),
    ("Mill Extension", "Alder Foods", "Ben Okoro", "Negotiation", 200),
    ("School Roof", "华东医药", "Ana Silva", "Closed Won", 400),
    ("Pier Decking", "华东医药", "Ben Okoro", "Closed Won", 800),
    ("Town Hall", "Alder Foods", "Ana Silva", "Closed Lost", 1600),
    ("Skyline Annex", "Alder Foods", "Ben Okoro", "Prospecting", 3200),
    # Beyond the sample.
    ("Skyline Tower 2027", "Alder Foods", "Ana Silva", "Negotiation", 6400),
    ("Quay Lighting", "Alder Foods", "Ben Okoro", "Prospecting", 12800),
]


@pytest.fixture
def org(monkeypatch):
    monkeypatch.setattr(SalesforceSource, "sample_rows", SAMPLE)
    with sales_org([field("IsClosed", "Closed", "boolean", **READ_ONLY)]) as org:
        accounts = {name: org.add("Account", Name=name) for name in ("Alder Foods", "华东医药")}
        owners = {"Ana Silva": org.me["Id"], "Ben Okoro": org.add("User", Name="Ben Okoro")}
        for name, account, owner, stage, amount in DEALS:
            states = {"StageName": stage, "IsWon": stage == "Closed Won", "IsClosed": stage.startswith("Closed")}
            links = {"AccountId": accounts[account], "OwnerId": owners[owner]}
            org.add("Opportunity", Name=name, Amount=amount, CloseDate=date(2026, 3, 2), **states, **links)
        yield org


@pytest.fixture
def workspace(tmp_path):
    with Workspace(tmp_path / "workspace", today=TODAY) as workspace:
        yield workspace


def connect(workspace, kind, name, typed):
    workspace.connections.save(workspace.connections.add(kind, name, typed).but(writing=True))
    workspace.connections.test(name, StopSignal())


@pytest.fixture
def ask(workspace, org):
    connect(workspace, "salesforce", "Salesforce", org.typed())

    def ask(request, about=("Salesforce",), **more):
        ask.chat = Chat(workspace, dict.fromkeys(about, ()))
        return ask.chat.ask(request, **more)

    return ask


@pytest.fixture
def portal(workspace, monkeypatch):
    monkeypatch.setattr(api, "SEARCH_SECONDS", 0)
    with HubSpot(rates={"USD": 1, "EUR": 0.5}) as portal:
        for name, currency in (("Ana Silva", "USD"), ("Ben Okoro", "EUR")):
            deal = {"dealname": f"Kiosk {currency}", "amount": 10, "deal_currency_code": currency}
            portal.add("deals", dealstage="closedwon", hubspot_owner_id=portal.add_owner(name), **deal)
        connect(workspace, "hubspot", "HubSpot", portal.typed(owner="ben okoro"))
        yield portal


def test_everyday_questions(ask):
    expected = {
        "my pipeline": 6500,
        "how much have I won this year": 400,
        "amount of deals I won": 400,
        "average pipeline": 22700 / 5,
        "我的商机有多少": 4,
        "华东医药的商机总额": 1200,
        "amount of won deals": 1200,
        "amount for Skyline Tower 2027": 6400,
        "amount for quay lighting": 12800,
    }
    answers = {request: ask(request) for request in expected}
    assert {request: (first(turn), marks(turn)) for request, turn in answers.items()} == {
        request: (value, []) for request, value in expected.items()
    }
    assert by_group(ask("pipeline by owner")) == {"Ana Silva": 6500, "Ben Okoro": 16200}
    assert by_group(ask("amount by won")) == {"Yes": 1200, "No": 24300}


def test_the_rows_behind_a_pipeline_are_the_open_deals(workspace, ask):
    [reading] = workspace.assistant.source(ask("my pipeline"), 0).readings
    records = workspace.access["Salesforce"].query(reading.rows_query).records
    assert (reading.rows, [each["Amount"] for each in records]) == (2, [100, 6400])


def test_changes_reach_records_beyond_the_sample_and_those_added_since(ask, org):
    org.add(
        "Opportunity", Name="Quokka Refit", StageName="Prospecting", AccountId=org.add("Account", Name="Wombat Ltd")
    )
    expected = {
        "mark Quay Lighting as won": ("update", "Quay Lighting", {"StageName": "Closed Won"}),
        "assign Quokka Refit to me": ("update", "Quokka Refit", {"Owner": "Ana Silva"}),
    }
    for request, change in expected.items():
        turn = ask(request)
        assert (ask.chat.changes(turn), marks(turn)) == ([change], [])
    assert first(ask("how many deals for Wombat Ltd")) == 1


def test_part_of_a_name_is_a_guess_where_not_every_name_is_known(ask):
    assert marks(ask("set the amount of Skyline to 5")) == ["filter:Name"]


def test_a_new_record_keeps_its_whole_name(ask):
    turn = ask("new opportunity called Window job, stage Prospecting")
    assert [label for _, label, _ in ask.chat.changes(turn)] == ["Window job"]


def test_a_name_that_could_not_be_looked_up_is_not_just_said_to_be_missing(ask, org):
    org.token = "another"
    assert "could not be looked up" in ask("amount for Quay Lighting").answer.in_full


def test_two_crms_are_told_apart_by_name_or_the_choice_is_marked(ask, portal):
    both = ("Salesforce", "HubSpot")
    assert marks(ask("how many deals", both)) == ["dataset"]
    for request, value in {
        "how many Salesforce deals": 8,
        "HubSpot里有多少商机": 2,
        "my HubSpot deal amount": 20,
    }.items():
        turn = ask(request, both)
        assert (first(turn), marks(turn)) == (value, [])


def test_a_currency_that_is_named_is_never_passed_over(ask, portal):
    turn = ask("EUR deals amount", ("HubSpot",))
    assert (first(turn), marks(turn)) == (20, [])
    assert marks(ask("deal amount in USD", ("HubSpot",))) == ["filter:deal_currency_code"]


def test_have_i_won_is_about_my_own(ask):
    assert [each["Name"] for each in ask("have I won any deals in March").evidence[0].records] == ["School Roof"]


def test_a_deal_that_ended_otherwise_is_not_open(workspace, tmp_path):
    stages = ["Lead", "Won", "Lost", "Cancelled", "Closed - no decision", "Proposal"]
    rows = [(f"Deal {n}", stages[n % 6], 2 ** (n % 6), "Yes" if n < 2 else "No") for n in range(24)]
    path = write_csv(tmp_path / "deals.csv", ["Name", "Stage", "Amount", "Escalated"], rows)
    assert first(Chat.on_files(workspace, path).ask("amount of open deals")) == 4 * 33
    assert first(Chat(workspace, {"files": ()}).ask("amount of escalated deals")) == 3


def test_a_cap_shows_on_the_answer_and_each_source_and_refuses_an_export(workspace, ask, tmp_path, monkeypatch):
    monkeypatch.setattr(SalesforceSource, "most_rows", 5)
    turn = ask("median amount by owner")
    assert "not every row could be read" in turn.answer.in_full
    assert not workspace.assistant.source(turn, 0).readings[0].complete
    with pytest.raises(Unavailable, match="nothing was exported"):
        workspace.export("Salesforce", Query(dataset="Opportunity", order_field="Name"), tmp_path / "all.csv")


def test_a_source_opens_while_its_system_is_away_and_says_when_it_was_removed(workspace, ask, org):
    turn = ask("amount by stage")
    org.token = "another"
    assert workspace.assistant.source(turn, 0).readings[0].rows == 3
    workspace.connections.remove("Salesforce")
    with pytest.raises(InvalidInput, match="no longer connected"):
        workspace.assistant.source(turn, 0)


def test_stop_ends_the_preview_of_a_change(ask, org, monkeypatch):
    stop, released, respond = StopSignal(), threading.Event(), org.respond
    waited_out = []

    def stall(request):
        stop.stop()
        waited_out.append(not released.wait(10))
        return respond(request)

    monkeypatch.setattr(org, "respond", stall)
    turn = ask("set the amount of Town Hall to 5", stop=stop)
    assert (turn.status, waited_out) == ("stopped", [])
    released.set()


@pytest.mark.parametrize("failing", ["description", "journal"])
def test_a_full_disk_after_a_write_does_not_make_it_not_done(workspace, ask, org, monkeypatch, failing):
    def fail(*_):
        raise Unavailable("The disk is full.")

    [draft] = ask("set the amount of Town Hall to 5").drafts
    if failing == "description":
        monkeypatch.setattr(KeptDescription, "amend", fail)
    else:
        org.before_write = lambda: monkeypatch.setattr(WriteJournal, "_note", fail)
    assert workspace.desk.submit(draft).state == "done"


def test_a_doubtful_write_stays_doubtful_when_its_connection_is_made_again(workspace, ask, org):
    [draft] = ask("new opportunity called Window job, stage Prospecting").drafts
    org.lose_next_write_reply()
    assert workspace.desk.submit(draft).state == "unknown"
    workspace.connections.remove("Salesforce")
    connect(workspace, "salesforce", "Salesforce", org.typed())
    assert workspace.desk.run(draft).state == "unknown"
