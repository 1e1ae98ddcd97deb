"""JSON over HTTP with a model server: stoppable, and failing in business words."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx

from connectors import StopSignal, network
from desktop.assistant.models import failures
from desktop.assistant.models.entry import ModelEntry

HOSTED_SECONDS = 180.0
# A desk computer reads some thirty tokens a second, and a tenth of that when it is busy.
SELF_HOSTED_SECONDS = 900.0
LOOK_UP_SECONDS = 15.0


class Endpoint:
    def __init__(self, entry: ModelEntry, key: str | None) -> None:
        self.entry = entry
        self.key = key

    def send(self, path: str, body: dict[str, Any] | None, stop: StopSignal, seconds: float) -> httpx.Response:
        """POST the body, or GET if there is none."""
        url = self.entry.url + path
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}

        async def exchange() -> httpx.Response:
            async with network.async_client(url, seconds) as client:
                return await client.request("GET" if body is None else "POST", url, json=body, headers=headers)

        try:
            return network.run_until_stopped(exchange(), stop)
        except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
            raise network.unreachable(error, url) from error

    def ask(self, path: str, body: dict[str, Any] | None, stop: StopSignal, seconds: float) -> dict[str, Any]:
        response = self.send(path, body, stop, seconds)
        try:
            reply = response.json()
        except ValueError:
            reply = response.text
        if not response.is_success:
            raise failures.refusal(self.entry, self.key, response.status_code, reply)
        if not isinstance(reply, dict):
            page = response.text.lstrip().startswith("<")
            raise failures.web_page(self.entry) if page else failures.malformed(self.entry)
        if reply.get("error"):
            raise failures.refusal(self.entry, self.key, 500, reply)
        return reply

    @contextmanager
    def reading(self) -> Iterator[None]:
        """For code that picks a reply apart and expects the vendor's shape."""
        try:
            yield
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            raise failures.malformed(self.entry) from error
