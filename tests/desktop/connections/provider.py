"""The real oidc-provider, and a person who signs in to it without a browser."""

import json
from contextlib import contextmanager

import httpx

from tests.connectors.systems.servers import free_port, installed, listening

SCRIPT = """
const {default: Provider} = await import(%s);
const client = {client_id: 'countersign', application_type: 'native', token_endpoint_auth_method: 'none',
  redirect_uris: ['http://127.0.0.1/callback'], grant_types: ['authorization_code', 'refresh_token']};
new Provider('http://127.0.0.1:' + process.env.PORT, {clients: [client], features: {revocation: {enabled: true}}})
  .listen(process.env.PORT, '127.0.0.1');
"""


@contextmanager
def providing(folder):
    module, port = installed("node") / "node_modules" / "oidc-provider" / "lib" / "index.js", free_port()
    (folder / "provider.mjs").write_text(SCRIPT % json.dumps(module.as_uri()))
    with listening(["node", folder / "provider.mjs"], port, folder / "log", PORT=str(port)):
        yield f"http://127.0.0.1:{port}"


class Visitor:
    """Call it with the address that a browser would be given. `landed` is the last page that it saw."""

    def __init__(self, agrees=True):
        self._agrees, self.landed = agrees, None

    def __call__(self, address):
        with plain_client() as browser:
            page = browser.get(address)
            if self._agrees:
                page = browser.post(page.url, data={"prompt": "login", "login": "alice", "password": "any"})
                self.landed = browser.post(page.url, data={"prompt": "consent"})
            else:
                self.landed = browser.get(f"{page.url}/abort")


def plain_client():
    """All here is plain HTTP on loopback, and loading the certificate authorities is slow."""
    return httpx.Client(follow_redirects=True, trust_env=False, verify=False)


def revoke(issuer, grant):
    with plain_client() as client:
        asked = {"client_id": "countersign", "token": json.loads(grant)["refresh_token"]}
        client.post(f"{issuer}/token/revocation", data=asked).raise_for_status()
