"""The Web API of Dataverse: signing in, paging and errors."""

from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import quote, urlencode

from connectors.base.errors import CountersignError, InvalidInput
from connectors.base.i18n import tr
from connectors.remote import Bearer, BrowserSignIn, Http, Reply, Setup
from connectors.remote.entra import entra_sign_in
from connectors.stop import StopSignal, heeded

FORMATTED = "OData.Community.Display.V1.FormattedValue"
_HEADERS = {
    "Accept": "application/json",
    "OData-Version": "4.0",
    "OData-MaxVersion": "4.0",
    "Prefer": f'odata.include-annotations="{FORMATTED}"',
}
Row = dict[str, Any]


class TooManyRows(InvalidInput):
    """Dataverse aggregates at most 50,000 rows at once."""


def sign_in_of(settings: Mapping[str, str]) -> BrowserSignIn | None:
    return entra_sign_in(settings, f"{settings['url']}/.default")


class DynamicsApi:
    def __init__(self, setup: Setup) -> None:
        self.address, bearer = setup.settings["url"], Bearer(setup, sign_in_of(setup.settings))
        self.http = Http(setup.name, f"{self.address}/api/data/v9.2", bearer, explain=_explain, headers=_HEADERS)

    def get(self, path: str, stop: StopSignal, **options: object) -> Row:
        found: Row = self.http.read("GET", _with_options(path, options), stop).json()
        return found

    def find(self, path: str, **options: object) -> Row | None:
        """One record, or None if it is gone."""
        reply = self.http.read("GET", _with_options(path, options), heeded(), accept=(404,))
        found: Row = reply.json()
        return None if reply.status == 404 else found

    def pages(self, path: str, stop: StopSignal, **options: object) -> Iterator[list[Row]]:
        page = self.get(path, stop, **options)
        yield page["value"]
        while link := page.get("@odata.nextLink"):
            page = self.get(link, stop)
            yield page["value"]

    def rows(self, path: str, stop: StopSignal, **options: object) -> list[Row]:
        return [row for page in self.pages(path, stop, **options) for row in page]


def shown(path: str, **options: object) -> str:
    """A request as a person would read it."""
    return f"{path}?" + "&".join(f"${name}={value}" for name, value in options.items() if value)


def _with_options(path: str, options: Mapping[str, object]) -> str:
    query = urlencode({f"${name}": value for name, value in options.items() if value}, safe="$,()/", quote_via=quote)
    return f"{path}?{query}" if query else path


def _explain(reply: Reply) -> str | CountersignError:
    error = reply.json()["error"]
    if error["code"].lower() == "0x8004e023":
        return TooManyRows(tr("Narrow the request."))
    return str(error["message"])
