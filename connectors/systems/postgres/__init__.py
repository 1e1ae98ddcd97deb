"""PostgreSQL: its tables and views, read-only."""

import re
from collections.abc import Mapping
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from connectors.base.errors import InvalidInput
from connectors.base.i18n import tr
from connectors.connector import Connector
from connectors.kinds import Kind, Setting, Setup, time_zone_setting
from connectors.network.libpq import is_unverified

EXAMPLE = "postgresql://reader@db.example.com/sales"


def kind() -> Kind:
    return Kind(
        label="PostgreSQL",
        summary=tr("Reads the tables and views of a database. It never writes."),
        category="database",
        settings=(
            Setting(
                key="url",
                label=tr("Address"),
                help=tr("Ask IT for the address of the database, with a user name that may only read."),
                example=EXAMPLE,
            ),
            Setting(key="password", label=tr("Password"), secret=True, required=False),
            time_zone_setting(),
        ),
        open=_open,
        tidy=_tidy,
        unencrypted=_is_unverified,
        names_its_transport=True,
    )


def _is_unverified(settings: Mapping[str, str]) -> bool:
    parts = urlsplit(settings["url"] if "://" in settings["url"] else f"postgresql://{settings['url']}")
    return is_unverified({"host": parts.hostname} | dict(parse_qsl(parts.query)))


def _open(setup: Setup) -> Connector:
    from connectors.systems.postgres.connector import PostgresConnector

    return PostgresConnector(setup)


def _tidy(typed: dict[str, str]) -> dict[str, str]:
    """Takes the address as other programs write it, and moves a password in it to the secrets."""
    from psycopg import Error
    from psycopg.conninfo import conninfo_to_dict

    address = re.sub(
        r"^(?:(?:jdbc:)?postgres(?:ql)?(?:\+\w+)?://)?", "postgresql://", typed["url"], count=1, flags=re.I
    )
    try:
        parts = urlsplit(address)
        user, at, place = parts.netloc.rpartition("@")
        options = dict(parse_qsl(parts.query))
        password = options.pop("password", "") or unquote(user.partition(":")[2])
        query = f"?{urlencode(options, safe='/').replace('+', '%20')}" if options else ""
        address = f"postgresql://{user.partition(':')[0]}{at}{place}{parts.path}{query}"
        understood = conninfo_to_dict(address) and not re.search(r"[\s@]|//", place + parts.path)
    except (ValueError, Error):
        understood = False
    if not understood or "sslpassword" in options:
        raise InvalidInput(
            tr("That is not the address of a PostgreSQL database."),
            tr("Write it like {example}.").format(example=EXAMPLE),
        )
    return typed | {"url": address, "password": typed["password"] or password}
