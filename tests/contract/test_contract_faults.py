"""What any vendor's server does on a bad day."""

import threading
from contextlib import closing

import pytest

from connectors import Measure, Query, Stopped, StopSignal, Unavailable
from connectors.base.errors import SignInNeeded
from connectors.base.progress import hearing_progress
from connectors.remote import http
from tests.connectors.systems.stand_in import WEB_PAGE, Response, StandIn

pytestmark = pytest.mark.systems_with("stand-in")


@pytest.fixture
def server(system, connector, monkeypatch):
    monkeypatch.setattr(http, "FIRST_PAUSE_SECONDS", 0.0)
    connector.describe()
    yield system.stand_in
    system.stand_in.planned.clear()


@pytest.fixture
def count(system, connector):
    query = Query(dataset=system.names.get("tickets", "tickets"), measures=(Measure(aggregate="count"),))
    return lambda stop=None: connector.query(query, stop).lines[0].values[0]


def test_a_server_that_is_busy_is_tried_again_in_plain_words(server, count, connector):
    server.planned.append(Response(503, WEB_PAGE, {"Retry-After": "0"}))
    said = []
    with hearing_progress(said.append):
        assert count() == 240
    assert said[0] == f"{connector.name} is busy, trying again (2 of 3)"


@pytest.mark.parametrize("fault", ["throttled", "down", "web page"])
def test_a_lasting_fault_gets_a_plain_message_and_passes(server, count, connector, fault):
    responses = {"throttled": server.throttled(), "down": Response(502, WEB_PAGE), "web page": Response(200, WEB_PAGE)}
    server.planned.extend([responses[fault]] * 9)
    with pytest.raises(Unavailable) as failure:
        count()
    assert connector.name in failure.value.message
    assert failure.value.next_step
    assert not {"<", "{", "_"} & set(str(failure.value))
    assert connector.describe()
    server.planned.clear()
    assert count() == 240


def test_an_expired_token_asks_for_a_sign_in_and_is_not_quoted(server, count, connector, monkeypatch):
    token = server.token
    monkeypatch.setattr(server, "token", "a newer one")
    with pytest.raises(SignInNeeded) as failure:
        count()
    assert failure.value.connection == connector.name
    assert token not in repr(failure.value)


def test_a_redirect_never_takes_the_token_elsewhere(server, count):
    with StandIn() as elsewhere:
        server.planned.append(Response(307, headers={"Location": f"{elsewhere.url}/data"}))
        with pytest.raises(Unavailable):
            count()
        assert elsewhere.requests == []


def test_stop_ends_the_wait_for_a_server_that_never_answers(server, count, monkeypatch):
    stop, held = StopSignal(), threading.Event()
    monkeypatch.setattr(server, "held", held)
    threading.Timer(0.05, stop.stop).start()
    with pytest.raises(Stopped):
        count(stop)
    held.set()


def test_opening_and_describing_again_reach_no_server(server, opener, connector):
    before = len(server.requests)
    with closing(opener()) as again:
        assert again.describe() == connector.describe()
    assert len(server.requests) == before
