"""Posts a card to Microsoft Teams through a workflow's webhook."""

import re
from typing import Any

from connectors.base.errors import InvalidInput
from connectors.base.i18n import tr
from connectors.kinds import Kind
from connectors.messages.sender import Message
from connectors.systems.webhook import Webhook, hook_settings, tidy_hook

# A workflow accepts a larger card, and then fails to post it without a word.
MOST_BYTES = 27_000


def kind() -> Kind:
    where = tr("In the channel's menu, open Workflows, choose the one for webhook alerts, and copy its address.")
    return Kind(
        label="Microsoft Teams",
        summary=tr("Posts messages in one Teams channel."),
        category="messages",
        settings=hook_settings(where),
        open=Teams,
        writes=True,
        tidy=tidy_hook,
    )


class Teams(Webhook):
    system = "Teams"

    def payload(self, message: Message, marker: str) -> dict[str, Any]:
        card = {"type": "AdaptiveCard", "version": "1.4", "body": list(map(_line, message.body.splitlines()))}
        attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "content": card}
        return {"type": "message", "attachments": [attachment]}

    def check_message(self, message: Message) -> None:
        if len(self.encoded(message, "")) > MOST_BYTES:
            raise InvalidInput(tr("This message is too long for Teams."), tr("Shorten it, or send it by mail."))


def _line(text: str) -> dict[str, Any]:
    """A TextRun is not read as Markdown. It does fill in {{DATE(…)}}, unless the braces are in different runs."""
    runs = re.split(r"(?<=\{)(?=\{)", text or "\N{NO-BREAK SPACE}")
    return {"type": "RichTextBlock", "spacing": "None", "inlines": [{"type": "TextRun", "text": run} for run in runs]}
