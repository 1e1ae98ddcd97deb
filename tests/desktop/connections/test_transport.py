"""Beyond this computer, nothing goes out in plain text or to an unchecked certificate, unless it was chosen."""

import shutil
import sys

import pytest

from connectors import NotPermitted, StopSignal, Unavailable
from connectors.network import clients
from desktop.workspace import Workspace
from tests.connectors.central_policy.office import elsewhere  # noqa: F401
from tests.desktop.models.stand_ins import OpenAIStandIn, Say
from tests.desktop.models.test_network import company_tls  # noqa: F401
from tests.desktop.store.team.postgres import password_of, programs, running
from tests.support import needs

CONFIRMED = Say(calls=[("confirm", {"word": "ready"})])


@pytest.fixture
def workspace(tmp_path):
    with Workspace(tmp_path / "workspace") as opened:
        yield opened


@pytest.fixture
def remote(elsewhere, monkeypatch):  # noqa: F811
    monkeypatch.setattr("connectors.network.libpq.is_this_computer", lambda host: host == "localhost")


@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux can a test name the system's authorities")
def test_postgres_demands_a_certificate_that_the_system_trusts(
    workspace,
    remote,
    company_tls,  # noqa: F811
    monkeypatch,
    central_policy,
):
    needs(programs(), "PostgreSQL's initdb is not installed")
    authority, names = company_tls[1], iter("abcdefgh")

    def connect(host="127.0.0.1", options=""):
        url = f"postgresql://rep@{host}:{server.port}/postgres?{options}"
        added = workspace.connections.add("postgres", next(names), {"url": url, "password": password_of("rep")})
        return workspace.connections.test(added.name, StopSignal())

    with running() as server:
        monkeypatch.setenv("PGSSLMODE", "disable")
        with pytest.raises(Unavailable, match="does not offer encryption"):
            connect()
        assert connect(options="sslmode=disable")
        server.stop()
        data = server.folder / "data"
        for source, name in ((authority, "server.crt"), (authority.with_name("key.pem"), "server.key")):
            shutil.copy(source, data / name)
            shutil.chown(data / name, data.owner())
            (data / name).chmod(0o600)
        (data / "postgresql.auto.conf").write_text("ssl = on")
        server.start()
        with pytest.raises(Unavailable, match="does not trust the certificate"):
            connect()
        monkeypatch.setenv("SSL_CERT_FILE", str(authority))
        assert connect()
        with pytest.raises(Unavailable, match="made for another name"):
            connect("db.example.com", "hostaddr=127.0.0.1")
        central_policy(require_tls=True)
        with pytest.raises(NotPermitted, match="only encrypted connections"):
            connect(options="sslmode=require")


def test_a_plain_model_gets_no_key_unless_that_was_chosen(workspace, remote, monkeypatch, central_policy):
    with OpenAIStandIn() as server:
        for name, value in {"MODEL_URL": server.url, "MODEL": "m1", "MODEL_KEY": "key"}.items():
            monkeypatch.setenv(f"COUNTERSIGN_{name}", value)
        with pytest.raises(NotPermitted, match="not encrypted"):
            workspace.model()
        with pytest.raises(NotPermitted, match="not encrypted"):
            workspace.models.test("openai", server.url, "m1", "key", StopSignal())
        assert server.received == []
        server.script(CONFIRMED)
        assert "works" in workspace.models.test("openai", server.url, "m1", "key", StopSignal(), unencrypted=True)
        central_policy(require_tls=True)
        with pytest.raises(NotPermitted, match="only encrypted connections"):
            workspace.models.test("openai", server.url, "m1", "key", StopSignal(), unencrypted=True)


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("metabase", {"url": "http://127.0.0.1:9"}),
        ("mcp", {"url": "HTTP://127.0.0.1:9/mcp"}),
        ("smtp", {"host": "127.0.0.1", "port": "9", "from": "me@example.com", "security": "none"}),
    ],
)
def test_a_plain_connection_is_a_named_choice(workspace, remote, central_policy, kind, settings):
    connections = workspace.connections
    with pytest.raises(NotPermitted, match="not encrypted"):
        connections.add(kind, "plain", settings)
    chosen = connections.add(kind, "plain", settings | {"allow_unencrypted": "yes"})
    assert connections.connector(chosen).inner
    # As one that was stored before there was such a choice.
    stored = connections.save(chosen.but(settings=settings))
    with pytest.raises(NotPermitted, match="not encrypted"):
        connections.test(stored.name, StopSignal())
    central_policy(require_tls=True)
    with pytest.raises(NotPermitted, match="only encrypted connections"):
        connections.add(kind, "other", settings | {"allow_unencrypted": "yes"})


def test_an_encrypted_address_does_not_lead_on_to_a_plain_one(remote):
    with OpenAIStandIn() as server, clients.client("https://127.0.0.1:9") as client:
        with pytest.raises(NotPermitted, match="not encrypted"):
            client.get(server.url)
        assert server.received == []
