"""The types of value that a key can take. Each reads what any of the three systems delivers."""

import ipaddress
import json
import math
import re
from collections.abc import Callable, Mapping
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, Generic, Literal, NamedTuple, TypeVar
from urllib.parse import parse_qsl, urlsplit

from connectors.base.i18n import Language, tr
from connectors.central_policy.sources import without_twins

T = TypeVar("T")
# Fits a REG_DWORD, signed or not.
LARGEST = 2_000_000_000
DIRECT = "none"
# Each in its own words, for someone who cannot read the other.
LANGUAGES: dict[Language, str] = {"en": "English", "zh": "简体中文"}
TLS_OPTIONS = ("sslmode", "sslrootcert", "sslcert", "sslkey")

Control = Literal["switch", "number", "text", "lines", "choice"]


class Format(Generic[T]):
    """`read` raises ValueError. `control` is what Group Policy's editor shows for it."""

    def __init__(
        self,
        control: Control,
        read: Callable[[Any], T],
        expects: Callable[[], str],
        show: Callable[[T], str] = str,
        bounds: tuple[int, int] = (0, LARGEST),
    ) -> None:
        self.control, self.read, self.expects, self.show, self.bounds = control, read, expects, show, bounds


class Provided(NamedTuple):
    """A connection that IT has set up."""

    name: str
    kind: str
    settings: Mapping[str, str] = {}
    datasets: tuple[str, ...] = ()
    writing: bool = False


def _require(holds: object) -> None:
    if not holds:
        raise ValueError


def _flag(given: Any) -> bool:
    _require(isinstance(given, int) and given in (0, 1))
    return bool(given)


def _text(given: Any) -> str:
    _require(isinstance(given, str) and given.strip() and given.strip().isprintable())
    return str(given).strip()


def _lines(given: Any) -> tuple[str, ...]:
    _require(isinstance(given, list))
    return tuple(_text(line) for line in given if line != "")


def _hosts(given: Any) -> tuple[str, ...]:
    hosts = tuple(host.lower().rstrip(".") for host in _lines(given))
    for host in hosts:
        if not re.fullmatch(r"(\*\.)?[\w-]+(\.[\w-]+)*", host, re.ASCII):
            ipaddress.IPv6Address(host)
    return hosts


def _path(given: Any) -> Path:
    text = _text(given)
    _require(PureWindowsPath(text).is_absolute() or PurePosixPath(text).is_absolute())
    return Path(text)


def _language(given: Any) -> Language:
    found = [language for language in LANGUAGES if language == given]
    _require(found)
    return found[0]


def _proxy(given: Any) -> str:
    if (text := _text(given)) != DIRECT:
        parts = urlsplit(text)
        _require(parts.scheme in ("http", "https") and parts.hostname and parts.port != 0)
        _require(re.fullmatch(r"https?://[^\s@/?#]+/?", text))
    return text


def _database(given: Any) -> str:
    text = _text(given)
    parts = urlsplit(text if "://" in text else f"postgresql://{text}")
    _require(parts.hostname and parts.port != 0 and parts.path.strip("/") and "@" not in parts.netloc)
    _require(all(name in TLS_OPTIONS for name, _ in parse_qsl(parts.query)))
    return text


def _structure(given: Any) -> Any:
    """The registry holds it as JSON, on one line or several."""
    if isinstance(given, list) and given and all(isinstance(line, str) for line in given):
        given = "\n".join(given)
    return json.loads(given, object_pairs_hook=without_twins) if isinstance(given, str) else given


def _connection(given: Any) -> Provided:
    _require(isinstance(given, dict) and {"name", "kind"} <= given.keys() <= set(Provided._fields))
    settings = given.get("settings", {})
    _require(isinstance(settings, dict) and all(type(value) in (str, int) for value in settings.values()))
    return Provided(
        " ".join(_text(given["name"]).split()),
        _text(given["kind"]),
        {name: str(value) for name, value in settings.items()},
        _lines(given.get("datasets", [])),
        _flag(given.get("writing", False)),
    )


def _connections(given: Any) -> tuple[Provided, ...]:
    _require(isinstance(listed := _structure(given), list))
    found = tuple(map(_connection, listed))
    _require(len({each.name.casefold() for each in found}) == len(found))
    return found


def _prices(given: Any) -> Mapping[str, Mapping[str, float]]:
    _require(isinstance(prices := _structure(given), dict))
    for price in prices.values():
        _require(isinstance(price, dict) and price.keys() == {"input", "cached", "output"})
        _require(all(type(amount) in (int, float) and 0 <= amount < math.inf for amount in price.values()))
    return dict(prices)


def _listed(names: Any) -> str:
    return tr(", ").join(names) or tr("None")


def whole_number(least: int, most: int = LARGEST) -> Format[int]:
    def read(given: Any) -> int:
        _require(type(given) is int and least <= given <= most)
        return int(given)

    def expects() -> str:
        return tr("a whole number from {least} to {most:,}").format(least=least, most=most)

    return Format("number", read, expects, "{:,}".format, (least, most))


FLAG = Format("switch", _flag, lambda: tr("true or false (1 or 0)"), lambda on: tr("Yes") if on else tr("No"))
NAMES = Format("lines", _lines, lambda: tr("a list of texts"), _listed)
HOSTS = Format("lines", _hosts, lambda: tr("a list of hosts, such as crm.example.com or *.example.com"), _listed)
PATH = Format("text", _path, lambda: tr("a full path"))
LANGUAGE = Format("choice", _language, lambda: tr("en or zh"), lambda language: LANGUAGES[language])
PROXY = Format("text", _proxy, lambda: tr("http://HOST:PORT with no password, or none"))
DATABASE = Format("text", _database, lambda: tr("HOST:PORT/DATABASE with no login"))
CONNECTIONS = Format(
    "lines",
    _connections,
    lambda: tr("a JSON list of connections, each with its own name, a kind, and any of settings, datasets and writing"),
    lambda connections: _listed(each.name for each in connections),
)
PRICES = Format("lines", _prices, lambda: tr("a JSON object with input, cached and output for each model"), _listed)
