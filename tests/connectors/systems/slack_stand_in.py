"""Slack's Web API, from its documents. It refuses under HTTP 200, and reads a post's text as Slack would."""

import re

from tests.connectors.systems.stand_in import Response, StandIn

# Slack may return fewer than were asked for.
PAGE = 2


def refusal(code, **more):
    return Response(200, {"ok": False, "error": code, **more})


def as_shown(post):
    """What a reader sees: markup acts, and only three entities are decoded."""
    text = re.sub(r"<([^<>]*)>", r"[markup \1]", post["text"])
    if post.get("mrkdwn", True):
        text = re.sub(r"([*_~`])(\S.*?)\1", r"\2", text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")[:40_000]


class SlackApi(StandIn):
    """`after_posting` is an error code that the next post gets although it was made."""

    def __init__(self):
        super().__init__()
        names = ["general", "marketing", "sales-emea", "华东销售", "sales"]
        self.channels = [{"id": f"C{place:08}", "name": name} for place, name in enumerate(names)]
        self.channels += [{"id": "C9", "name": "old", "is_archived": True}, {"id": "C8", "name": "board", "out": True}]
        self.team, self.posts, self.after_posting = "T01", [], None
        self.scopes = {"chat:write", "channels:read", "groups:read", "channels:history"}

    def expired(self):
        return refusal("invalid_auth")

    def throttled(self):
        return Response(429, {"ok": False, "error": "ratelimited"}, {"Retry-After": "0"})

    def is_write(self, request):
        return request.path.endswith("chat.postMessage")

    def handle(self, request):
        method, asked = request.path.removeprefix("/api/"), request.query
        scope = {"chat.postMessage": "chat:write", "conversations.history": "channels:history"}.get(method)
        if scope and scope not in self.scopes:
            return refusal("missing_scope", needed=scope)
        if method == "auth.test":
            return Response(200, {"ok": True, "team": "Acme", "user": "bot", "team_id": self.team, "user_id": "U01"})
        if method == "users.conversations":
            hidden = ("out", *(["is_archived"] if asked.get("exclude_archived") == "true" else []))
            return self._page("channels", [each for each in self.channels if each.keys().isdisjoint(hidden)], asked)
        if method == "conversations.history":
            kept = ("text", "ts", *(["metadata"] if asked.get("include_all_metadata") == "true" else []))
            posts = [post for post in reversed(self.posts) if post["channel"] == asked["channel"]]
            return self._page(
                "messages", [{name: post[name] for name in kept if name in post} for post in posts], asked
            )
        return self._post(request.json) if method == "chat.postMessage" else refusal("unknown_method")

    def name_of(self, post):
        return next(f"#{each['name']}" for each in self.channels if each["id"] == post["channel"])

    def _post(self, post):
        channel = next((each for each in self.channels if each["id"] == post["channel"]), None)
        if channel is None or channel.keys() & {"out", "is_archived"}:
            return refusal(
                "channel_not_found" if not channel else "not_in_channel" if "out" in channel else "is_archived"
            )
        if post.get("metadata", {}).keys() not in (set(), {"event_type", "event_payload"}):
            return refusal("invalid_metadata_format")
        self.posts.append(post | {"ts": f"1798000000.{len(self.posts):06}"})
        code, self.after_posting = self.after_posting, None
        return (
            refusal(code) if code else Response(200, {"ok": True, "channel": channel["id"], "ts": self.posts[-1]["ts"]})
        )

    def _page(self, key, items, asked):
        start = int(asked.get("cursor", "at:0").removeprefix("at:"))
        cursor = f"at:{start + PAGE}" if start + PAGE < len(items) else ""
        return Response(
            200, {"ok": True, key: items[start : start + PAGE], "response_metadata": {"next_cursor": cursor}}
        )
