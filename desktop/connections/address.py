"""What a connection leads to, spelt one way, so that a policy's rules can follow the system and not its name."""

from hashlib import sha256
from pathlib import PureWindowsPath
from urllib.parse import parse_qsl, unquote, urlsplit

from connectors.central_policy.hosts import is_this_computer
from desktop.connections.connection import Connection

_USUAL_PORTS = {"http": "80", "https": "443", "postgresql": "5432"}
_SAME_SYSTEM = {"veeva": "salesforce"}


def address_of(connection: Connection) -> str:
    """It holds no user name and no secret. Where only a secret tells two accounts apart, they count as one system."""
    settings = connection.settings
    parts = [
        _SAME_SYSTEM.get(connection.kind, connection.kind),
        _place(settings.get("url", "")) or settings.get("environment", ""),
        _host(settings.get("host", "")),
        settings.get("database", ""),
        settings.get("model", ""),
        _command(settings.get("command", "")),
    ]
    return " ".join(filter(None, parts)).casefold()


def _place(url: str) -> str:
    parts = urlsplit(url if "://" in url else f"https://{url}")
    given = dict(parse_qsl(parts.query)) if parts.scheme == "postgresql" else {}
    user, _, server = parts.netloc.rpartition("@")
    host, colon, port = server.rpartition(":")
    host, port = (host, port) if colon and port.isdigit() else (server, "")
    port = given.get("port", port)
    path = given.get("dbname") or unquote(parts.path).strip("/") or (user if parts.scheme == "postgresql" else "")
    shown_port = f":{port}" if port not in ("", _USUAL_PORTS.get(parts.scheme)) else ""
    return f"{_host(given.get('host', host))}{shown_port}/{path}".rstrip("/")


def _host(host: str) -> str:
    return "localhost" if is_this_computer(host.strip("[]")) else host.rstrip(".")


def _command(line: str) -> str:
    """A digest stands for its arguments, among which people put keys."""
    words = line.replace('"', " ").replace("'", " ").split()
    digest = sha256(" ".join(words).casefold().encode()).hexdigest()[:12]
    return f"{PureWindowsPath(words[0]).stem} {digest}" if words else ""
