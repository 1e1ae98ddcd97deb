"""Posts to the Slack channels that the app has been invited to."""

import html
from typing import Any

from connectors.base.errors import CountersignError, InvalidInput, NotPermitted, SignInNeeded, Unavailable
from connectors.base.i18n import sentences, tr
from connectors.contract.change import Change, ChangeRequest
from connectors.contract.description import Dataset
from connectors.kinds import TOKEN, Kind, Setting, Setup
from connectors.messages.sender import Message, Sender, chat_outbox
from connectors.messages.web import private_address
from connectors.remote import Bearer, Http
from connectors.remote.connector import FRESH_SECONDS
from connectors.remote.descriptions import KeptDescription
from connectors.remote.http import understood
from connectors.stop import StopSignal, heeded

# Slack may split a longer text into several posts.
LONGEST_POST = 4_000
PAGE = 200
# A post whose reply was lost is looked for among this many pages of the channel's latest.
PAGES_SEARCHED = 5
EVENT = "countersign_message"
_SIGNED_OUT = ("not_authed", "invalid_auth", "token_expired", "token_revoked", "account_inactive")
# Slack may have done part of the work before one of these.
_FAULTS = ("internal_error", "fatal_error", "service_unavailable", "request_timeout")


def kind() -> Kind:
    return Kind(
        label="Slack",
        summary=tr("Posts messages in your Slack channels."),
        category="messages",
        settings=(
            Setting(
                key=TOKEN,
                label=tr("Bot token"),
                help=tr("Your Slack admin finds it in the app's settings, under OAuth & Permissions."),
                example="xoxb-…",
                secret=True,
            ),
            Setting(
                key="url",
                label=tr("Service address"),
                help=tr("Change it only for a national cloud."),
                default="https://slack.com/api",
                advanced=True,
            ),
        ),
        open=Slack,
        writes=True,
        tidy=lambda typed: typed | {"url": private_address(typed["url"])},
    )


class Slack(Sender):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, chat_outbox(setup, "Slack", (), LONGEST_POST))
        self._http = Http(setup.name, setup.settings["url"], Bearer(setup))
        self._kept = KeptDescription(setup.folder, f"{setup.name} {setup.settings['url']}")

    def describe(self) -> tuple[Dataset, ...]:
        """With the channels as they were last read."""
        return self._kept.datasets() or super().describe()

    def refresh(self, stop: StopSignal, *, if_old: bool = False) -> None:
        if not if_old or self._kept.seconds_old > FRESH_SECONDS:
            self._kept.keep([chat_outbox(self.setup, "Slack", sorted(self._channels(stop)), LONGEST_POST)])

    def account(self) -> str:
        with understood(self.name):
            me = self._read("auth.test", heeded())
            return f"{me['team_id']}/{me['user_id']}"

    def check(self, stop: StopSignal) -> str:
        with understood(self.name):
            me = self._read("auth.test", stop)
            return tr("Messages will come from {name} in {team}.").format(name=me["user"], team=me["team"])

    def preview(self, request: ChangeRequest) -> Change:
        self.refresh(heeded())
        if not self.describe()[0].field("to").values:
            raise self._not_a_member(str(request.values.get("to", "")))
        return super().preview(request)

    def send(self, message: Message, marker: str) -> None:
        post = {
            "channel": self._channel_id(message),
            # Unescaped, <!channel> would notify everyone, and <https://…|text> would hide a link.
            "text": html.escape(message.body, quote=False),
            **dict.fromkeys(("mrkdwn", "link_names", "unfurl_links", "unfurl_media"), False),
            "metadata": {"event_type": EVENT, "event_payload": {"marker": marker}},
        }
        headers = {"Content-Type": "application/json; charset=utf-8"}
        answer = self._http.write("POST", "chat.postMessage", json=post, headers=headers).json()
        if not isinstance(answer, dict) or "ok" not in answer or answer.get("error") in _FAULTS:
            raise self._http.unknown_outcome()
        if answer.get("error") in ("not_in_channel", "channel_not_found", "is_archived"):
            raise self._not_a_member(message.to[0])
        if not answer["ok"]:
            raise self._refusal(answer)

    def was_sent(self, message: Message, marker: str) -> bool:
        asked = {"channel": self._channel_id(message), "include_all_metadata": "true"}
        with understood(self.name):
            posts = self._pages("conversations.history", "messages", asked, heeded(), PAGES_SEARCHED)
            return any(post.get("metadata", {}).get("event_payload", {}).get("marker") == marker for post in posts)

    def close(self) -> None:
        self._http.close()
        self._kept.close()
        super().close()

    def _channel_id(self, message: Message) -> str:
        """Read afresh: the name is what was signed, and it may have passed to another channel."""
        if not (found := self._channels(heeded()).get(message.to[0])):
            raise self._not_a_member(message.to[0])
        return found

    def _channels(self, stop: StopSignal) -> dict[str, str]:
        asked = {"types": "public_channel,private_channel", "exclude_archived": "true"}
        with understood(self.name):
            channels = self._pages("users.conversations", "channels", asked, stop, 1_000)
            return {f"#{channel['name']}": channel["id"] for channel in channels}

    def _pages(self, method: str, key: str, asked: dict[str, str], stop: StopSignal, most: int) -> list[Any]:
        found, asked = [], asked | {"limit": str(PAGE)}
        for _ in range(most):
            answer = self._read(method, stop, asked)
            found += answer[key]
            if not (cursor := answer.get("response_metadata", {}).get("next_cursor")):
                break
            asked |= {"cursor": cursor}
        return found

    def _read(self, method: str, stop: StopSignal, asked: dict[str, str] | None = None) -> Any:
        answer = self._http.read("GET", method, stop, params=asked).json()
        if not answer["ok"]:
            raise self._refusal(answer)
        return answer

    def _refusal(self, answer: dict[str, Any]) -> CountersignError:
        """Slack refuses under HTTP 200, with a code."""
        code, name = str(answer.get("error")), self.name
        if code in _SIGNED_OUT:
            return SignInNeeded(name)
        if code in (*_FAULTS, "ratelimited", "rate_limited"):
            return Unavailable(
                tr("{name} is not working at the moment.").format(name=name), tr("Try again in a few minutes.")
            )
        if code == "missing_scope":
            return NotPermitted(
                tr("{name} does not allow this for your account.").format(name=name),
                tr("Ask your Slack admin to give the app this permission: {scope}").format(scope=answer.get("needed")),
            )
        said = tr("It says: “{reason}”").format(reason=code.replace("_", " ")[:100])
        return InvalidInput(sentences(tr("{name} refused this.").format(name=name), said))

    def _not_a_member(self, channel: str) -> CountersignError:
        return InvalidInput(
            tr("{name} cannot post in {channel}.").format(name=self.name, channel=channel),
            tr("Check that the channel is still open, and invite the app to it in Slack."),
        )
