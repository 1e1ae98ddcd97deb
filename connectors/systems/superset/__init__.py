"""Apache Superset: its datasets, and the metrics that are defined on them."""

import re

from connectors.base.i18n import tr
from connectors.remote import Kind, RemoteConnector, Setting, web_address
from connectors.systems.superset.source import SupersetSource

# Where a page's own path begins, in an address that was copied from the browser.
_PAGE = re.compile(r"(?<!/)/(?:superset/(?:welcome|dashboard)|dashboard|chart|explore|tablemodelview|login|sqllab)\b.*")


def kind() -> Kind:
    return Kind(
        label="Apache Superset",
        summary=tr("Reads datasets and the metrics that are defined on them."),
        category="bi",
        settings=(
            Setting(
                key="url",
                label=tr("Address"),
                help=tr("Copy it from your browser's address bar."),
                example="https://superset.example.com",
            ),
            Setting(key="username", label=tr("User name"), help=tr("The one that you sign in to Superset with.")),
            Setting(key="password", label=tr("Password"), secret=True),
            Setting(
                key="provider",
                label=tr("Kind of account"),
                help=tr("Your administrator knows which kind Superset uses."),
                default="db",
                choices={"db": tr("Superset's own"), "ldap": tr("The company's directory (LDAP)")},
                advanced=True,
            ),
        ),
        open=lambda setup: RemoteConnector(setup, SupersetSource(setup)),
        tidy=lambda typed: typed | {"url": _PAGE.sub("", web_address(typed["url"]))},
    )
