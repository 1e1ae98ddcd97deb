"""Reaching the team's PostgreSQL, and saying in plain words why it could not be reached or refused."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, unquote, urlsplit

from connectors import CountersignError, InvalidInput, NotPermitted, Unavailable, tr
from connectors.central_policy import managed
from connectors.central_policy.formats import TLS_OPTIONS

if TYPE_CHECKING:
    from psycopg import Connection, Error

_PATIENCE = {"connect_timeout": "4", "keepalives_idle": "30", "tcp_user_timeout": "15000"}


class NotAMember(NotPermitted):
    """The login works, and the policy does not list it or has disabled it."""


def options_of(address: str) -> dict[str, str]:
    """`host[:port]/database[?sslrootcert=…]`."""
    wrong = InvalidInput(
        tr("That is not the address of a team store."),
        tr("Write it like db.example.com/countersign, without a login or a password."),
    )
    try:
        parts = urlsplit(address if "://" in address else f"postgresql://{address}")
        host, port, given = parts.hostname, parts.port or 5432, dict(parse_qsl(parts.query))
    except ValueError:
        raise wrong from None
    if not host or not parts.path.strip("/") or "@" in parts.netloc or not given.keys() <= set(TLS_OPTIONS):
        raise wrong
    return {"host": host, "port": str(port), "dbname": unquote(parts.path.strip("/")), **given}


class TeamServer:
    """Each piece of work has a connection of its own, so none is held and none goes stale."""

    def __init__(self, address: str, login: str, password: Callable[[], str | None]) -> None:
        self.login, self._password = login, password
        self._options: dict[str, Any] = options_of(address) | _PATIENCE
        self.name = "{host}:{port}/{dbname}".format(**self._options)

    @contextmanager
    def connected(self) -> "Iterator[Connection[Any]]":
        import psycopg

        from connectors.network.libpq import secured

        if managed().is_faulty("team_store"):
            raise managed().refusal("team_store", tr("Nothing can be signed now."))
        options = secured(self._options)
        try:
            connection = psycopg.connect(
                user=self.login, password=self._password(), autocommit=True, client_encoding="UTF8", **options
            )
        except psycopg.Error as error:
            raise self._not_reached(error) from error
        try:
            with connection:
                connection.execute("SET search_path = countersign; SET statement_timeout = '30s'; SET jit = off")
                yield connection
        except psycopg.Error as error:
            raise _refusal(error) from error

    def _not_reached(self, error: "Error") -> Unavailable:
        from connectors.network.libpq import tls_failure

        # libpq gives no code for a failure to connect.
        said = str(error).lower()
        if "password" in said:
            return Unavailable(
                tr("The team store did not accept the sign-in of “{login}”.").format(login=self.login),
                tr("Join the team again with the right password."),
            )
        if failure := tls_failure(str(error), self._options["host"]):
            return failure
        return Unavailable(
            tr("The team store at {name} cannot be reached, so nothing can be signed now.").format(name=self.name),
            tr("Your drafts are kept. Try again when you are connected."),
        )


def _refusal(error: "Error") -> CountersignError:
    code, key = error.sqlstate or "", error.diag.message_primary or ""
    if key == "not a member":
        return not_a_member()
    if key == "busy":
        return Unavailable(tr("Another desk is changing one of these records just now."), tr("Try again shortly."))
    if code == "42501":
        reasons = {
            "not an admin": tr("Only an admin can do that."),
            "not yours": tr("The team store refused this: it is not yours to sign or decide."),
            "altered": tr("The team store refused this: it would alter a signed draft."),
            "expired": tr("This draft has expired."),
            "policy": policy_has_changed(),
            "clock": tr("This computer's clock is wrong. Set it, and sign again."),
        }
        return NotPermitted(reasons.get(key, tr("The team store does not allow this login to do that.")))
    if code in ("42P01", "42883", "3F000"):
        return Unavailable(tr("This database holds no team store."), tr("Ask IT to run “countersign team init”."))
    if code == "42P06":
        return InvalidInput(tr("This database already holds a team store, which has not been touched."))
    if code.startswith("22"):
        return InvalidInput(tr("This holds a character that the team store cannot keep."), tr("Type the text again."))
    if code == "53100":
        return Unavailable(tr("The team store's disk is full, so this was not kept."), tr("Tell IT, then try again."))
    return Unavailable(
        tr("The team store did not confirm this."), tr("The draft will show how it stands once the store answers.")
    )


def not_a_member() -> NotAMember:
    return NotAMember(tr("This login is not one of the team's people."), tr("Ask an admin to add you."))


def policy_has_changed() -> str:
    return tr("The policy has just changed. Read the draft again before you sign.")
