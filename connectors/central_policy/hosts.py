"""Telling hosts apart by name. Nothing is looked up."""

import ipaddress
from collections.abc import Iterable


def is_this_computer(host: str) -> bool:
    host = host.lower().rstrip(".")
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    # Servers announce themselves as 0.0.0.0, and people copy that.
    return address.is_loopback or address.is_unspecified


def is_among(host: str, listed: Iterable[str]) -> bool:
    """`*.example.com` stands for every host under example.com, and not for example.com itself."""
    host = host.lower().rstrip(".")
    return any(host.endswith(each[1:]) if each.startswith("*.") else host == each for each in listed)
