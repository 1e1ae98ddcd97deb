"""Mail through any SMTP server."""

import asyncio
import re
import smtplib
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.headerregistry import Address

from connectors.base.errors import CountersignError, InvalidInput, SignInNeeded, Unavailable
from connectors.base.i18n import sentences, tr
from connectors.central_policy import managed
from connectors.kinds import Kind, Setting, Setup
from connectors.messages.mime import as_mail
from connectors.messages.sender import Message, Sender, mail_outbox
from connectors.network import clients
from connectors.remote.http import unconfirmed
from connectors.rules import ADDRESS
from connectors.stop import StopSignal

USUAL_PORTS = {"starttls": 587, "tls": 465, "none": 25}
# A server may scan a mail's files before it answers, and giving up early leaves the mail in doubt.
ACCEPT_SECONDS = 120.0
_HOST = re.compile(r"(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*", re.ASCII)


def kind() -> Kind:
    return Kind(
        label=tr("Mail (SMTP)"),
        summary=tr("Sends mail and reports through your company's mail server."),
        category="messages",
        settings=(
            Setting(
                key="host",
                label=tr("Mail server"),
                help=tr("Your mail program lists it as the outgoing or SMTP server."),
                example="smtp.example.com",
            ),
            Setting(
                key="from",
                label=tr("Your mail address"),
                help=tr("Mail comes from this address, and replies go to it."),
                example="name@example.com",
            ),
            Setting(
                key="user",
                label=tr("User name"),
                help=tr("Usually your mail address. Leave it empty if the server needs no sign-in."),
                required=False,
            ),
            Setting(
                key="password",
                label=tr("Password"),
                help=tr("Many mail services issue a separate app password for this."),
                required=False,
                secret=True,
            ),
            Setting(
                key="security",
                label=tr("Encryption"),
                help=tr("Your mail program shows it beside the outgoing server."),
                default="starttls",
                choices={"starttls": "STARTTLS", "tls": "SSL/TLS", "none": tr("No encryption")},
            ),
            Setting(
                key="port",
                label=tr("Port"),
                help=tr("Leave it empty for the usual one: 587 with STARTTLS, 465 with SSL/TLS, 25 with neither."),
                required=False,
                advanced=True,
            ),
        ),
        open=Smtp,
        writes=True,
        tidy=_tidy,
        unencrypted=lambda settings: _is_in_clear(settings["host"], settings["security"]),
    )


class Smtp(Sender):
    carries_attachments = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, mail_outbox(setup, "SMTP"))
        settings = setup.settings
        self._host, self._security, self._user = settings["host"], settings["security"], settings.get("user", "")
        self._port = int(settings.get("port") or USUAL_PORTS[self._security])
        name, _, domain = settings["from"].partition("@")
        self._from = Address(username=name, domain=domain)

    def account(self) -> str:
        return f"{self._from} {self._user} {self._host}:{self._port}"

    def check(self, stop: StopSignal) -> str:
        def offer_the_sender() -> None:
            with self._session() as server:
                self._expect(server.mail(str(self._from)))

        clients.run_until_stopped(asyncio.to_thread(offer_the_sender), stop)
        return tr("Mail will come from {address}.").format(address=self._from)

    def check_message(self, message: Message) -> None:
        # Some servers pass name%elsewhere.com@company.com on to elsewhere.com, which no signing rule would see.
        for address in (each for each in message.to if "%" in each):
            raise InvalidInput(tr("“{value}” is not a mail address.").format(value=address))

    def send(self, message: Message, marker: str) -> None:
        mail = as_mail(message, self._from, marker)
        with self._session() as server:
            self._expect(server.mail(str(self._from), [f"SIZE={len(mail)}"] if server.has_extn("size") else []))
            # To all or to none, so that drafting it again gives nobody a second copy.
            for address in dict.fromkeys(message.to):
                self._expect(server.rcpt(address), address)
            if server.sock:
                server.sock.settimeout(ACCEPT_SECONDS)
            try:
                reply = server.data(mail)
            except smtplib.SMTPDataError as error:
                reply = error.smtp_code, error.smtp_error  # type: ignore[assignment]
            except OSError:
                raise unconfirmed(self.name) from None
            if not 200 <= reply[0] < 600:
                raise unconfirmed(self.name)
            self._expect(reply)

    @contextmanager
    def _session(self) -> Iterator[smtplib.SMTP]:
        """Encrypted and signed in. No cause is kept, since a server may repeat what it was sent."""
        managed().check_host(self._host)
        _check_password_is_safe(self._host, self._security, self._user)
        password = self.setup.secret("password") if self._user else ""
        server = None
        try:
            server = self._connect()
            server.ehlo_or_helo_if_needed()
            if self._security == "starttls":
                self._start_tls(server)
            if self._user:
                self._sign_in(server, password)
            yield server
        except smtplib.SMTPResponseException as error:
            raise self._busy() if 400 <= error.smtp_code < 500 else self._unreachable() from None
        except ssl.SSLError as error:
            raise clients.unreachable(error, _as_url(self._host)) from None
        except OSError:
            raise self._unreachable() from None
        finally:
            if server:
                with suppress(OSError):
                    server.quit()
                server.close()

    def _connect(self) -> smtplib.SMTP:
        # Left to itself, the library looks up this computer's name, which is slow and tells it to every recipient.
        place = self._host, self._port, self._from.domain
        if self._security == "tls":
            return smtplib.SMTP_SSL(*place, timeout=clients.REPLY_SECONDS / 3, context=_trust())
        return smtplib.SMTP(*place, timeout=clients.REPLY_SECONDS / 3)

    def _start_tls(self, server: smtplib.SMTP) -> None:
        if not server.has_extn("starttls"):
            raise Unavailable(
                tr("{name} does not offer encryption, so nothing was sent.").format(name=self.name),
                tr("Check the connection's server, port and encryption."),
            )
        server.starttls(context=_trust())
        server.ehlo_or_helo_if_needed()

    def _sign_in(self, server: smtplib.SMTP, password: str) -> None:
        try:
            server.login(self._user, password)
        except smtplib.SMTPAuthenticationError as error:
            raise self._busy() if 400 <= error.smtp_code < 500 else SignInNeeded(self.name) from None
        except UnicodeError:
            only_ascii = tr("Use a user name and a password of English letters, digits and signs.")
            raise SignInNeeded(self.name, only_ascii) from None
        except (smtplib.SMTPServerDisconnected, smtplib.SMTPResponseException):
            raise
        except smtplib.SMTPException:
            raise Unavailable(
                tr("{name} does not take a sign-in with a password.").format(name=self.name),
                tr("Leave the user name empty, or ask IT how to send mail through it."),
            ) from None

    def _expect(self, reply: tuple[int, bytes], recipient: str = "") -> None:
        code, words = reply[0], " ".join(reply[1].decode(errors="replace").split())
        if 200 <= code < 300:
            return
        if code < 500:
            raise self._busy()
        if code == 530:
            raise SignInNeeded(self.name, tr("Enter a user name and a password for it under Connections."))
        if password := self._user and self.setup.secrets.get("password"):
            words = words.replace(password, "…")
        said = tr("It says: “{reason}”").format(reason=words[:300])
        if recipient:
            refused = tr("{name} refused the address {address}, so the mail went to nobody.")
            raise InvalidInput(f"{refused.format(name=self.name, address=recipient)} {said}")
        raise InvalidInput(sentences(tr("{name} refused this.").format(name=self.name), said))

    def _busy(self) -> CountersignError:
        return Unavailable(
            tr("{name} is not taking mail at the moment.").format(name=self.name), tr("Try again in a few minutes.")
        )

    def _unreachable(self) -> CountersignError:
        return Unavailable(
            tr("{name} could not be reached, or did not answer as a mail server.").format(name=self.name),
            tr("Check the connection's server, port and encryption."),
        )


def _trust() -> ssl.SSLContext:
    import truststore

    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _as_url(host: str) -> str:
    return f"smtp://[{host}]" if ":" in host else f"smtp://{host}"


def _is_in_clear(host: str, security: str) -> bool:
    return security == "none" and not clients.is_loopback(_as_url(host))


def _check_password_is_safe(host: str, security: str, user: str) -> None:
    if user and _is_in_clear(host, security):
        raise InvalidInput(
            tr("A password is never sent without encryption."),
            tr("Choose STARTTLS or SSL/TLS, or leave the user name empty."),
        )


def _tidy(typed: dict[str, str]) -> dict[str, str]:
    host, port = typed["host"], typed["port"]
    if host.count(":") == 1:  # As mail services print it: smtp.example.com:465.
        host, port = host.split(":")
    if not _HOST.fullmatch(host):
        raise InvalidInput(
            tr("“{value}” is not the name of a server.").format(value=typed["host"]),
            tr("Your mail program lists it as the outgoing or SMTP server."),
        )
    if port and not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 2**16):
        raise InvalidInput(tr("The port must be a number from 1 to 65535."))
    if not ADDRESS.fullmatch(typed["from"]):
        raise InvalidInput(tr("“{value}” is not a mail address.").format(value=typed["from"]))
    _check_password_is_safe(host, typed["security"], typed["user"])
    return typed | {"host": host, "port": port}
