"""The kinds of system on offer."""

import logging

from connectors import tr
from connectors.kinds import Category, Kind, kind_called, kind_names


def installed_kinds() -> dict[str, Kind]:
    """One that cannot be loaded is left out, so that the others can still be connected."""
    kinds = {}
    for name in kind_names():
        try:
            kinds[name] = kind_called(name)
        except Exception:
            logging.getLogger(__name__).info("The connector %s is not offered", name, exc_info=True)
    return kinds


def category_names() -> dict[Category, str]:
    return {
        "crm": tr("Customers and deals"),
        "bi": tr("Dashboards and reporting"),
        "database": tr("Databases"),
        "messages": tr("Mail and chat"),
        "tools": tr("Other tools"),
    }
