"""Finds the channel and the sending system that a request names. Neither is a term of the data."""

import re
from dataclasses import dataclass

from desktop.assistant.dictionary.outboxes import Outbox, Outboxes, bare_channel
from desktop.language.tokens import fold, key_of, words_of

_TOWARDS = r"(?:(?<![a-z])(?:to|in|into|on|tell|notify|message|ping|inform|let)\s+|[到在给往至诉知]\s*)"
_BY_WAY_OF = r"(?:(?<![a-z])(?:via|through|using|with|from|over)\s+|(?:通过|使用|用|从)\s*)"
_OURS = r"(?:(?:the|our|my)\s+)?"
_CHANNEL = r"(?:\s+(?:channel|chat)\b|\s*(?:频道|群聊|群组|群)[里中上]?)"
# "#1" is a rank and "#A-1024" an order, unless a channel has that name.
_ANY_CHANNEL = re.compile(
    rf"(?<![a-z0-9])#([a-z][a-z_-]*(?![a-z0-9_-])|[^\W\da-z]+?(?={_CHANNEL}|[\W发说]|$)){_CHANNEL}?"
    rf"|{_TOWARDS}{_OURS}([^\W到在给]+(?:-\w+)*?){_CHANNEL}"
)


@dataclass(frozen=True)
class Named:
    value: str
    start: int
    end: int


def channels_in(folded: str, outboxes: Outboxes) -> list[Named]:
    """In the order that they are named. One that no system lists is found too, so that the person can be told."""
    found, letters = [], key_of(folded)
    listed = dict.fromkeys(channel for outbox in outboxes for channel in outbox.channels)
    for channel in (each for each in listed if key_of(bare_channel(each)) in letters):
        name = _spelt(bare_channel(channel))
        ways = (
            rf"#{name}{_CHANNEL}?",
            rf"{_TOWARDS}{_OURS}(?:channel\s+{name}|{name}{_CHANNEL})",
            # Without the word, "in Sales" is a channel only where nothing follows but what to say.
            rf"{_TOWARDS}{name}(?=\s*(?:$|[:,.!。]|(?:saying|that|on|via|through)\b))",
        )
        found += [Named(channel, *match.span()) for match in re.finditer("|".join(ways), folded) if name]
    # The longest name wins, then the one that is written the way its system writes it.
    found.sort(key=lambda each: (-each.end, ("#" in each.value) != ("#" in folded[each.start : each.end])))
    found += [Named(f"#{match[1] or match[2]}", *match.span()) for match in _ANY_CHANNEL.finditer(folded)]
    kept: list[Named] = []
    for each in found:
        if not any(overlap(each, other) for other in kept):
            kept.append(each)
    return sorted(kept, key=lambda each: each.start)


def systems_in(folded: str, outboxes: Outboxes) -> list[tuple[Outbox, Named]]:
    """The longest wording first: "via Europe Slack" names one connection, and "via Slack" may fit several."""
    found = [
        (outbox, Named(outbox.name, *match.span()))
        for outbox in outboxes.connected
        for wording in outbox.wordings
        if (name := _spelt(wording))
        for match in re.finditer(
            rf"(?:{_BY_WAY_OF}{f'|{_TOWARDS}' if outbox.is_chat else ''}){_OURS}{name}(?!\.\w|@)[里中上]?", folded
        )
    ]
    return sorted(found, key=lambda pair: pair[1].start - pair[1].end)


def overlap(first: Named, second: Named) -> bool:
    return first.start < second.end and second.start < first.end


def _spelt(name: str) -> str:
    """A pattern for a name, with its words joined in any way."""
    words = [re.escape(word) for word in words_of(fold(name))]
    return r"[\W_]{0,3}".join(words) + r"(?![a-z0-9_-])" if words else ""
