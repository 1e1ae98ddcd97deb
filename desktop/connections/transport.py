"""Beyond this computer a connection is encrypted, unless its person chose otherwise and IT lets them."""

from collections.abc import Mapping

from connectors import NotPermitted, tr
from connectors.central_policy import managed
from connectors.kinds import ALLOW_UNENCRYPTED, Kind


def is_unencrypted(kind: Kind, values: Mapping[str, str]) -> bool:
    """Whether these settings reach another computer in a way that others on the network can read."""
    from connectors.network.clients import is_in_clear

    try:
        return any(map(is_in_clear, values.values())) or kind.unencrypted(values)
    except (ValueError, LookupError):  # Half typed.
        return False


def check_transport(kind: Kind, name: str, settings: Mapping[str, str]) -> None:
    if is_unencrypted(kind, settings):
        managed().check_may_go_unverified()
        if not (kind.names_its_transport or settings.get(ALLOW_UNENCRYPTED) == "yes"):
            choice = tr("Ask IT for an encrypted address, or allow an unencrypted one under More settings ({key}=yes).")
            raise NotPermitted(
                tr("“{name}” is not encrypted, so nothing was sent.").format(name=name),
                choice.format(key=ALLOW_UNENCRYPTED),
            )


def unencrypted_warning() -> str:
    return tr(
        "This address is not encrypted, so others on the network could read your sign-in and your data. "
        "Ask IT for an encrypted one."
    )
