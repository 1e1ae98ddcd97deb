"""Dynamics 365: the tables of a Dataverse environment."""

from urllib.parse import urlsplit

from connectors.base.i18n import tr
from connectors.remote import Kind, RemoteConnector, Setting, time_zone_setting, web_address
from connectors.remote.entra import entra_settings
from connectors.systems.dynamics.api import sign_in_of
from connectors.systems.dynamics.source import DynamicsSource


def kind() -> Kind:
    return Kind(
        label="Dynamics 365",
        summary=tr("Reads, adds and changes accounts, opportunities and other records."),
        category="crm",
        settings=(
            Setting(
                key="url",
                label=tr("Address"),
                help=tr("Copy it from your browser's address bar."),
                example="https://example.crm.dynamics.com",
            ),
            *entra_settings(),
            time_zone_setting(),
        ),
        open=lambda setup: RemoteConnector(setup, DynamicsSource(setup)),
        writes=True,
        browser_sign_in=sign_in_of,
        tidy=_tidy,
    )


def _tidy(typed: dict[str, str]) -> dict[str, str]:
    parts = urlsplit(web_address(typed["url"]))
    return typed | {"url": f"{parts.scheme}://{parts.netloc}", "login_url": web_address(typed["login_url"])}
