"""Metabase: its tables, and its saved questions and models."""

import re

from connectors.base.i18n import tr
from connectors.remote import Kind, RemoteConnector, Setting, web_address
from connectors.systems.metabase.source import MetabaseSource

# Where a page's own path begins, in an address that was copied from the browser.
_PAGE = re.compile(r"(?<!/)/(?:question|model|dashboard|collection|browse|admin|auth)(?:[/?#].*|$)")


def kind() -> Kind:
    return Kind(
        label="Metabase",
        summary=tr("Reads tables and saved questions."),
        category="bi",
        settings=(
            Setting(
                key="url",
                label=tr("Address"),
                help=tr("Copy it from your browser's address bar."),
                example="https://metabase.example.com",
            ),
            Setting(
                key="api_key",
                label=tr("API key"),
                help=tr("A Metabase administrator makes one under Admin settings, Authentication, API keys."),
                secret=True,
            ),
        ),
        open=lambda setup: RemoteConnector(setup, MetabaseSource(setup)),
        tidy=lambda typed: typed | {"url": _PAGE.sub("", web_address(typed["url"]))},
    )
