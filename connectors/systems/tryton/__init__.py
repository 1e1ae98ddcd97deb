"""Tryton, the open-source business suite: its parties and sales opportunities."""

from connectors.base.i18n import tr
from connectors.connector import Connector
from connectors.remote import Kind, RemoteConnector, Setting, Setup, web_address
from connectors.systems.tryton.source import TrytonSource


def kind() -> Kind:
    as_at_sign_in = tr("The same as when you sign in to Tryton.")
    return Kind(
        label="Tryton",
        summary=tr("Reads, adds and changes parties and opportunities."),
        category="crm",
        settings=(
            Setting(
                key="url",
                label=tr("Address"),
                help=tr("Copy it from your browser's address bar."),
                example="https://tryton.example.com",
            ),
            Setting(key="database", label=tr("Database"), help=as_at_sign_in),
            Setting(key="user", label=tr("User name"), help=as_at_sign_in),
            Setting(key="password", label=tr("Password"), secret=True),
        ),
        open=_open,
        writes=True,
        tidy=lambda typed: typed | {"url": web_address(typed["url"].partition("#")[0])},
    )


def _open(setup: Setup) -> Connector:
    return RemoteConnector(setup, TrytonSource(setup))
