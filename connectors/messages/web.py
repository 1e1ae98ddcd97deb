"""What the senders that speak HTTP share."""

from collections.abc import Iterator
from contextlib import contextmanager

from connectors import network
from connectors.errors import InvalidInput, Unavailable
from connectors.i18n import tr
from connectors.remote import web_address


def private_address(typed: str) -> str:
    """A web address that a secret may be sent to, or be part of."""
    address = web_address(typed.strip())
    if not address.lower().startswith("https://") and not network.is_loopback(address):
        raise InvalidInput(tr("The address must begin with https://, so that nobody can read it on the way."))
    return address


@contextmanager
def understood(connection: str) -> Iterator[None]:
    """For what comes before sending: another kind of server at the address answers in another shape."""
    try:
        yield
    except (LookupError, TypeError, AttributeError):
        raise Unavailable(
            tr("{name} gave an answer that Countersign does not understand.").format(name=connection),
            tr("Test the connection, and check its address."),
        ) from None
