"""What every system that sends messages must do. `sending.py` says how one joins."""

import logging
import traceback
import uuid
from contextlib import closing
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from connectors import ChangeRequest, CountersignError, InvalidInput, NotPermitted, Query, StopSignal
from connectors.contract.change import Attachment
from connectors.remote import http
from connectors.rules import is_chat
from tests.contract.racing import two_processes
from tests.contract.sending import Arrived

NAMES = sorted(path.stem for path in (Path(__file__).parent / "senders").glob("*.py"))
FILES = {"华东销售报告 2026 " + "很长" * 60 + ".xlsx": bytes(range(256)) * 40, "it's; notes.txt": b"one\ntwo\r\n.\r\n"}
AWKWARD = [
    "<!channel> <@U01> <https://elsewhere.test|our site> &amp; R&D",
    "**bold** _it_ `code` [our site](https://elsewhere.test) <b>b</b> {{DATE(2026-01-01T00:00:00Z, SHORT)}}",
    "=?utf-8?q?Hello=0D=0ABcc:_spy@elsewhere.test?=",
    "华东区第三季度销售额同比增长 12%，" * 8 + "🎉",
    " \"quoted\" \\ 'and' {braces} 100%s  " + "long" * 50,
]


@pytest.fixture(scope="module", params=NAMES)
def served(request, tmp_path_factory):
    with import_module(f"tests.contract.senders.{request.param}").serving(tmp_path_factory.mktemp("sender")) as served:
        yield served


@pytest.fixture(scope="module")
def race():
    with two_processes() as race:
        yield race


@pytest.fixture
def sender(served):
    with closing(served.opener()) as opened:
        yield opened


@pytest.fixture
def news(served):
    """What has arrived since the test began."""
    before = len(served.arrived())
    return lambda: served.arrived()[before:]


@pytest.fixture
def draft(served, sender):
    def draft(files=(), **values):
        (outbox,) = sender.describe()
        values = {"to": served.to, "subject": "Q3", "body": "Sales were 1,204."} | values
        values = {name: value for name, value in values.items() if outbox.find(name)}
        attachments = tuple(Attachment.of(name, content) for name, content in dict(files).items())
        return sender.preview(ChangeRequest(dataset=outbox.name, op="create", values=values, attachments=attachments))

    return draft


def signed(change):
    (row,) = change.rows
    return Arrived(**row.after, files={each.name: each.content for each in row.attachments})


def states(outcomes):
    return [outcome.state for outcome in outcomes]


def token():
    return uuid.uuid4().hex


def test_describing_needs_neither_the_system_nor_a_secret(served):
    class Locked(dict):
        def get(self, *_):
            pytest.fail("The keyring was asked.")

        __getitem__ = __contains__ = get

    before, (kind, setup) = served.contacts(), served.opener.args
    with closing(served.opener.func(kind, replace(setup, secrets=Locked()))) as sender:
        (outbox,) = sender.describe()
        assert sender.describe() is sender.describe()
    assert served.contacts() == before
    assert (outbox.name, outbox.sends_messages, outbox.operations) == ("outbox", True, ("create",))
    assert [field.name for field in outbox.fields] == (["to", "body"] if is_chat(outbox) else ["to", "subject", "body"])
    assert setup.name in outbox.source


def test_checking_and_previewing_send_nothing(sender, draft, news):
    assert sender.check(StopSignal())
    sender.refresh(StopSignal())
    assert draft().connection == sender.name
    assert sender.outcome_of(token()) == ()
    assert news() == []


def test_it_can_be_neither_read_nor_changed(sender):
    with pytest.raises(InvalidInput, match="cannot be read"):
        sender.query(Query(dataset="outbox"))
    with pytest.raises(NotPermitted):
        sender.preview(ChangeRequest(dataset="outbox", op="delete"))


@pytest.mark.parametrize("text", AWKWARD, ids=["chat markup", "markdown", "encoded word", "chinese", "long"])
def test_what_arrives_is_exactly_what_was_signed(sender, draft, news, text):
    change = draft(subject=text, body=f"{text}\n\n.\nFrom here\n..{text}")
    assert text in change.rows[0].after["body"]
    assert states(sender.apply(change, token())) == ["accepted"]
    assert news() == [signed(change)]


def test_files_arrive_whole_or_are_refused_before_anyone_signs(served, sender, draft, news):
    if not served.carries_files:
        with pytest.raises(InvalidInput, match="cannot send attachments"):
            draft(FILES)
        return
    sender.apply(draft(FILES), token())
    assert [each.files for each in news()] == [FILES]


@pytest.mark.parametrize("to", ["", "nobody", "ana@customer.test\r\nBcc: spy@elsewhere.test", "Ana <a@b.test>"])
def test_a_bad_recipient_is_refused_also_in_a_draft_that_was_edited_elsewhere(sender, draft, news, to):
    with pytest.raises(InvalidInput):
        draft(to=to)
    change = draft()
    edited = change.but(rows=(change.rows[0].but(after=change.rows[0].after | {"to": to}),))
    assert states(sender.apply(edited, token())) == ["refused"]
    assert news() == []


def test_one_token_sends_once_and_another_sends_again(served, sender, draft, news):
    change, first = draft(), token()
    outcomes = sender.apply(change, first)
    with closing(served.opener()) as restarted:
        assert sender.apply(change, first) == restarted.apply(change, first) == restarted.outcome_of(first) == outcomes
    assert len(news()) == 1
    sender.apply(change, token())
    assert len(news()) == 2


def test_one_token_sends_once_from_two_processes(served, draft, news, race):
    call = served.opener, "apply", draft(), token()
    assert list(map(states, race(call, call))) == [["accepted"]] * 2
    assert len(news()) == 1


def test_another_account_sends_nothing(served, draft, news):
    change = draft()
    with served.other_account() as opener, closing(opener()) as other:
        assert states(other.apply(change, token())) == ["stale"]
    assert news() == []


def test_a_lost_reply_is_never_doubled(served, sender, draft, news):
    change, once, expected = draft(), token(), ["accepted" if served.settles else "unknown"]
    served.lose_reply()
    assert states(sender.apply(change, once)) == expected
    with closing(served.opener()) as restarted:
        assert states(restarted.apply(change, once)) == states(restarted.outcome_of(once)) == expected
    assert news() == [signed(change)]


def test_a_fault_gets_plain_words_and_gives_away_no_secret(served, sender, draft, news, monkeypatch, caplog):
    monkeypatch.setattr(http, "FIRST_PAUSE_SECONDS", 0.0)
    caplog.set_level(logging.DEBUG)
    change, setup = draft(), served.opener.args[1]
    told = [change.model_dump_json(), repr(sender.describe())]
    for name, fault in served.faults.items():
        with fault():
            try:
                (outcome,) = sender.apply(change, token())
                assert outcome.state in ("refused", "unknown"), name
                said = outcome.reason
            except CountersignError as error:
                said = str(error)
                told += traceback.format_exception(error)
        assert sender.name in said, name
        assert not {"<", "{", "_"} & set(said), name
        told.append(said)
    assert news() == []
    assert states(sender.apply(change, token())) == ["accepted"]
    told += [caplog.text, *(path.read_text("latin-1") for path in setup.folder.iterdir())]
    assert setup.secrets
    assert not [text for text in told for secret in setup.secrets.values() if secret[-9:] in text]
