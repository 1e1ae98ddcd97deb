"""Makes sense of a model's text: calls written into it, and claims that it cannot back."""

import json
import re
from collections.abc import Iterator
from typing import Any

from desktop.models.base import ToolCall

THINKING = re.compile(r"<think>.*?(?:</think>|$)", re.DOTALL)
MARKUP = re.compile(
    r"""<\W{0,3}(?:tool|function|invoke|antml|python_tag)|\[TOOL_CALLS|```|[{,]\s*["']\w+["']\s*:|\b(?:query|find_records|draft_change|draft_message|ask_person)\s*[({]"""
)
TAGGED_NAME = re.compile(r"<function=(\w+)>\s*$")
WRITES = (
    r"created|added|updated|changed|deleted|removed|sent|e-?mailed|saved|scheduled|booked|marked|moved|(?:re)?assigned"
    r"|refunded|logged|submitted|approved|set|made|closed|forwarded|cancell?ed|processed|issued|drafted"
)
CLAIMS_A_WRITE = re.compile(
    rf"\b(?:i|i've|we've|i have)(?: (?:just|now|also|already|successfully|gone ahead and))* (?:{WRITES})\b"
    rf"|\b(?:has|have) (?:now |just |already )?been (?:successfully )?(?:{WRITES})\b"
    rf"|\b(?:is|are) now\b(?! (?:at |about |worth )?\{{)|\bsuccessfully\b|\ball set\b|(?:^|[.!]\s)(?:done|{WRITES})\b"
    r"|已经?(?:为您|为你|帮您|帮你|成功|将|把)?.{0,20}?(?:创建|添加|新增|更新|修改|更改|删除|发送|保存|标记|分配|提交|改为|改成|完成)",
    re.IGNORECASE,
)


def spoken(text: str) -> str:
    """Without reasoning and emphasis marks, which are not for the person."""
    return THINKING.sub("", text).replace("**", "").strip()


def has_markup(text: str) -> bool:
    return bool(MARKUP.search(text))


def claims_a_write(text: str) -> bool:
    return bool(CLAIMS_A_WRITE.search(text.replace("’", "'")))


def without_claims(text: str) -> str:
    sentences = re.findall(r".+?(?:[.!?](?:\s+|$)|[。！？\n]|$)", text, re.DOTALL)
    return "".join(each for each in sentences if not claims_a_write(each)).strip()


def calls_in(text: str, step: int) -> tuple[ToolCall, ...]:
    """Calls that a model wrote as JSON in its ordinary reply. They pass the gate like any other."""
    found: list[ToolCall] = []
    for start, value in _objects(text):
        value = value.get("function") if isinstance(value.get("function"), dict) else value
        tagged = TAGGED_NAME.search(text, 0, start)
        name = tagged[1] if tagged else value.get("name") or value.get("tool")
        rest = {key: each for key, each in value.items() if key != "tool"}
        arguments = (
            value
            if tagged
            else next((value[key] for key in ("arguments", "parameters", "input", "args") if key in value), rest)
        )
        if isinstance(name, str) and (tagged or "tool" in value or arguments is not rest):
            written = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
            found.append(ToolCall(id=f"call_{step}_{len(found)}", name=name, arguments=written))
    return tuple(found)


def _objects(text: str) -> Iterator[tuple[int, Any]]:
    decoder, start = json.JSONDecoder(), text.find("{")
    while start >= 0:
        try:
            value, end = decoder.raw_decode(text, start)
            yield start, value
        except (ValueError, RecursionError):
            end = start + 1
        start = text.find("{", end)
