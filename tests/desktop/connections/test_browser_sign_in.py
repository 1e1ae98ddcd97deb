import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qsl, urlsplit

import pytest

from connectors import InvalidInput, NotPermitted, Stopped, Unavailable
from connectors.base.errors import SignInNeeded
from connectors.kinds import GRANT
from connectors.remote import Bearer, oauth
from desktop.connections.proposal import Proposal
from tests.desktop.connections.depot import sign_in
from tests.desktop.connections.provider import Visitor, plain_client, revoke


@pytest.fixture
def how(issuer):
    return sign_in({"issuer": issuer})


@pytest.fixture
def signed_in(workspace, depot, issuer, stop):
    depot.issuer = issuer
    proposal = Proposal(workspace.connections.new("depot", "stock"), {"url": depot.url, "issuer": issuer})
    proposal.sign_in(Visitor(), stop)
    return workspace.connections.accept(proposal)


def asked(address):
    return dict(parse_qsl(urlsplit(address).query))


def test_a_sign_in_gives_tokens_and_a_page_to_close(how, stop):
    visitor = Visitor()
    grant = oauth.browser_grant("<b>stock", how, visitor, stop)
    assert ({"access_token", "refresh_token"} <= grant.keys(), "id_token" in grant) == (True, False)
    assert "You can close this tab" in visitor.landed.text
    assert "signed in to &lt;b&gt;stock" in visitor.landed.text


def test_a_refusal_is_explained_here_and_in_the_browser(how, stop):
    visitor = Visitor(agrees=False)
    with pytest.raises(NotPermitted, match=r"cancelled or refused.*aborted"):
        oauth.browser_grant("stock", how, visitor, stop)
    assert "You are not signed in" in visitor.landed.text


def test_an_answer_to_another_sign_in_is_turned_away_and_this_one_goes_on(how, stop):
    def visit(address):
        with plain_client() as browser:
            for state in ("", "earlier", "旧"):
                assert browser.get(asked(address)["redirect_uri"], params={"code": "x", "state": state}).is_error
        Visitor()(address)

    assert oauth.browser_grant("stock", how, visit, stop)["access_token"]


def test_a_code_made_for_another_challenge_is_refused(how, stop):
    def visit(address):
        Visitor()(address.replace(asked(address)["code_challenge"], "A" * 43))

    with pytest.raises(NotPermitted, match="did not accept"):
        oauth.browser_grant("stock", how, visit, stop)


def test_stop_and_the_time_limit_end_the_wait_and_free_the_port(how, stop, monkeypatch):
    shown = []
    with monkeypatch.context() as hurried, pytest.raises(Unavailable, match="not finished in time"):
        hurried.setattr(oauth, "WAIT_SECONDS", 0.01)
        oauth.browser_grant("stock", how, shown.append, stop)
    same_port = how.but(redirect=asked(shown[0])["redirect_uri"])
    with pytest.raises(Stopped):
        oauth.browser_grant("stock", same_port, lambda _: threading.Timer(0.01, stop.stop).start(), stop)


def test_a_port_that_is_taken_and_a_return_address_elsewhere_are_explained(how, stop):
    with socket.create_server(("127.0.0.1", 0)) as other, pytest.raises(Unavailable, match="using port"):
        oauth.browser_grant("stock", how.but(redirect=f"http://localhost:{other.getsockname()[1]}/"), print, stop)
    with pytest.raises(InvalidInput, match="localhost"):
        oauth.browser_grant("stock", how.but(redirect="http://elsewhere.invalid/"), print, stop)


def test_each_renewal_keeps_the_rotated_refresh_token(signed_in, workspace, depot, stop):
    seen = set()
    for _ in range(3):
        assert workspace.connections.test("stock", stop) == "Signed in as Alice."
        seen.add(json.loads(workspace.connections.secrets(signed_in)[GRANT])["refresh_token"])
        depot.lapse()
    assert len(seen) == 3


def test_threads_that_renew_at_once_use_the_refresh_token_once(signed_in, workspace, how, stop):
    bearers = [Bearer(workspace.connections.setup_of(signed_in), how) for _ in range(4)]
    refused, together = bearers[0].headers(stop), threading.Barrier(len(bearers))

    def renew(bearer):
        together.wait()
        assert bearer.renew(refused, stop)
        return bearer.headers(stop)["Authorization"]

    with ThreadPoolExecutor(len(bearers)) as pool:
        renewed = set(pool.map(renew, bearers))
    assert len(renewed) == 1 and refused["Authorization"] not in renewed
    # The provider would have revoked the whole sign-in on seeing a refresh token twice.
    assert workspace.connections.test("stock", stop) == "Signed in as Alice."


def test_an_expired_sign_in_asks_again_and_the_request_resumes(
    signed_in, workspace, issuer, countersign, monkeypatch, stop
):
    countersign("connections", "test", "stock")
    revoke(issuer, workspace.connections.secrets(signed_in)[GRANT])
    waiting = countersign("ask", "total amount", "--source", "stock", "--accept-form", status=1)
    assert "connections sign-in stock" in waiting["text"]
    with pytest.raises(SignInNeeded):
        workspace.connections.test("stock", stop)
    monkeypatch.setattr("webbrowser.open", Visitor())
    assert countersign("connections", "sign-in", "stock")["state"] == "working"
    assert countersign("ask", "--continue", "--accept-form")["figures"][0]["value"] == 750
