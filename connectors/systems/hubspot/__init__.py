"""HubSpot: its contacts, companies and deals."""

from connectors.base.i18n import tr
from connectors.remote import Kind, RemoteConnector, Setting, time_zone_setting, web_address
from connectors.systems.hubspot.source import HubSpotSource


def kind() -> Kind:
    return Kind(
        label="HubSpot",
        summary=tr("Reads, adds and changes contacts, companies and deals."),
        category="crm",
        settings=(
            Setting(
                key="token",
                label=tr("Service key"),
                help=tr("Your HubSpot administrator makes one under Development, Keys, Service keys."),
                secret=True,
            ),
            Setting(
                key="owner",
                label=tr("Your name in HubSpot"),
                help=tr("As it is shown on the deals that you own. It lets you ask about “my deals”."),
                required=False,
            ),
            Setting(key="url", label=tr("Service address"), default="https://api.hubapi.com", advanced=True),
            time_zone_setting(),
        ),
        open=lambda setup: RemoteConnector(setup, HubSpotSource(setup)),
        writes=True,
        tidy=lambda typed: typed | {"url": web_address(typed["url"])},
    )
