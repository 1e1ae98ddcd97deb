"""Two real SMTP servers: aiosmtpd in this process, which can be told to fail, and Mailpit."""

import asyncio
import logging
from contextlib import contextmanager

import httpx
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.connectors.systems.servers import free_port, installed, listening

USER, PASSWORD = "sales", "test-pass-8127"


class Inbox:
    """aiosmtpd's handler. `answer` replaces its reply to a mail, which is then not kept."""

    def __init__(self, needs_sign_in):
        self.port, self.password, self._needs_sign_in = free_port(), PASSWORD, needs_sign_in
        self.envelopes, self.sign_ins, self.greetings = [], [], 0
        self.answer, self.drop = None, False

    def authenticate(self, server, session, envelope, mechanism, given):
        self.sign_ins.append(server.transport.get_extra_info("ssl_object") is not None)
        return AuthResult(success=given.password.decode() == self.password, handled=False)

    async def handle_EHLO(self, server, session, envelope, hostname, responses):
        self.greetings += 1
        session.host_name = hostname
        return responses

    async def handle_MAIL(self, server, session, envelope, address, options):
        if self._needs_sign_in and not session.authenticated:
            return "530 5.7.0 Authentication required"
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if refusal := {"gone": "550 No such user", "full": "452 Mailbox full"}.get(address.partition("@")[0]):
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.answer:
            return self.answer
        self.envelopes.append(envelope)
        if self.drop:
            self.drop = False
            server.transport.close()
        return "250 OK"


@contextmanager
def aiosmtpd(needs_sign_in=False, **options):
    inbox = Inbox(needs_sign_in)
    # The server's own log repeats each command.
    logging.getLogger("mail.log").setLevel(logging.CRITICAL)
    options = {"authenticator": inbox.authenticate, "auth_require_tls": False} | options
    server = Controller(inbox, "127.0.0.1", inbox.port, server_hostname="localhost", ready_timeout=60, **options)
    server.start()
    try:
        yield inbox
    finally:
        asyncio.run_coroutine_threadsafe(_sessions_ended(), server.loop).result()
        server.stop()


async def _sessions_ended():
    """Stopping the server would leave the socket of one that is still closing open."""
    if sessions := asyncio.all_tasks() - {asyncio.current_task()}:
        await asyncio.wait(sessions, timeout=10)
    await asyncio.sleep(0.01)


class Mailpit:
    def __init__(self, port, client):
        self.port, self._client = port, client

    def mails(self):
        """As Mailpit itself has decoded them, each with its files by name."""
        mails = [self._get(f"message/{each['ID']}").json() for each in self._get("messages").json()["messages"]]
        for mail in mails:
            parts = {each["FileName"]: each["PartID"] for each in mail["Attachments"]}
            mail["files"] = {name: self._get(f"message/{mail['ID']}/part/{at}").content for name, at in parts.items()}
        return mails

    def _get(self, path):
        return self._client.get(path).raise_for_status()


@contextmanager
def mailpit(folder, *flags):
    port, web = free_port(), free_port()
    command = [installed("mailpit") / "bin" / "mailpit", "--listen", f"127.0.0.1:{web}", "--smtp", f"127.0.0.1:{port}"]
    command += ["--database", folder / "mailpit.db", "--disable-version-check", "--smtp-disable-rdns", *flags]
    transport = httpx.HTTPTransport(retries=6)  # Its web port may open a moment after the other.
    with (
        listening(command, port, folder / "mailpit.log"),
        httpx.Client(base_url=f"http://127.0.0.1:{web}/api/v1/", transport=transport, timeout=60) as client,
    ):
        yield Mailpit(port, client)


def smtp_settings(port, **others):
    return {"host": "127.0.0.1", "port": str(port), "from": "me@company.test", "security": "none", **others}
