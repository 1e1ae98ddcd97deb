"""What the senders that speak HTTP share."""

from connectors import network
from connectors.errors import InvalidInput
from connectors.i18n import tr
from connectors.remote import web_address


def private_address(typed: str) -> str:
    """A web address that a secret may be sent to, or be part of."""
    address = web_address(typed.strip())
    if not address.lower().startswith("https://") and not network.is_loopback(address):
        raise InvalidInput(tr("The address must begin with https://, so that nobody can read it on the way."))
    return address
