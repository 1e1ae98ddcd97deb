"""Connections, MCP servers and the team store under a central policy."""

import socket
import sys
from uuid import UUID

import pytest

from connectors import ChangeRequest, NotPermitted, StopSignal, Unavailable
from connectors.central_policy import Managed
from connectors.kinds import BUILT_IN, kind_called
from connectors.sample import ORGANISATION
from desktop.approvals.team import Membership
from desktop.connections.proposal import Proposal
from desktop.connections.provided import provided as provided_connections
from desktop.connections.provided import provided_problems
from desktop.workspace import Workspace
from tests.desktop.approvals.office import TASK, server, submitted
from tests.desktop.store.team.postgres import password_of


def provided(depot, **more):
    return [{"name": "Depot", "kind": "depot", "settings": {"url": depot.url}, **more}]


def names(tmp_path):
    with Workspace(tmp_path / "workspace") as workspace:
        return [name for name in workspace.access if name not in ("files", "sample")]


def test_a_person_only_signs_in_to_a_provided_connection(depot, central_policy, countersign, pipe, tmp_path):
    central_policy(connections=provided(depot), block_own_connections=True, hide_sample=True)
    countersign("connections", "test", "Depot", status=1)
    pipe(depot.token)
    countersign("connections", "sign-in", "Depot")
    countersign("connections", "call", "Depot", "orders", "amt", "--label", "Takings")
    assert countersign("ask", "Total takings", "--accept-form")["figures"][0]["value"] == 750
    for command in (
        ["set", "Depot", "--set", f"url={depot.url}/other"],
        ["writing", "Depot", "on"],
        ["datasets", "Depot", "--choose", "table_001"],
        ["remove", "Depot"],
        ["add", "depot", "Mine", "--set", f"url={depot.url}"],
    ):
        assert "organisation" in countersign("connections", *command, status=1)["text"]
    central_policy(connections=provided(depot, datasets=["table_001"], writing=True))
    with Workspace(tmp_path / "workspace") as workspace:
        assert [each.name for each in workspace.access["Depot"].describe()] == ["table_001"]
        assert workspace.connections.get("Depot").writing
    central_policy(connections=provided(depot, settings={"url": f"{depot.url}/moved"}))
    depot.requests.clear()
    countersign("connections", "test", "Depot", status=1)
    assert depot.token not in str([each.headers.get("Authorization") for each in depot.requests])
    central_policy()
    assert names(tmp_path) == []


def test_own_connections_are_put_aside_and_come_back(depot, central_policy, countersign, pipe, tmp_path):
    for name in ("Mine", "depot"):
        pipe(depot.token)
        countersign("connections", "add", "depot", name, "--set", f"url={depot.url}")
    central_policy(connections=provided(depot))
    assert names(tmp_path) == ["Depot", "Mine"]
    countersign("connections", "writing", "Mine", "on")
    central_policy(connections=provided(depot), block_own_connections=True)
    pipe(depot.token)
    countersign("connections", "sign-in", "Depot")
    assert names(tmp_path) == ["Depot"]
    countersign("ask", "Total amount", "--source", "Mine", status=1)
    central_policy()
    assert names(tmp_path) == ["Mine", "depot"]
    countersign("connections", "test", "depot")


def test_a_wrong_provided_connection_is_named_and_leaves_the_others(depot, central_policy, tmp_path):
    wrong = [
        {"name": "Token", "kind": "depot", "settings": {"url": depot.url, "token": "hunter2"}},
        {"name": "Password", "kind": "postgres", "settings": {"url": "ann:hunter2@db.invalid/sales"}},
        {"name": "Kind", "kind": "abacus"},
        {"name": "Setting", "kind": "depot", "settings": {"adress": depot.url}},
        {"name": "files", "kind": "depot", "settings": {"url": depot.url}},
    ]
    example = next(key.example for key in Managed.declared() if key.name == "connections")
    central_policy(connections=[*wrong, *provided(depot), *example])
    assert names(tmp_path) == ["Depot", "Warehouse"]
    with Workspace(tmp_path / "workspace") as workspace:
        for problem, given in zip(workspace.managed_problems(), wrong, strict=True):
            assert (problem.key, f"“{given['name']}”" in problem.message) == ("connections", True)
            assert "hunter2" not in str(problem)


def test_only_allowed_mcp_servers_are_kept_or_started(central_policy, countersign, pipe, tmp_path):
    mark = tmp_path / "started"
    command = f"{sys.executable} -c \"open('{mark}', 'w')\""
    with Workspace(tmp_path / "workspace") as workspace:
        workspace.connections.add("mcp", "Program", {"command": command})
        workspace.connections.add("mcp", "Web", {"url": "http://localhost/mcp"})
    central_policy(allowed_mcp_servers=["http://localhost/mcp/", sys.executable])
    assert names(tmp_path) == ["Web"]
    pipe()
    for keys in ({"allowed_mcp_servers": [sys.executable]}, {"local_only": True}):
        central_policy(**keys)
        refused = countersign("connections", "add", "mcp", "New", "--set", f"command={command}", status=1)
        assert "does not allow this MCP server" in refused["text"]
        countersign("connections", "test", "Program", status=1)
    assert not mark.exists()
    central_policy(local_only=True, allowed_mcp_servers=[command.replace(" -c", "  -c")])
    assert names(tmp_path) == ["Program"]


@pytest.fixture
def listener():
    """Its port. The test fails if anything connects to it."""
    with socket.create_server(("127.0.0.1", 0)) as listening:
        yield listening.getsockname()[1]
        listening.setblocking(False)
        with pytest.raises(BlockingIOError):
            listening.accept()


def test_no_kind_of_connection_leaves_this_computer(elsewhere, listener, central_policy, depot, tmp_path, monkeypatch):
    typed = {
        "depot": {"url": f"https://127.0.0.1:{listener}", "token": "t"},
        "mcp": {"url": f"https://127.0.0.1:{listener}/mcp"},
        "postgres": {"url": f"ann@127.0.0.1:{listener}/sales"},
        "smtp": {"host": "127.0.0.1", "port": str(listener), "from": "ann@example.com"},
    }
    central_policy(local_only=True)
    with Workspace(tmp_path / "workspace") as workspace:
        for kind, settings in typed.items():
            workspace.connections.add(kind, kind, settings)
            with pytest.raises(NotPermitted, match=r"127\.0\.0\.1 was not contacted"):
                workspace.connections.test(kind, StopSignal())
        monkeypatch.setenv("PGHOSTADDR", "127.0.0.1")
        with pytest.raises(NotPermitted, match=r"127\.0\.0\.1 was not contacted"):
            workspace.join(Membership(address=f"localhost:{listener}/team", login="ann"), "secret")


def test_every_signature_goes_through_the_team_store(with_sample, depot, central_policy, countersign, pipe, tmp_path):
    own, company = server().team(ORGANISATION), server().team(ORGANISATION)
    pipe(password_of("rep"))
    countersign("team", "join", own, "--login", "rep")
    central_policy(team_store=company, connections=provided(depot))
    pipe(depot.token)
    countersign("connections", "sign-in", "Depot")
    with Workspace(tmp_path / "workspace") as workspace:
        assert (workspace.team_choice.joined, workspace.people) == (None, ())
        assert workspace.access["Depot"].describe() == ()
        with pytest.raises(Unavailable, match="team store"):
            submitted(workspace, TASK)
    for command in (["join", own, "--login", "rep"], ["leave"], ["init", own, "--login", "a", "--admin", "b"]):
        assert "set by your organisation" in countersign("team", *command, status=1)["text"]
    pipe(password_of("manager"))
    assert countersign("team", "join", "--login", "manager")["team"] == company
    with Workspace(tmp_path / "workspace") as workspace:
        assert submitted(workspace, TASK).sent
        assert workspace.access["Depot"].describe()
    central_policy(team_store=5)
    assert "“team_store” must be" in countersign("team", "status", status=1)["text"]
    central_policy()
    assert countersign("team", "status") == {"team": own, "login": "rep", "admin": False}


def test_with_a_faulty_team_store_nobody_changes_a_system_alone(depot, central_policy, tmp_path):
    central_policy(team_store="nowhere", connections=provided(depot, writing=True))
    with Workspace(tmp_path / "workspace") as workspace, pytest.raises(NotPermitted, match="team_store"):
        workspace.connections.connectors["Depot"].preview(ChangeRequest(dataset="orders", op="create", values={}))


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_kind_can_be_provided_and_signed_in_to(name, central_policy):
    kind = kind_called(name)
    wanted = (each for each in kind.settings if not each.secret and (each.required or each.key == "url"))
    settings = {each.key: each.default or each.example or next(iter(each.choices), "x") for each in wanted}
    settings = {key: value.replace("…", str(UUID(int=1))) for key, value in settings.items()}
    central_policy(connections=[{"name": "Given", "kind": name, "settings": settings}])
    assert provided_problems() == []
    typed = {each.key: each.example or "a=b" for each in kind.settings if each.secret}
    assert not Proposal(provided_connections()[0], typed).moved
