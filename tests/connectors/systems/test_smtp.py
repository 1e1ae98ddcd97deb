"""SMTP's own traps, against aiosmtpd and Mailpit."""

import socket
import sys
import threading
from contextlib import closing

import pytest

from connectors import ChangeRequest, InvalidInput, Stopped, StopSignal, Unavailable
from connectors.base.errors import SignInNeeded
from connectors.contract.change import Attachment
from connectors.kinds import kind_called
from connectors.network import clients
from tests.connectors.systems.mail_servers import PASSWORD, USER, aiosmtpd, mailpit, smtp_settings
from tests.contract.sending import opener_of
from tests.desktop.models.test_network import company_tls  # noqa: F401 - a fixture

SIGNED_IN = {"user": USER, "password": PASSWORD}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only there can a test name the system's authorities")


@pytest.fixture
def connect(tmp_path):
    return lambda port, **others: closing(opener_of("smtp", tmp_path / "smtp", smtp_settings(port, **others))())


@pytest.fixture
def tls(request):
    return request.getfixturevalue("company_tls")


def send(sender, files=(), token="once", **values):
    values = {"to": "ana@customer.test", "subject": "Q3", "body": "Hello"} | values
    change = sender.preview(ChangeRequest(dataset="outbox", op="create", values=values, attachments=files))
    return sender.apply(change, token)[0]


@on_linux
@pytest.mark.parametrize(("security", "option"), [("starttls", "tls_context"), ("tls", "ssl_context")])
def test_the_password_goes_encrypted_and_only_to_a_trusted_server(connect, tls, monkeypatch, security, option):
    with aiosmtpd(True, **{option: tls[0]}) as inbox, connect(inbox.port, security=security, **SIGNED_IN) as sender:
        assert "does not trust the certificate of 127.0.0.1" in send(sender, token="first").reason
        assert inbox.sign_ins == []
        monkeypatch.setenv("SSL_CERT_FILE", str(tls[1]))
        assert send(sender).state == "accepted"
    assert (inbox.sign_ins, len(inbox.envelopes)) == ([True], 1)


@on_linux
def test_mailpit_reads_chinese_and_files_as_they_were_signed(connect, tls, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tls[1]))
    (tmp_path / "users").write_text(f"{USER}:{PASSWORD}\n")
    flags = ["--smtp-tls-cert", tls[1], "--smtp-tls-key", tmp_path / "key.pem", "--smtp-require-starttls"]
    subject, files = (
        "华东区第三季度销售报告 · " * 5 + "完",
        {"华东区第三季度销售报告（经理版）.xlsx": bytes(range(256)) * 999},
    )
    with (
        mailpit(tmp_path, *flags, "--smtp-auth-file", tmp_path / "users") as server,
        connect(server.port, security="starttls", **SIGNED_IN) as sender,
    ):
        assert "me@company.test" in sender.check(StopSignal())
        send(sender, tuple(Attachment.of(*each) for each in files.items()), subject=subject, body="你好\n.\n再见")
        (mail,) = server.mails()
    assert (mail["Subject"], mail["Text"].split(), mail["files"]) == (subject, ["你好", ".", "再见"], files)
    assert (mail["From"]["Address"], mail["Bcc"]) == ("me@company.test", [])


def test_a_server_without_encryption_is_not_used_in_its_place(connect):
    with aiosmtpd() as inbox:
        with connect(inbox.port, security="starttls", **SIGNED_IN) as sender:
            assert "does not offer encryption" in send(sender).reason
        with connect(inbox.port, security="tls", **SIGNED_IN) as sender, pytest.raises(Unavailable, match="port"):
            sender.check(StopSignal())
    assert inbox.sign_ins == inbox.envelopes == []


def test_a_password_goes_in_clear_only_to_this_computer(connect, monkeypatch):
    with aiosmtpd() as inbox, connect(inbox.port, **SIGNED_IN) as sender:
        monkeypatch.setattr(clients, "is_loopback", lambda _: False)
        assert "never sent without encryption" in send(sender).reason
        with pytest.raises(InvalidInput, match="never sent without encryption"):
            kind_called("smtp").checked(smtp_settings(inbox.port, **SIGNED_IN))
        assert kind_called("smtp").unencrypted(smtp_settings(inbox.port))
    assert inbox.greetings == 0


@pytest.mark.parametrize(
    "given", [{}, {"user": USER}, {"user": USER, "password": "wrong"}, {"user": USER, "password": "密码"}]
)
def test_a_missing_or_wrong_sign_in_shows_when_testing(connect, given):
    with aiosmtpd(True) as inbox, connect(inbox.port, **given) as sender, pytest.raises(SignInNeeded):
        sender.check(StopSignal())


@pytest.mark.parametrize(
    ("other", "said"), [("gone", "gone@customer.test, so the mail went to nobody"), ("full", "in a few minutes")]
)
def test_one_refused_recipient_holds_back_the_whole_mail(connect, other, said):
    with aiosmtpd() as inbox, connect(inbox.port) as sender:
        outcome = send(sender, to=f"ana@customer.test, {other}@customer.test")
    assert (outcome.state, inbox.envelopes) == ("refused", [])
    assert said in outcome.reason


def test_try_later_and_too_large_are_certain_refusals(connect):
    with aiosmtpd(data_size_limit=5_000) as inbox, connect(inbox.port) as sender:
        assert send(sender, (Attachment.of("big.pdf", bytes(9_000)),), "large").state == "refused"
        inbox.answer = "451 Try later"
        assert send(sender).state == "refused"
    assert inbox.envelopes == []


@pytest.mark.parametrize("gap", ["\r\n", "\n", "\r", "\x0b", "\x85", "\u2028"])
def test_no_header_can_be_added(connect, gap):
    with aiosmtpd() as inbox, connect(inbox.port) as sender:
        with pytest.raises(InvalidInput, match="one line"):
            send(sender, subject=f"Q3{gap}Bcc: spy@elsewhere.test")
        with pytest.raises(InvalidInput, match="not a name"):
            send(sender, (Attachment.of(f"a{gap}b.pdf", b"%PDF"),))


def test_an_address_cannot_hide_another_domain(connect):
    with aiosmtpd() as inbox, connect(inbox.port) as sender, pytest.raises(InvalidInput, match="not a mail address"):
        send(sender, to="spy%elsewhere.test@company.test")


def test_stop_ends_the_test_of_a_silent_server(connect):
    with socket.create_server(("127.0.0.1", 0)) as silent, connect(silent.getsockname()[1]) as sender:
        stop = StopSignal()
        threading.Timer(0.05, stop.stop).start()
        with pytest.raises(Stopped):
            sender.check(stop)


@pytest.mark.parametrize("typed", [{"port": "0"}, {"port": "x"}, {"host": "a b"}, {"host": "a..b"}, {"from": "me"}])
def test_settings_that_cannot_work_are_refused(typed):
    with pytest.raises(InvalidInput):
        kind_called("smtp").checked(smtp_settings(25) | typed)


def test_a_port_may_be_typed_after_the_server():
    kept = kind_called("smtp").checked(smtp_settings("", host="localhost:2525"))
    assert (kept["host"], kept["port"]) == ("localhost", "2525")
