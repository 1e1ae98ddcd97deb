"""Read-only transactions on the server, with a deadline and Stop, and its failures in business words."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from connectors.base.errors import CountersignError, InvalidInput, NotPermitted, SignInNeeded, Stopped, Unavailable
from connectors.base.i18n import sentences, tr
from connectors.engine.duck import literal
from connectors.kinds import TIME_ZONE, Setup
from connectors.network import clients, libpq
from connectors.stop import StopSignal

MOST_SECONDS = 60
Session = psycopg.Connection[tuple[Any, ...]]


class Sessions:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._idle: list[Session] = []

    @contextmanager
    def reading(self, stop: StopSignal) -> Iterator[Session]:
        """One snapshot, so that a figure and the counts beside it agree."""
        stop.check()
        session = None
        try:
            session = self._begun()
            with stop.interrupting(threading.Thread(target=_cancel, args=(session,), daemon=True).start):
                yield session
            stop.check()
            session.execute("ROLLBACK")
            self._idle.append(session)
            session = None
        except psycopg.Error as error:
            if stop.stopped:
                raise Stopped from None
            raise self._explained(error) from None
        finally:
            if session:
                session.close()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _begun(self) -> Session:
        # A role's own read-only setting and timeout are only defaults, so each transaction sets its own.
        begin = (
            "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL standard_conforming_strings = on;"
            f" SET LOCAL statement_timeout = {int(MOST_SECONDS * 1000)}; SET LOCAL DateStyle = ISO"
        )
        if zone := self._setup.settings.get(TIME_ZONE):
            begin += f"; SET LOCAL TimeZone = {literal(zone)}"
        with suppress(IndexError):
            while session := self._idle.pop():
                try:
                    session.execute(begin)
                    return session
                except psycopg.Error:  # The server has closed it meanwhile.
                    session.close()
        session = psycopg.connect(
            make_conninfo(**libpq.secured(conninfo_to_dict(self._setup.settings["url"]))),
            password=self._setup.secrets.get("password"),
            autocommit=True,
            prepare_threshold=None,
            client_encoding="utf8",
            application_name="Countersign",
            connect_timeout=int(clients.CONNECT_SECONDS),
            # Notices a server that has vanished in mid-read, which no timeout of the server's could.
            keepalives_idle=10,
            keepalives_interval=5,
            keepalives_count=3,
        )
        try:
            session.execute(begin)
        except psycopg.Error:
            session.close()
            raise
        return session

    def _explained(self, error: psycopg.Error) -> CountersignError:
        name, state, said = self._setup.name, error.sqlstate, str(error)
        if state == "57014":
            slow = tr("{name} took more than {seconds:g} seconds, so the reading was stopped.")
            return Unavailable(slow.format(name=name, seconds=MOST_SECONDS), tr("Narrow the request."))
        if state == "42501":
            refused = tr("{name} does not allow this for your account.")
            return NotPermitted(refused.format(name=name), tr("Ask its administrator for access."))
        if state in ("42P01", "42703"):
            return out_of_date(name)
        if state and not isinstance(error, psycopg.OperationalError):
            reason = tr("It says: “{reason}”").format(reason=error.diag.message_primary)
            return InvalidInput(sentences(tr("{name} refused this.").format(name=name), reason))
        # A failure to connect comes with no code, only words.
        if failure := libpq.tls_failure(said, name):
            return failure
        if "password" in said or (error.pgconn and error.pgconn.needs_password):
            return SignInNeeded(name)
        if "FATAL:" in said:
            reason = tr("It says: “{reason}”").format(reason=said.partition("FATAL:")[2].strip().splitlines()[0])
            refused = tr("{name} refused the connection.").format(name=name)
            return Unavailable(f"{refused} {reason}", tr("Check the address with IT."))
        return Unavailable(
            tr("{host} could not be reached.").format(host=name),
            tr("Check the address, your network, and that the service is running."),
        )


def out_of_date(connection: str) -> Unavailable:
    return Unavailable(
        tr("The tables of {name} have changed since they were last looked at.").format(name=connection),
        tr("Test the connection, and ask again."),
    )


def _cancel(session: Session) -> None:
    with suppress(psycopg.Error):
        session.cancel_safe()
