"""What the senders that speak HTTP share."""

from connectors.base.errors import InvalidInput
from connectors.base.i18n import tr
from connectors.network import clients
from connectors.remote import web_address


def private_address(typed: str) -> str:
    """A web address that a secret may be sent to, or be part of."""
    address = web_address(typed.strip())
    if not address.lower().startswith("https://") and not clients.is_loopback(address):
        raise InvalidInput(tr("The address must begin with https://, so that nobody can read it on the way."))
    return address
