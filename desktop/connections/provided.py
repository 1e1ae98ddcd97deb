"""The connections that the central policy provides, and those that it lets a person add."""

import hashlib
import json
from functools import lru_cache

from connectors import CountersignError, InvalidInput, NotPermitted, tr
from connectors.central_policy import Managed, Problem, managed, place
from connectors.central_policy.formats import Provided
from connectors.kinds import TIME_ZONE, kind_called
from desktop.connections.connection import RESERVED, Connection, checked_name

MCP = "mcp"
# All that is the person's own in a provided connection.
PERSONAL = {"dataset_words", "field_words", "secrets_from_environment"}


def provided() -> list[Connection]:
    return [each for each in _read(managed()) if isinstance(each, Connection)]


def provided_problems() -> list[Problem]:
    return [each for each in _read(managed()) if isinstance(each, Problem)]


def check_may_add() -> None:
    if managed().block_own_connections:
        told = tr("Your organisation provides the connections, and no others can be added.")
        raise managed().refusal("block_own_connections", told)


def check_allowed(connection: Connection) -> None:
    """Before it is kept, tried or started."""
    if not connection.managed:
        check_may_add()
        if connection.kind == MCP:
            _check_server(connection)
    elif _fixed(connection) not in [
        _fixed(each.but(writing=on)) for each in provided() for on in (each.writing, False)
    ]:
        raise locked(connection)


def is_allowed(connection: Connection) -> bool:
    try:
        check_allowed(connection)
    except NotPermitted:
        return False
    return True


def locked(connection: Connection) -> NotPermitted:
    return managed().refusal("connections", tr("“{name}” is set by your organisation.").format(name=connection.name))


def _fixed(connection: Connection) -> object:
    return connection.model_dump(exclude=PERSONAL)


def _check_server(connection: Connection) -> None:
    policy, command = managed(), connection.settings.get("command", "")
    allowed, key = policy.allowed_mcp_servers, "allowed_mcp_servers"
    # Nobody can tell where a program sends what it is given.
    if allowed is None and command and policy.local_only:
        allowed, key = (), "local_only"
    if allowed is not None and _as_compared(command or connection.settings.get("url", "")) not in map(
        _as_compared, allowed
    ):
        raise policy.refusal(key, tr("Your organisation does not allow this MCP server."))


def _as_compared(server: str) -> list[str]:
    from connectors.systems.mcp.settings import words_in

    try:
        return words_in(server.rstrip("/") if server.startswith(("http://", "https://")) else server)
    except InvalidInput:
        return [server]


@lru_cache(maxsize=1)
def _read(policy: Managed) -> list[Connection | Problem]:
    """One that is wrong is left out, and the others stay."""
    found: list[Connection | Problem] = []
    for given in policy.connections or ():
        try:
            found.append(_connection(given))
        except CountersignError as error:
            told = tr("In the central policy, “{name}” under “connections” was left out.").format(name=given.name)
            remedy = tr("Ask IT to correct it in {place}.").format(place=place())
            found.append(Problem("connections", f"{told} {error}", remedy))
    return found


def _connection(given: Provided) -> Connection:
    kind = kind_called(given.kind)
    if checked_name(given.name).casefold() in RESERVED:
        raise InvalidInput(tr("The name “{name}” is taken.").format(name=given.name))
    if given.writing and not kind.writes:
        raise InvalidInput(tr("“{name}” can only be read.").format(name=given.name))
    values, secret = kind.checked(given.settings), [each.key for each in kind.settings if each.secret]
    for key in filter(values.get, secret):
        raise InvalidInput(tr("Everyone can read the policy, so it must hold no secret ({key}).").format(key=key))
    settings = {key: value for key, value in values.items() if key not in secret}
    # Its sign-in is kept under its id, and so does not follow it to another address.
    leads_to = [given.name, given.kind, sorted(each for each in given.settings.items() if each[0] != TIME_ZONE)]
    return Connection(
        id=f"managed-{hashlib.sha256(json.dumps(leads_to).encode()).hexdigest()[:24]}",
        name=given.name,
        kind=given.kind,
        category=kind.category,
        settings=settings,
        datasets=given.datasets,
        writing=given.writing,
        managed=True,
    )
