"""Posts a message as JSON to an address, which is itself the secret."""

import hashlib
import json
import re
from contextlib import closing
from typing import Any

from connectors.base.errors import CountersignError, InvalidInput, Unavailable
from connectors.base.i18n import tr
from connectors.kinds import Kind, Setting, Setup
from connectors.messages.sender import Message, Sender, chat_outbox
from connectors.messages.web import private_address
from connectors.remote import Http, Reply
from connectors.stop import StopSignal

# Many receivers label a bare "ok" as HTML, so the text decides.
_WEB_PAGE = re.compile(r"\s*<(?:!doctype|html)", re.IGNORECASE)


def kind() -> Kind:
    return Kind(
        label=tr("Webhook"),
        summary=tr("Hands messages to any service that takes them at a web address."),
        category="messages",
        settings=hook_settings(tr("The service that receives the messages gives it to you.")),
        open=Webhook,
        writes=True,
        tidy=tidy_hook,
    )


def hook_settings(where_to_find_it: str) -> tuple[Setting, ...]:
    return (
        Setting(key="url", label=tr("Webhook address"), help=where_to_find_it, example="https://…", secret=True),
        Setting(
            key="channel",
            label=tr("Where it posts"),
            help=tr("The address does not tell, so name the channel as you would in a request."),
            example=tr("Sales"),
        ),
    )


def tidy_hook(typed: dict[str, str]) -> dict[str, str]:
    tidied = typed | {"channel": " ".join(typed["channel"].split())}
    if url := typed["url"].strip():
        # To some receivers a last slash makes it another address.
        tidied["url"] = private_address(url) + "/" * url.endswith("/")
    return tidied


class Webhook(Sender):
    system = "Webhook"

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, chat_outbox(setup, self.system, [setup.settings["channel"]]))

    def payload(self, message: Message, marker: str) -> dict[str, Any]:
        # Not "text", which chat services would take for their own markup.
        return {"version": 1, "id": marker, "to": message.to[0], "body": message.body}

    def encoded(self, message: Message, marker: str) -> bytes:
        return json.dumps(self.payload(message, marker), ensure_ascii=False, separators=(",", ":")).encode()

    def account(self) -> str:
        return hashlib.sha256(self._address().encode()).hexdigest()[:32]

    def check(self, stop: StopSignal) -> str:
        """Any request at all could set the receiver off."""
        self._address()
        return tr("The address is saved. Only a real message can test it, so none was sent.")

    def send(self, message: Message, marker: str) -> None:
        headers = {"Content-Type": "application/json; charset=utf-8", "Idempotency-Key": marker}
        with closing(Http(self.name, self._address(), explain=self._explain)) as http:
            reply = http.write("POST", "", content=self.encoded(message, marker), headers=headers)
            if _WEB_PAGE.match(reply.text):
                raise http.unknown_outcome()

    def _address(self) -> str:
        """Checked on each use, since one from the environment has not been through the form."""
        return tidy_hook({"url": self.setup.secret("url"), "channel": ""})["url"]

    def _explain(self, reply: Reply) -> CountersignError | None:
        """Never in the receiver's own words, which may repeat the address."""
        if reply.status in (401, 403, 404, 405, 410):
            return Unavailable(
                tr("{name} no longer takes messages at the saved address.").format(name=self.name),
                tr("Get a new address from its owner, and enter it under Connections."),
            )
        if reply.status in (400, 413, 415, 422):
            return InvalidInput(
                tr("{name} refused this.").format(name=self.name), tr("Ask its owner whether it is switched on.")
            )
        return None
