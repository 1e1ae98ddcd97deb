"""The tools of connected servers that a conversation may use, and which of them a request is about."""

import hashlib
import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from connectors import NotPermitted, tr
from connectors.systems.mcp.inputs import in_words
from connectors.systems.mcp.tool import ToolDataset
from desktop.approvals.access import Access
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.language.lexicon import lexicon
from desktop.language.tokens import is_chinese, root, words_of

_SAFE = re.compile(r"[A-Za-z][A-Za-z0-9-]*__[A-Za-z0-9_-]+")
_LONGEST_ALIAS = 64
# A word in a tool's name says more than one in its description.
_NAME_WEIGHT = 3


@dataclass(frozen=True)
class McpTool:
    access: Access
    dataset: ToolDataset

    @property
    def connection(self) -> str:
        return self.access.name

    @property
    def is_usable(self) -> bool:
        """A write is not, until writing is switched on for its connection."""
        return self.dataset.reads or bool(self.dataset.operations)

    @cached_property
    def alias(self) -> str:
        """Its name for a model: one that every vendor takes, and that no other tool has."""
        whole = f"{self.connection}__{self.dataset.name}"
        if _SAFE.fullmatch(whole) and "_" not in self.connection and len(whole) <= _LONGEST_ALIAS:
            return whole
        mark = hashlib.sha256(f"{self.connection}/{self.dataset.name}".encode()).hexdigest()[:10]
        return f"t_{mark}__{re.sub(r'[^A-Za-z0-9_-]', '_', self.dataset.name)}"[:_LONGEST_ALIAS]


def mcp_tools(dictionary: Dictionary) -> list[McpTool]:
    return [McpTool(access, dataset) for access, dataset in dictionary.tools if isinstance(dataset, ToolDataset)]


def find_mcp_tool(dictionary: Dictionary, connection: str, name: str) -> McpTool | None:
    tools = mcp_tools(dictionary)
    return next((each for each in tools if (each.connection, each.dataset.name) == (connection, name)), None)


def usable(dictionary: Dictionary, connection: str, name: str) -> McpTool:
    mcp_tool = find_mcp_tool(dictionary, connection, name)
    if mcp_tool is None:
        off = tr("“{tool}” is not switched on in “{name}”.")
        raise NotPermitted(off.format(tool=in_words(name), name=connection))
    if not mcp_tool.is_usable:
        raise NotPermitted(
            tr("“{tool}” counts as a change, and “{name}” can only be read.").format(
                tool=mcp_tool.dataset.shown, name=connection
            ),
            tr("Under Connections, switch changes on, or mark the tool as one that only reads."),
        )
    return mcp_tool


def by_relevance(tools: list[McpTool], text: str) -> list[McpTool]:
    """Those that share the rarest words with the text come first."""
    asked = _terms(text)
    named = [asked & _terms(f"{each.connection} {each.dataset.shown} {in_words(each.dataset.name)}") for each in tools]
    described = [asked & _terms(each.dataset.tool.description[:2000]) for each in tools]
    holders = Counter(term for name, about in zip(named, described, strict=True) for term in name | about)

    def score(place: int) -> float:
        shared = [*named[place]] * _NAME_WEIGHT + [*described[place]]
        return sum(math.log(1 + len(tools) / holders[term]) for term in shared)

    return [tools[place] for place in sorted(range(len(tools)), key=score, reverse=True)]


def _terms(text: str) -> set[str]:
    found, marks = words_of(text), lexicon("marks")
    pairs = {word[place : place + 2] for word in found if is_chinese(word) for place in range(len(word) - 1)}
    return pairs | {root(word) for word in found if not is_chinese(word) and "article" not in marks.get(word, ())}


MOST_SUGGESTED = 6


def tool_suggestions(dictionary: Dictionary, request: str = "") -> list[str]:
    """Requests that open a tool's form. Those nearest to `request` come first, and then reads."""
    tools = sorted((each for each in mcp_tools(dictionary) if each.is_usable), key=lambda each: not each.dataset.reads)
    return list(
        dict.fromkeys(tr("Use {tool}").format(tool=each.dataset.shown) for each in by_relevance(tools, request))
    )[:MOST_SUGGESTED]
