"""What the network's rules mean for PostgreSQL, whose client opens its own connections."""

import atexit
import os
import ssl
import tempfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from connectors.base.errors import Unavailable
from connectors.base.i18n import tr
from connectors.central_policy import managed
from connectors.central_policy.hosts import is_this_computer
from connectors.network.clients import bad_certificate

VERIFIED = "verify-full"


def is_unverified(options: Mapping[str, Any]) -> bool:
    """Only the address itself can ask for less, and never the environment."""
    return _is_elsewhere(options) and options.get("sslmode", VERIFIED) != VERIFIED


def secured(options: Mapping[str, Any]) -> dict[str, Any]:
    """To connect with. Refuses what the central policy rules out."""
    for host in _hosts(options):
        managed().check_host(host)
    if is_unverified(options):
        managed().check_may_go_unverified()
    if is_unverified(options) or not _is_elsewhere(options):
        return dict(options)
    own_roots = os.environ.get("PGSSLROOTCERT") or (Path.home() / ".postgresql" / "root.crt").exists()
    return {"sslmode": VERIFIED, **({} if own_roots else {"sslrootcert": _authorities()}), **options}


def tls_failure(said: str, host: str) -> Unavailable | None:
    """libpq gives no code for a failure to connect, only words."""
    if "does not support SSL" in said:
        return Unavailable(
            tr("{host} does not offer encryption, so nothing was sent.").format(host=host),
            tr("Ask IT to switch TLS on. To do without it, add ?sslmode=disable to the address."),
        )
    if "certificate" in said and "FATAL:" not in said:
        fault = bad_certificate(said, host)
        roots = tr("The address can also name the authority's certificate, with ?sslrootcert=FILE.")
        return Unavailable(fault.message, f"{fault.next_step} {roots}")
    if "SSL error" in said:
        return Unavailable(tr("A secure connection to {host} could not be made.").format(host=host), tr("Tell IT."))
    return None


def _hosts(options: Mapping[str, Any]) -> list[str]:
    """libpq also takes a server from the environment, or from a service's file. A socket is on this computer."""
    return [
        f"service={host}" if option == "service" else host
        for option in ("host", "hostaddr", "service")
        for host in str(options.get(option) or os.environ.get(f"PG{option.upper()}", "")).split(",")
        if host and not host.startswith("/")
    ]


def _is_elsewhere(options: Mapping[str, Any]) -> bool:
    return not all(map(is_this_computer, _hosts(options)))


def _authorities() -> str:
    """The bundled libpq does not know where the system keeps them."""
    return ssl.get_default_verify_paths().cafile or _exported_authorities()


@cache
def _exported_authorities() -> str:
    found = ssl.create_default_context().get_ca_certs(binary_form=True)
    if not found:
        return "system"
    with tempfile.NamedTemporaryFile("w", suffix=".pem", delete=False) as file:
        file.writelines(map(ssl.DER_cert_to_PEM_cert, found))
    atexit.register(Path(file.name).unlink, missing_ok=True)
    return file.name
