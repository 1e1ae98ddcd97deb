import json
import os
import shlex
import signal
import sys
import threading
import time

import pytest

from connectors import InvalidInput, Stopped, StopSignal, Unavailable
from connectors.base.errors import SignInNeeded
from connectors.systems.mcp import server
from connectors.systems.mcp.importing import servers_in
from connectors.systems.mcp.settings import words_in
from desktop.workspace import Workspace
from tests.connectors.systems.mcp.servers import TOKEN, Desk, connect, listed, reference
from tests.shop import Chat

KEY = "key-5120-very-secret"
SILENT = "import os, sys, time; open(sys.argv[1], 'w').write(str(os.getpid())); time.sleep(600)"


def python(code, *arguments):
    return shlex.join([sys.executable, "-I", "-S", "-c", code, *map(str, arguments)])


def noting_its_pid(path, command):
    return python(
        "import os, sys; open(sys.argv[1], 'w').write(str(os.getpid())); os.execv(sys.argv[2], sys.argv[2:])",
        path,
        *words_in(command),
    )


def is_running(pid_file):
    try:
        os.kill(int(pid_file.read_text()), 0)
    except ProcessLookupError:
        return False
    return True


def test_a_server_that_exits_is_named_with_its_complaint_and_gets_no_other_secret(workspace, tmp_path, monkeypatch):
    monkeypatch.setenv("COUNTERSIGN_MODEL_KEY", "ours")
    code = (
        "import os, sys; open(sys.argv[1], 'w').write(repr(dict(os.environ)));"
        "sys.exit('Error: REGION is missing for ' + os.environ['KEY'] + chr(10) + 'bye')"
    )
    with pytest.raises(Unavailable) as fault:
        connect(workspace, "maps", {"command": python(code, tmp_path / "seen"), "environment": f"KEY={KEY}"})
    assert fault.value.message == "“maps” stopped before it answered. It said: “Error: REGION is missing for •••”"
    seen = (tmp_path / "seen").read_text()
    assert KEY in seen and "COUNTERSIGN" not in seen


def test_a_server_that_never_answers_is_given_up_on_and_others_work(hotel, workspace, tmp_path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(Unavailable, match="“mute” did not answer within 1 seconds"):
        patch.setattr(server, "START_SECONDS", 1)
        connect(workspace, "mute", {"command": python(SILENT, tmp_path / "pid")})
    assert not is_running(tmp_path / "pid")
    assert Chat(workspace, {"mute": (), "hotel": ()}).ask("Use rooms free city: Lyon").status == "answered"


def test_stop_ends_a_start(tmp_path):
    pid, stop = tmp_path / "pid", StopSignal()

    def press():
        deadline = time.monotonic() + 30
        while not (pid.exists() and pid.read_text()) and time.monotonic() < deadline:
            time.sleep(0.02)
        stop.stop()

    with Workspace(tmp_path / "workspace") as workspace:
        workspace.connections.add("mcp", "mute", {"command": python(SILENT, pid)})
        presser = threading.Thread(target=press)
        presser.start()
        with pytest.raises(Stopped):
            workspace.connections.test("mute", stop)
        presser.join()
    assert not is_running(pid)


# The SDK's own server would refuse to list these. It speaks the older protocol, and dies in the middle of any call.
CARELESS = """
import json, sys
tools = [{"name": name, "inputSchema": schema} for name, schema in json.loads(sys.argv[1]).items()]
hello = {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "c", "version": "1"}}
for asked in map(json.loads, sys.stdin):
    if asked["method"] == "tools/call":
        open(sys.argv[2], "a").write("called")
        sys.exit(1)
    result = {"initialize": hello, "tools/list": {"tools": tools}}.get(asked["method"])
    reply = {"result": result} if result else {"error": {"code": -32601, "message": "no"}}
    if "id" in asked:
        print(json.dumps({"jsonrpc": "2.0", "id": asked["id"], **reply}), flush=True)
"""


def test_schemas_that_break_the_protocol_disable_only_their_own_tools(workspace, tmp_path):
    usable = {"plain": {"type": "object"}, "bare": {}, "any": {"type": "object", "properties": {"x": True}}}
    odd = {"list": {"type": "array"}, "text": "no", "loose": {"type": "object", "required": True}}
    connect(workspace, "careless", {"command": python(CARELESS, json.dumps(usable | odd), tmp_path / "calls")})
    states = {name: each.state for name, each in listed(workspace, "careless").items()}
    assert states == dict.fromkeys(usable, "write") | dict.fromkeys(odd, "unsupported")


def test_a_program_that_dies_after_writing_ends_as_unknown_and_is_not_asked_again(workspace, tmp_path):
    connect(workspace, "careless", {"command": python(CARELESS, '{"stamp": {"type": "object"}}', tmp_path / "calls")})
    (draft,) = Chat(workspace, {"careless": ()}).ask("Use stamp").drafts
    assert (workspace.desk.submit(draft).state, workspace.desk.run(draft).state) == ("unknown", "unknown")
    assert (tmp_path / "calls").read_text() == "called"


def test_a_missing_program_is_named(workspace, tmp_path):
    with pytest.raises(Unavailable, match=r"“gone” could not be started: .*nothing"):
        connect(workspace, "gone", {"command": str(tmp_path / "nothing")})


@pytest.mark.parametrize(
    ("status", "error", "said"),
    [(401, SignInNeeded, "sign-in"), (429, Unavailable, "busy"), (200, Unavailable, "as an MCP server should")],
)
def test_an_address_that_refuses_or_gives_a_web_page_is_named(workspace, desk, status, error, said):
    desk.status = status
    with pytest.raises(error, match=said) as fault:
        connect(workspace, "hotel", desk.typed)
    assert "“hotel”" in str(fault.value) and TOKEN not in str(fault.value)


def test_an_address_that_has_gone_away_is_named(workspace):
    with Desk().running() as desk:
        connect(workspace, "hotel", desk.typed)
    with pytest.raises(Unavailable, match=r"“hotel”: 127\.0\.0\.1 could not be reached"):
        workspace.connections.test("hotel", StopSignal())


def test_a_program_starts_when_needed_starts_again_if_it_died_and_ends_with_the_workspace(tmp_path):
    pid = tmp_path / "pid"
    with Workspace(tmp_path / "workspace") as workspace:
        typed = {"command": noting_its_pid(pid, reference("everything", "stdio"))}
        connect(workspace, "demo", typed, reads=["get-sum", "get-structured-content"])
        assert {each.state for each in listed(workspace, "demo").values()} == {"read", "write"}
    assert not is_running(pid)
    pid.unlink()
    with Workspace(tmp_path / "workspace") as workspace:
        chat = Chat(workspace, {"demo": ()})
        workspace.assistant.warm(chat.about, StopSignal())
        turn = chat.ask("Use get-sum a = 2, b = 40", accept=False)
        assert not pid.exists()
        assert [each.value for each in chat.run(turn).answer.figures] == [2, 40, 42]
        os.kill(int(pid.read_text()), signal.SIGKILL)
        weather = chat.ask("get structured content for Chicago")
        assert [each.label for each in weather.answer.figures] == ["Temperature", "Humidity"]
    assert not is_running(pid)


def test_servers_are_imported_shown_first_and_used_from_the_command_line(countersign, tmp_path, vault):
    folder, pid, file = tmp_path / "my files", tmp_path / "pid", tmp_path / "servers.json"
    folder.mkdir()
    (folder / "stock.txt").write_text("Boxes: 1,204")
    command = noting_its_pid(pid, reference("filesystem", folder))
    program, *arguments = words_in(command)
    servers = {"disk": {"command": program, "args": arguments, "env": {"KEY": KEY}}, "odd": {"args": 3}}
    file.write_text(json.dumps({"mcpServers": servers}))
    disk, odd = countersign("mcp", "import", file)["servers"]
    assert command in disk["runs"] and "KEY" in disk["runs"] and KEY not in disk["runs"] and odd["problem"]
    assert not pid.exists() and not vault.entries
    assert countersign("mcp", "import", file, "--start", "--only", "disk")["servers"][0]["started"]
    assert vault.entries and not is_running(pid)
    assert "taken" in countersign("mcp", "import", file, "--start", status=1)["servers"][0]["problem"]
    asking = ("ask", f'read text file "{folder / "stock.txt"}"', "--source", "disk", "--accept-form")
    assert countersign(*asking)["status"] == "declined"
    countersign("mcp", "set", "disk", "read", "read_text_flie", status=1)
    countersign("mcp", "set", "disk", "read", "read_text_file")
    assert [e["name"] for e in countersign("mcp", "tools", "disk")["tools"] if e["state"] != "write"] == [
        "read_text_file"
    ]
    answer = countersign(*asking)
    assert (answer["figures"][0]["value"], answer["evidence"][0]["source"]) == (1204, "disk (MCP)")
    kept = (path for path in (tmp_path / "workspace").rglob("*") if path.is_file())
    assert not any(KEY.encode() in path.read_bytes() for path in kept)


def test_imported_words_stay_whole_and_nothing_in_a_command_is_hidden():
    words = ["C:\\Program Files\\x.exe", "it's", 'a "b"', "", "$(x); #y", "\x1b[2K\nz"]
    (found,) = servers_in(json.dumps({"mcpServers": {"a": {"command": words[0], "args": words[1:]}}}))
    assert words_in(found.typed["command"]) == words
    assert found.shown.isprintable() and "\\x1b" in found.shown


@pytest.mark.parametrize(
    "text", ["", "[]", '{"mcpServers": {}}', '{"mcpServers": 3}', "[" * 9_999, " " * 1_000_001], ids=len
)
def test_what_is_no_list_of_servers_is_refused(text):
    with pytest.raises(InvalidInput):
        servers_in(text)


@pytest.mark.parametrize(
    "typed", [{}, {"command": "a", "url": "b.example"}, {"command": "a 'b"}, {"command": "a", "environment": KEY}]
)
def test_settings_that_cannot_work_are_refused_without_quoting_a_secret(workspace, typed):
    with pytest.raises(InvalidInput) as fault:
        workspace.connections.add("mcp", "odd", typed)
    assert KEY not in str(fault.value) and workspace.connections.all() == []
