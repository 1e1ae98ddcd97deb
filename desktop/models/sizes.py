"""How many tokens a request will take, before any model has counted them."""

import json
from typing import Any

from desktop.models.base import ModelRequest


def tokens_in(text: str) -> int:
    """A cautious estimate: a Chinese character may take two tokens, and JSON packs badly."""
    wide = sum(not character.isascii() for character in text)
    return (len(text) - wide) * 2 // 7 + wide * 3 // 2 + 4


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def sizes(request: ModelRequest) -> dict[str, int]:
    """The estimated tokens of a request, by part."""
    parts = {
        "instructions": tokens_in(request.instructions),
        "tools": sum(tokens_in(tool.description + compact(tool.parameters)) for tool in request.tools),
        "history": 0,
        "results": 0,
    }
    for message in request.messages:
        # A desk model's examples are instructions too.
        example = request.grammar and message is not request.messages[-1]
        parts["results" if message.role == "tool" else "instructions" if example else "history"] += tokens_in(
            message.text + "".join(call.arguments for call in message.calls)
        )
    return parts
