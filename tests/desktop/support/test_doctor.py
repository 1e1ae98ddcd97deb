import json
import logging
import shutil
import socket
import sqlite3
import sys
import zipfile
from contextlib import closing
from types import SimpleNamespace

import keyring
import pytest
from keyring.backends import fail

from connectors import StopSignal
from desktop.support import computer
from desktop.support.doctor import examine
from desktop.workspace import Workspace
from tests.connectors.systems.stand_in import Response
from tests.desktop.connections.depot import DepotSource
from tests.desktop.models.stand_ins import OpenAIStandIn, Raw, Say, StandIn
from tests.desktop.models.test_network import company_tls

__all__ = ["company_tls"]
CONFIRMED = Say(calls=[("confirm", {"word": "ready"})])


@pytest.fixture
def doctor(countersign):
    """The findings of one check. Every failure of any check has to say what to do."""

    def run(check, *options, status=0):
        printed = countersign("doctor", *options, status=status)
        assert printed["ok"] == (status == 0)
        assert all(each["next_step"] for each in printed["checks"] if each["state"] in ("failed", "warning"))
        return [each for each in printed["checks"] if check in (each["check"], each["facts"].get("part"))]

    return run


@pytest.fixture
def model_at(monkeypatch):
    def use(url):
        monkeypatch.setenv("COUNTERSIGN_MODEL_URL", url)
        monkeypatch.setenv("COUNTERSIGN_MODEL", "m1")

    return use


def states(findings):
    return [each["state"] for each in findings]


def test_a_new_desk_passes_contacts_nothing_and_leaves_no_password(countersign, vault, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("something was contacted"))
    checks = countersign("doctor")["checks"]
    assert {each["check"] for each in checks if each["state"] == "ok"} == {"installation", "keyring", "store"}
    assert {each["check"] for each in checks if each["state"] == "skipped"} == {
        "policy", "team", "model", "proxy", "certificates", "connection"
    }  # fmt: skip
    assert vault.entries == {}


@pytest.mark.parametrize("opens", [True, False])
def test_the_bad_key_of_the_policy_is_named(opens, doctor, central_policy, folder):
    central_policy(keep_days="soon", hide_sample=False)
    if not opens:
        folder.write_text("a file")
    [finding] = doctor("policy", status=1)
    assert (finding["state"], finding["subject"]) == ("failed", "keep_days")


@pytest.mark.parametrize(("method", "said"), [("set_password", "saved"), ("delete_password", "deleted")])
def test_a_keyring_that_does_not_work(method, said, doctor, vault, monkeypatch):
    monkeypatch.setattr(vault, method, lambda *_: 1 / 0)
    assert doctor("keyring", status=1)[0]["text"] == f"A test password could not be {said}."


def test_no_keyring_is_a_warning(doctor, monkeypatch):
    monkeypatch.setattr(keyring.core, "_keyring_backend", fail.Keyring())
    assert states(doctor("keyring")) == ["warning"]


@pytest.mark.parametrize("name", ["workspace.sqlite", "documents/documents.sqlite"])
def test_a_damaged_database_is_named(name, doctor, folder):
    Workspace(folder).close()
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text("damaged" * 100)
    [finding] = doctor("integrity", status=1)
    assert name.rpartition("/")[2] in finding["text"]


def test_a_changed_log_lost_rows_and_a_full_disk(doctor, countersign, folder, deals, monkeypatch):
    countersign("files", "add", deals)
    assert states(doctor("store")) == ["ok"] * 4
    with closing(sqlite3.connect(folder / "workspace.sqlite")) as db, db:
        db.execute("UPDATE log_content SET content = '1'")
    next(folder.glob("files/*.parquet")).unlink()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5 * computer.MEGABYTE))
    assert [each["text"] for each in doctor("store", status=1)[1:]] == [
        "5 MB are free.",
        "The rows of 1 of your files are missing from the workspace.",
        "Entry 1 has been changed.",
    ]


def test_one_connection_that_fails_does_not_hide_another(doctor, countersign, depot, pipe):
    for name, token in (("old", "lapsed"), ("stock", depot.token)):
        pipe(token)
        countersign("connections", "add", "depot", name, "--set", f"url={depot.url}")
    old, stock = doctor("connection", status=1)
    assert (old["subject"], old["state"], stock["text"]) == ("old", "failed", "Signed in as Alice.")
    assert {(request.method, request.path) for request in depot.requests} == {("GET", "/me")}


def test_the_team_store(team):
    def finding():
        return next(each for each in examine(rep.folder, rep, StopSignal()) if each.check == "team")

    rep = team["rep"]
    assert finding().state == "ok"
    team.set_person("rep", active=False)
    assert (finding().state, finding().next_step) == ("failed", "Ask an admin to add you.")


def test_what_the_policy_rules_out_is_told_and_not_contacted(doctor, countersign, central_policy, folder, monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("a host was looked up"))
    with Workspace(folder) as workspace:
        workspace.use_model(workspace.models.add_server("openai", "https://models.example.test", "m1", None).name)
    central_policy(local_only=True)
    assert "local_only" in doctor("model", status=1)[0]["next_step"]
    assert states(doctor("certificates", status=1)) == ["skipped"]


def test_a_team_store_that_is_set_and_not_joined(doctor, central_policy):
    central_policy(team_store="localhost/countersign")
    assert states(doctor("team")) == ["warning"]


def test_an_untrusted_certificate(doctor, company_tls, model_at):
    with OpenAIStandIn(tls=company_tls[0]) as server:
        model_at(server.url)
        assert "does not trust" in doctor("certificates", status=1)[0]["text"]
        assert states(doctor("model", status=1)) == ["failed"]
    assert server.received == []


@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux can a test name the system's authorities")
def test_a_certificate_that_ends_tomorrow_gets_no_key(doctor, company_tls, model_at, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(company_tls[1]))
    monkeypatch.setenv("COUNTERSIGN_MODEL_KEY", "key")
    with OpenAIStandIn(tls=company_tls[0]) as server:
        model_at(server.url)
        server.script(CONFIRMED)
        assert states(doctor("certificates")) == ["warning"]
    [head] = [each for each in server.received if each.method == "HEAD"]
    assert (head.path, head.headers.get("authorization")) == ("/", None)


@pytest.mark.parametrize(("status", "said"), [(404, "The proxy answers."), (407, "The proxy asks for a sign-in.")])
def test_the_proxy(status, said, doctor, model_at, monkeypatch):
    monkeypatch.setenv("COUNTERSIGN_MODEL_ALLOW_UNENCRYPTED", "1")
    model_at("http://models.example.test/v1")  # Only the proxy ever sees this name.
    with StandIn() as proxy:
        proxy.answer = lambda _: Raw(status, {})
        monkeypatch.setenv("http_proxy", proxy.url.replace("//", "//li:hunter2@"))
        [finding] = doctor("proxy", status=1)
    assert (finding["text"], finding["subject"]) == (said, proxy.url.removeprefix("http://"))


def test_a_proxy_that_is_down(doctor, model_at, monkeypatch):
    monkeypatch.setenv("COUNTERSIGN_MODEL_ALLOW_UNENCRYPTED", "1")
    model_at("http://models.example.test/v1")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert doctor("proxy", status=1)[0]["text"] == "The proxy does not answer."


def test_nothing_planted_is_in_the_bundle_or_the_logs(countersign, depot, pipe, central_policy, tmp_path, monkeypatch):
    """Every planted word holds "zq", which no name in the program or its libraries does."""
    monkeypatch.setenv("COUNTERSIGN_HOME", str(tmp_path / "zq-person"))
    mine = ("--workspace", tmp_path / "zq-folder")
    (sheet := tmp_path / "zq-file.csv").write_text("Customer,zq_column,Amount\nzq-customer,a,918273\n")
    countersign("ask", "total amount for zq-customer", "--file", sheet, "--accept-form", *mine)
    countersign("files", "add", tmp_path / "zq-missing.csv", *mine, status=1)
    for name in ("zq-refusing", "zq-crashing"):
        pipe("zq-token")
        countersign("connections", "add", "depot", name, "--set", f"url={depot.url}/zq-path", *mine)
    depot.planned.append(Response(400, {"error": "zq-customer owes 918273"}))
    check = DepotSource.check

    def crashing(source, stop):
        if depot.planned:
            return check(source, stop)
        error = OSError(2, "zq-message", "zq-filename")
        error.add_note("zq-note")
        logging.getLogger("connectors.zq").error("zq-words %s", "zq-argument", exc_info=error)
        raise ExceptionGroup("zq-group", [error]) from KeyError("zq-token")

    monkeypatch.setattr(DepotSource, "check", crashing)
    central_policy(zq_key=1, allowed_hosts=["zq-host.test"], proxy_exceptions=["zq-other.test"], keep_days="zq-days")
    with OpenAIStandIn(key="another") as model:
        for name, value in {"_URL": model.url, "": "zq-model", "_KEY": "zq-key"}.items():
            monkeypatch.setenv(f"COUNTERSIGN_MODEL{name}", value)
        printed = json.dumps(countersign("doctor", "--bundle", tmp_path / "bundle.zip", *mine, status=1))
    assert all(word in printed for word in ("zq-folder", "zq-refusing", "zq-customer", "zq_key", "zq-model"))

    with zipfile.ZipFile(tmp_path / "bundle.zip") as bundle:
        texts = {name: bundle.read(name).decode() for name in bundle.namelist()}
    assert texts["logs/countersign.log"] == (tmp_path / "zq-person/logs/countersign.log").read_text()
    for word in ("zq", "918273", "127.0.0.1", str(tmp_path), "Alice"):
        assert word not in json.dumps(texts)
    # And it still tells IT what failed, and where.
    assert "FileNotFoundError (errno 2)" in texts["logs/countersign.log"]
    assert "connectors.files" in texts["logs/countersign.log"]
    failed = [each for each in json.loads(texts["checks.json"])["checks"] if each["state"] == "failed"]
    assert [each.get("key") or each["kind"] for each in failed] == [
        "keep_days", "other", "OpenAICompatibleModel", "depot", "depot"
    ]  # fmt: skip
