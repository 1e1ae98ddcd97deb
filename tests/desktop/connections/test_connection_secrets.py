import json
import logging
import os
import shutil
import subprocess
import sys
import tempfile

import pytest

from connectors import Unavailable
from connectors.kinds import GRANT
from desktop import secrets
from desktop.cli import main
from desktop.connections.proposal import Proposal
from desktop.workspace import Workspace
from tests.connectors.systems.servers import free_port
from tests.connectors.systems.stand_in import Response
from tests.desktop.connections.depot import Depot
from tests.desktop.connections.provider import Visitor
from tests.desktop.models.test_network import company_tls, proxy
from tests.desktop.models.test_secrets import IN_A_KEYRING_SESSION
from tests.scripted_model import ScriptedModel
from tests.support import ROOT, SAMPLE_DAY, needs

__all__ = ["company_tls", "proxy"]

PLANTED = "planted-7f3a9c1e5b"


def test_a_planted_secret_is_found_nowhere(with_sample, depot, issuer, tmp_path, pipe, capsys, caplog, stop):
    caplog.set_level(logging.DEBUG)
    depot.token, folder = PLANTED, tmp_path / "workspace"

    def run(*arguments, status=0):
        for form in ([], ["--json"]):
            pipe(PLANTED)
            assert main(["--workspace", str(folder), "--today", str(SAMPLE_DAY), *arguments, *form]) == status

    model = ScriptedModel().will_say("Hello.")
    with Workspace(folder, today=SAMPLE_DAY, model=model) as workspace:
        connections, assistant = workspace.connections, workspace.assistant
        connections.add("depot", "stock", {"url": depot.url, "token": PLANTED})
        connections.add("postgres", "db", {"url": f"postgresql://me:{PLANTED}@127.0.0.1:{free_port()}/d"})
        proposal = Proposal(connections.new("depot", "web"), {"url": depot.url, "issuer": issuer})
        proposal.sign_in(Visitor(), stop)
        grant = json.loads(connections.secrets(connections.accept(proposal))[GRANT])
        list(assistant.ask(assistant.new_conversation({"stock": ()}), "muse upon this, if you would"))
        held = repr([connections.all(), connections.setup_of(connections.get("stock"))])
    run("connections", "set", "stock", "--set", f"token={PLANTED}")
    run("connections", "sign-in", "stock")
    run("ask", "total amount", "--source", "stock", "--accept-form")
    run("connections", "test", "db", status=1)
    run("connections", "test", "web", status=1)
    depot.planned += [Response(400, {"error": f"Token {PLANTED} is malformed"})] * 2
    run("connections", "test", "stock", status=1)
    run("connections", "list")
    run("audit", "export")
    run("audit", "show")

    printed = "".join(capsys.readouterr())
    assert "is malformed" in printed and depot.url in printed and "orders" in repr(model.requests)
    places = {"printed": printed, "log": caplog.text, "prompt": repr(model.requests), "objects": held}
    places = {name: text.encode() for name, text in places.items()}
    places |= {str(file): file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}
    for secret in (PLANTED, grant["access_token"], grant["refresh_token"]):
        assert [name for name, content in places.items() if secret.encode() in content] == []


@pytest.fixture
def encrypted(depot, company_tls):
    server = Depot()
    server._server.socket = company_tls[0].wrap_socket(server._server.socket, server_side=True)
    with server:
        yield server, {"url": server.url.replace("http:", "https:"), "token": server.token}


def test_an_untrusted_certificate_is_sent_nothing(encrypted, workspace, stop):
    workspace.connections.add("depot", "stock", encrypted[1])
    with pytest.raises(Unavailable, match=r"does not trust.*Ask IT"):
        workspace.connections.test("stock", stop)
    assert encrypted[0].requests == []


@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux can a test name the system's authorities")
def test_the_company_authority_is_trusted(encrypted, company_tls, workspace, stop, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(company_tls[1]))
    workspace.connections.add("depot", "stock", encrypted[1])
    assert workspace.connections.test("stock", stop) == "Signed in as Alice."


def test_loopback_is_reached_directly_and_another_system_through_the_proxy(proxy, depot, workspace, stop):
    workspace.connections.add("depot", "near", {"url": depot.url, "token": depot.token})
    workspace.connections.test("near", stop)
    assert proxy.received == []
    workspace.connections.add("depot", "far", {"url": "http://crm.invalid", "token": "any", "allow_unencrypted": "yes"})
    workspace.connections.freshen("far", stop)
    assert proxy.received[0].path == "http://crm.invalid/me"


def test_a_long_token_outlives_a_restart_in_a_store_that_caps_its_entries(depot, pipe, countersign):
    depot.token = "t0ken" * 800
    pipe(depot.token)
    assert countersign("connections", "add", "depot", "stock", "--set", f"url={depot.url}")["secrets_kept"]
    assert (secrets._in_memory, countersign("connections", "test", "stock")["state"]) == ({}, "working")


def test_a_secret_that_is_replaced_while_it_is_read_comes_back_whole(vault, monkeypatch):
    secrets.save_secret("crm", "old")

    def replaced_after_the_header(service, name):
        monkeypatch.delattr(vault, "get_password")
        header = vault.get_password(service, name)
        secrets.save_secret("crm", "new")
        return header

    vault.get_password = replaced_after_the_header
    assert secrets.load_secret("crm") == "new"


@pytest.mark.skipif(sys.platform != "linux", reason="gnome-keyring is Linux's password store")
def test_gnome_keyring_keeps_a_long_token_from_one_command_to_the_next_until_it_is_removed(depot):
    needs(shutil.which("gnome-keyring-daemon") and shutil.which("dbus-run-session"), "gnome-keyring is not installed")
    depot.token = "t0ken" * 800
    run = (
        "import io, sys, secretstorage; from connectors.kinds import BUILT_IN; from desktop.cli import main;"
        "BUILT_IN['depot'] = 'tests.desktop.connections.depot'; sys.stdin = io.StringIO('t0ken' * 800);"
        "run = lambda words: main(['connections', *words.split(), '--json']);"
    )
    left = "print(list(secretstorage.search_items(secretstorage.dbus_init(), {'service': SERVICE})))"
    steps = [
        f"{run} run('add depot stock --set url={depot.url}')",
        f"{run} run('test stock'); run('remove stock'); {left}",
    ]
    # Not tmp_path: a socket's path must be short.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        private = {"PATH": os.environ["PATH"], "HOME": folder, "XDG_DATA_HOME": folder, "XDG_RUNTIME_DIR": folder}
        command = ["dbus-run-session", "--", "sh", "-c", IN_A_KEYRING_SESSION, sys.executable, *steps]
        done = subprocess.run(command, env=private, cwd=ROOT, capture_output=True, timeout=120)
    added, tested, _, items = map(json.loads, done.stdout.splitlines())
    assert (added["secrets_kept"], tested["state"], items) == (True, "working", []), done.stderr
