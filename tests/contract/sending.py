"""What the suite for senders needs of a system. One joins it with a module in `senders/`, which holds
`serving(folder)`: a context manager that starts the system and yields a `Served`."""

from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from unittest.mock import patch

from connectors.kinds import Setup, kind_called
from tests.connectors.systems.stand_in import WEB_PAGE, Response


@dataclass
class Arrived:
    """As its reader sees it."""

    to: str
    body: str
    subject: str | None = None
    files: dict = field(default_factory=dict)


@dataclass
class Served:
    # From `opener_of`.
    opener: Callable
    # A recipient that the system takes.
    to: str
    arrived: Callable[[], list[Arrived]]
    # How often the system has been reached.
    contacts: Callable[[], int]
    # The next message is delivered, and its reply lost.
    lose_reply: Callable
    # A context manager that yields an opener of the same connection, now leading to another account.
    other_account: Callable
    # By name, context managers under which nothing can be sent.
    faults: dict[str, Callable]
    carries_files: bool = False
    # Whether it can find out what became of a message whose reply was lost.
    settles: bool = False


def opened(kind, setup):
    return kind_called(kind).open(setup)


def opener_of(kind, folder, typed):
    """Through the same checks as the form. It can be handed to another process."""
    declared = kind_called(kind)
    values, secret = declared.checked(typed), {each.key for each in declared.settings if each.secret}
    settings = {key: value for key, value in values.items() if key not in secret}
    secrets = {key: values[key] for key in secret if values[key]}
    return partial(opened, kind, Setup("Company post", folder, settings, secrets))


@contextmanager
def while_set(server, name, value, gives=None):
    with patch.object(server, name, value):
        yield gives


def web_faults(server):
    @contextmanager
    def answering(response):
        server.planned.extend([response] * 20)
        try:
            yield
        finally:
            server.planned.clear()

    return {
        "signed out": partial(while_set, server, "token", "a newer one"),
        "throttled": partial(answering, server.throttled()),
        "down": partial(answering, Response(502, WEB_PAGE)),
        "web page": partial(answering, Response(200, WEB_PAGE)),
    }
