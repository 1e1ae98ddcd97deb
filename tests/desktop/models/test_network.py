import datetime
import ipaddress
import os
import ssl
import sys

import pytest

from connectors import Unavailable
from connectors.network import clients
from tests.desktop.models.stand_ins import AnthropicStandIn, OllamaStandIn, OpenAIStandIn, Say, StandIn

CONFIRMED = Say(calls=[("confirm", {"word": "ready"})])
VENDORS = [OpenAIStandIn, AnthropicStandIn, OllamaStandIn]


@pytest.fixture
def proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with StandIn() as server:
        monkeypatch.setenv("http_proxy", server.url)
        yield server


@pytest.fixture
def company_tls(tmp_path):
    """A server's TLS settings, and the file of the authority behind them."""
    pytest.importorskip("cryptography")
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=Sample company"), datetime.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]), False)
        .sign(key, hashes.SHA256())
    )
    pem, authority, key_file = serialization.Encoding.PEM, tmp_path / "authority.pem", tmp_path / "key.pem"
    authority.write_bytes(certificate.public_bytes(pem))
    key_file.write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(authority, key_file)
    return tls, authority


@pytest.mark.parametrize("vendor", VENDORS)
def test_an_untrusted_certificate_is_refused(vendor, company_tls, catalog, stop):
    with vendor(tls=company_tls[0]) as server, pytest.raises(Unavailable, match=r"does not trust.*Ask IT"):
        catalog.test(server.kind, server.url, "m1", "key", stop)
    assert server.received == []


@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux can a test name the system's authorities")
@pytest.mark.parametrize("vendor", VENDORS)
def test_an_authority_that_the_system_trusts_is_trusted(vendor, company_tls, catalog, stop, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(company_tls[1]))
    with vendor(tls=company_tls[0]) as server:
        server.script(CONFIRMED)
        assert "works" in catalog.test(server.kind, server.url, "m1", "key", stop)


@pytest.mark.parametrize("vendor", VENDORS)
def test_a_model_on_loopback_is_reached_without_the_proxy(vendor, proxy, catalog, stop):
    with vendor() as server:
        server.script(CONFIRMED)
        assert "works" in catalog.test(server.kind, server.url, "m1", "key", stop)
    assert proxy.received == []


def test_which_addresses_take_the_proxy(proxy, monkeypatch):
    monkeypatch.setenv("no_proxy", "intranet.invalid")
    direct = ["localhost:1", "LOCALHOST", "127.0.0.1", "127.8.0.1", "[::1]:1", "crm.intranet.invalid"]
    assert [clients.proxy_for(f"http://{host}/") for host in direct] == [None] * len(direct)
    assert clients.proxy_for("http://localhost.invalid/") == clients.proxy_for("http://127.0.0.1.invalid/") == proxy.url


def test_every_kind_of_client_uses_the_proxy(proxy, stop):
    url = "http://service.invalid/x"

    async def get(build):
        async with build(url) as client:
            await client.get(url)

    with clients.client(url) as client:
        client.get(url)
    clients.run_until_stopped(get(clients.async_client), stop)
    clients.run_until_stopped(get(clients.sdk_client), stop)
    assert [request.path for request in proxy.received] == [url] * 3


def test_an_unusable_proxy_is_explained_without_its_password(proxy, monkeypatch):
    monkeypatch.setenv("http_proxy", "gopher://ann:hunter2@127.0.0.1")
    with pytest.raises(Unavailable, match="proxy") as caught:
        clients.client("http://service.invalid/")
    assert "hunter2" not in str(caught.value)
