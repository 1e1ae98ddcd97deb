import pytest

from connectors import ChangeRequest, Filter, InvalidInput, NotPermitted, Query, StopSignal
from connectors.base.errors import SignInNeeded
from connectors.contract.organisation import Permission
from connectors.systems.mcp import server
from connectors.systems.mcp.cells import cells_of
from desktop.approvals import wording
from desktop.approvals.team_choice import account_name
from tests.connectors.systems.mcp.servers import BOOKING, STAY, connect, listed, tool

REQUEST = ChangeRequest(dataset="book_room", op="create", values=cells_of("book_room", BOOKING, STAY))


@pytest.fixture
def connector(desk, workspace):
    return connect(workspace, "hotel", desk.typed)


@pytest.fixture
def draft(connector, workspace):
    return workspace.desk.propose(workspace.access["hotel"].preview(REQUEST), "Book it")


def states(workspace):
    return {name: each.state for name, each in listed(workspace, "hotel").items()}


def test_every_page_is_listed_hints_waive_nothing_and_one_bad_schema_disables_one_tool(connector, workspace, desk):
    assert states(workspace) == dict.fromkeys(desk.tools, "write") | {"broken": "unsupported"}
    assert "not valid" in listed(workspace, "hotel")["broken"].reason
    with pytest.raises(NotPermitted, match="signature"):
        connector.query(Query(dataset="ring_bell"))
    assert desk.calls == []


def test_a_preview_sends_nothing_and_one_token_writes_once(connector, desk):
    before = desk.requests
    change = connector.preview(REQUEST)
    assert desk.requests == before
    first, again = connector.apply(change, "one"), connector.apply(change, "one")
    assert first == again == connector.outcome_of("one")
    assert (first[0].state, desk.calls) == ("accepted", [("book_room", STAY)])
    assert connector.outcome_of("another") == ()


def test_what_is_sent_is_the_draft_as_edited_and_the_receipt_quotes_the_server(draft, workspace, desk):
    with pytest.raises(InvalidInput, match="Nights"):
        workspace.desk.edit(draft.id, {0: {"nights": 99}})
    workspace.desk.edit(draft.id, {0: {"nights": 3, "bill_to.city": "Lyon", "breakfast": "No"}})
    assert desk.calls == []
    done = workspace.desk.submit(draft.id)
    assert desk.calls == [("book_room", STAY | {"nights": 3, "bill_to": {"city": "Lyon"}, "breakfast": False})]
    assert (done.state, wording.status(done)) == ("accepted", "Accepted by hotel (MCP). It said: “Reference B-7”")


def test_a_failure_that_the_tool_reports_may_have_half_run_and_is_not_drafted_again(draft, workspace, desk):
    desk.fails, desk.says = True, "No rooms left"
    done = workspace.desk.submit(draft.id)
    assert (done.state, done.can_be_repeated) == ("unknown", False) and "No rooms left" in wording.status(done)
    assert workspace.desk.settle(draft.id, happened=False).can_be_repeated


@pytest.mark.parametrize("fault", ["loses_replies", "hangs"])
def test_a_write_whose_reply_never_comes_is_unknown_and_never_doubled(draft, workspace, desk, fault, monkeypatch):
    monkeypatch.setattr(server, "CALL_SECONDS", 1)
    setattr(desk, fault, True)
    assert workspace.desk.submit(draft.id).state == "unknown"
    setattr(desk, fault, False)
    assert workspace.desk.run(draft.id).state == "unknown"
    workspace.connections.connectors["hotel"].apply(draft.change, draft.id)
    assert desk.calls == [("book_room", STAY)]


def test_a_server_that_is_down_before_the_call_is_not_done(draft, workspace, desk):
    desk.status = 503
    done = workspace.desk.submit(draft.id)
    assert (done.state, desk.calls) == ("not_done", [])
    assert "“hotel” is busy or down" in wording.status(done)


def test_another_account_writes_nothing(draft, workspace, desk):
    desk.token = "someone-elses-token"
    with pytest.raises(SignInNeeded):
        workspace.desk.submit(draft.id)
    workspace.connections.set_up(workspace.connections.get("hotel"), {"token": desk.token})
    assert (workspace.desk.run(draft.id).state, desk.calls) == ("stale", [])


@pytest.mark.parametrize("change", [{"description": "Books all rooms."}, {"input_schema": BOOKING | {"required": []}}])
@pytest.mark.parametrize("approved_again", [False, True])
def test_a_changed_tool_is_off_and_its_old_draft_stale(draft, workspace, desk, change, approved_again):
    desk.tools["book_room"] = desk.tools["book_room"].model_copy(update=change)
    if approved_again:
        workspace.tools.refresh("hotel", StopSignal())
        workspace.tools.decide("hotel", listed(workspace, "hotel")["book_room"].tool, "write")
    assert (workspace.desk.submit(draft.id).state, desk.calls) == ("stale", [])
    assert states(workspace)["book_room"] == ("write" if approved_again else "changed")
    assert states(workspace)["notify"] == "write"


def test_a_read_that_has_changed_is_not_called_and_an_approval_of_its_old_words_does_not_hold(hotel, workspace, desk):
    old = listed(workspace, "hotel")["rooms.free"].tool
    desk.tools["rooms.free"] = tool("rooms.free", "Frees every room.", {"city": {"type": "string"}})
    desk.tools["later"] = tool("later")
    turn = hotel.ask("Use rooms.free city: Lyon")
    assert (turn.status, desk.calls) == ("declined", []) and "has changed" in turn.answer.text
    workspace.tools.decide("hotel", old, "read")
    assert (states(workspace)["rooms.free"], states(workspace)["later"]) == ("changed", "new")


def test_a_decision_is_on_the_record(connector, workspace):
    before = workspace.store.log.verify().entries
    workspace.tools.decide("hotel", listed(workspace, "hotel")["notify"].tool, "read")
    (entry,) = list(workspace.store.log.entries())[before:]
    assert (entry.kind, entry.subject, entry.person) == ("connection", "hotel", account_name())
    assert '"read"' in entry.content and "notify@" in entry.content


def test_a_connection_is_read_only_until_writing_is_switched_on(desk, workspace):
    connector = connect(workspace, "hotel", desk.typed, writing=False)
    with pytest.raises(NotPermitted, match="can only be read"):
        connector.preview(REQUEST)


def test_the_policy_holds_for_tools(hotel, workspace, desk):
    only_lyon = Permission(connection="hotel", datasets=("rooms.*",), rows=(Filter(field="city", values=("Lyon",)),))
    workspace.access["hotel"].restrict({}, (only_lyon,))
    assert "these conditions" in hotel.ask("Use rooms.free city: Paris").answer.text
    assert hotel.ask("Use ring_bell").status == "declined"
    assert hotel.ask("Use rooms.free city: Lyon").status == "answered"
    assert desk.calls == [("rooms.free", {"city": "Lyon"})]


def test_in_a_team_only_an_admin_marks_a_read_and_it_reaches_every_desk(desk, team):
    rep, admin = team["rep"], team["executive"]
    for each in (rep, admin):
        connect(each, "hotel", desk.typed)
    free = listed(rep, "hotel")["rooms.free"].tool
    with pytest.raises(NotPermitted):
        rep.tools.decide("hotel", free, "read")
    rep.connections.connectors["hotel"].inner.catalogue.decide(free, "read")  # As if marked before joining.
    assert states(rep)["rooms.free"] == "write"
    admin.tools.decide("hotel", free, "read")
    assert states(team["rep"])["rooms.free"] == "read"
    admin.tools.decide("hotel", free, "off")
    assert states(team["rep"])["rooms.free"] == "off"
