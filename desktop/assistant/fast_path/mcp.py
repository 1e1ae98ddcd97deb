"""Reads a request that names a server's tool, with whatever values it gives by name or in quotes."""

import re
from typing import Any

from connectors import tr
from connectors.systems.mcp.inputs import MISSING, Input, in_words, inputs_of, value_at, with_value
from desktop.assistant.arguments.mcp import atoms_of
from desktop.assistant.arguments.slot import Atom
from desktop.assistant.arguments.understanding import Claim, Understanding
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.dictionary.mcp_tools import McpTool, mcp_tools
from desktop.assistant.mentions.finder import QUOTED
from desktop.assistant.tools.mcp import call_of
from desktop.language.lexicon import lexicon, phrase_key
from desktop.language.tokens import Token, fold, tokens_of

_USING = ("use", "run", "call", "用")
_JOINING = (*_USING, "tool", "with", "on", "使用", "调用", "工具")
_ASKING = {"asks", "which", "who", "count", "how_much"}
_IDLE = {"filler", "and", "to", "place", "possessive", "me"}
_NUMBER = r"-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?"
_BARE_NUMBER = re.compile(rf"(?<![a-z0-9./\\_-]){_NUMBER}(?![a-z0-9/\\_%-]|[.,]\w)")
# Such as a path or an id, which no one would take for a word of the sentence.
_CODE = re.compile(r"[!#-&(-+\--~]*(?:[/\\@]|[a-z0-9][._][a-z0-9]|[a-z]-?\d)[!#-&(-+\--~]*(?<![.;?!])")
_WORD = re.compile(r"[^\s,;\0]+(?<![.?!。])")


def by_tool(request: str, read: Understanding, dictionary: Dictionary) -> Understanding | None:
    """`request` is as it was typed: in `read` its spelling has been mended, which would spoil a path."""
    tools = mcp_tools(dictionary)
    exact = {fold(name) for each in tools for name in (each.dataset.name, each.connection)}
    text = QUOTED.sub(lambda match: "\0" * len(match[0]), fold(request))
    text = _CODE.sub(lambda match: match[0] if match[0].rstrip(":") in exact else "\0" * len(match[0]), text)
    tokens = tokens_of(text)
    named = [(mcp_tool, run) for mcp_tool in tools if (run := _naming(mcp_tool, tokens))]
    if not named:
        return None
    ranked = sorted(named, key=lambda each: (-len(each[1]), not _run_of(each[0].connection, tokens)))
    mcp_tool, run = ranked[0]
    before = [token.key for token in tokens if token.end <= run[0].start]
    asked_for = (
        any(key in _USING for key in [key for key in before if not _is("article", [key])][-1:])
        or "_" in text[run[0].start : run[-1].end]
    )
    forbidden = any(_is("forbids", before[place : place + size]) for place in range(len(before)) for size in (1, 2))
    # A tool called "search" or "add" must not take a request that is about the data.
    if forbidden or not (asked_for or read.empty or not dictionary.indexes or (len(run) > 1 and not read.is_whole)):
        return None
    place = _run_of(mcp_tool.connection, [token for token in tokens if token not in run])
    alike = [other for other, words in ranked[1:] if len(words) == len(run) and not place]
    tool = Claim("said")
    if alike:
        tool = Claim("guessed", hint=tr("“{name}” fits the request as well.").format(name=alike[0].connection))
    return _Values(request, mcp_tool, [*run, *place]).understanding(tool)


def only_asks(request: str) -> bool:
    """Every sentence opens as a question. With no data in the conversation, the reader cannot tell."""
    marked = "?" in fold(request)  # "Have it washed" asks nothing.
    sentences = [[token.key for token in tokens_of(each)] for each in re.split(r"[?!。;]|\.\s", fold(request))]
    return all(
        (marked and _is("auxiliary", keys[:1]))
        or any(_ASKING & lexicon().get(" ".join(keys[:size]), set()) for size in (1, 2))
        for keys in sentences
        if keys
    )


class _Values:
    """What has been accounted for is blanked out of the text."""

    def __init__(self, request: str, mcp_tool: McpTool, names: list[Token]) -> None:
        self._request, self._mcp_tool, self._text = request, mcp_tool, fold(request)
        self._values: dict[str, Any] = {}
        self._read = Understanding(request)
        self._quotes = {match.start(): match.end() for match in QUOTED.finditer(self._text)}
        for start, end in [*self._quotes.items(), *((token.start, token.end) for token in names)]:
            self._blank(start, end)

    def understanding(self, tool: Claim) -> Understanding:
        inputs = inputs_of(self._mcp_tool.dataset.tool.inputs, {}, items=True)
        for each in sorted(inputs, key=lambda each: -len(each.label)):
            self._by_name(each)
        empty = [each for each in inputs if value_at(self._values, each.path) is MISSING]
        for each in empty:
            self._by_choice(each)
        codes = [match.span() for match in _CODE.finditer(self._text)]
        self._in_order([each for each in empty if each.shape == "text"], sorted([*self._quotes.items(), *codes]))
        numbers = [match.span() for match in _BARE_NUMBER.finditer(self._text)]
        self._in_order([each for each in empty if each.shape == "number"], numbers)
        read = self._read
        read.calls, read.unused = [call_of(self._mcp_tool, self._values)], self._unused()
        read.claims[Atom("tool", self._mcp_tool.dataset.name, self._mcp_tool.connection)] = tool
        return read

    def _by_name(self, each: Input) -> None:
        """ "path: a.txt", "head 5" and `content "Hello"`."""
        names = "|".join(re.escape(fold(name)) for name in (each.label, each.name))
        for match in re.finditer(
            rf"(?<![a-z0-9_./\\])(?:{names})(?![a-z0-9_./\\]) *(?P<sign>[:=] *|is +)?", self._text
        ):
            at = match.end()
            pattern = _BARE_NUMBER if each.shape == "number" else _WORD if match["sign"] or each.choices else _CODE
            end = self._quotes.get(at) or ((found := pattern.match(self._text, at)) and found.end())
            if end and self._take(each, at, end, Claim("said")):
                self._blank(*match.span())
                return

    def _by_choice(self, each: Input) -> None:
        texts = [choice for choice in each.choices if isinstance(choice, str) and each.shape == "choice"]
        said = [run for choice in texts if (run := _run_of(choice, tokens_of(self._text)))]
        if len(said) == 1:
            self._take(each, said[0][0].start, said[0][-1].end, Claim("said"))

    def _in_order(self, inputs: list[Input], spans: list[tuple[int, int]]) -> None:
        needed = [each for each in inputs if each.required]
        by_order = Claim("guessed", hint=tr("The request does not say which value goes where."))
        for each, span in zip(needed, spans, strict=False) if len(spans) <= len(needed) else ():
            self._take(each, *span, Claim("said") if len(needed) == 1 else by_order)

    def _take(self, each: Input, start: int, end: int, claim: Claim) -> bool:
        text = self._request[start + 1 : end - 1] if start in self._quotes else self._request[start:end]
        if (value := _value(each, text)) is MISSING:
            return False
        self._values = with_value(self._values, each.path, value)
        self._read.claims |= dict.fromkeys(atoms_of(each, value), claim)
        self._quotes.pop(start, None)
        self._blank(start, end)
        return True

    def _blank(self, start: int, end: int) -> None:
        self._text = self._text[:start] + "\0" * (end - start) + self._text[end:]

    def _unused(self) -> list[str]:
        tokens = [token for token in tokens_of(self._text) if token.kind not in ("stop", "pause")]
        idle = {
            token
            for size in (1, 2)
            for place in range(len(tokens))
            if _is_idle([token.key for token in tokens[place : place + size]])
            for token in tokens[place : place + size]
        }
        runs: list[list[int]] = []
        for token in (token for token in tokens if token not in idle):
            if runs and not self._text[runs[-1][1] : token.start].strip(" ./\\-_"):
                runs[-1][1] = token.end
            else:
                runs.append([token.start, token.end])
        return [self._request[start:end] for start, end in sorted([*map(tuple, runs), *self._quotes.items()])]


def _value(each: Input, text: str) -> Any:
    if each.shape == "number" and re.fullmatch(_NUMBER, digits := fold(text)):
        return (float if "." in digits else int)(digits.replace(",", ""))
    if each.shape == "choice":
        return next((choice for choice in each.choices if phrase_key(str(choice)) == phrase_key(text)), MISSING)
    if each.shape == "flag":
        return {"yes": True, "true": True, "是": True, "no": False, "false": False, "否": False}.get(
            fold(text), MISSING
        )
    return text if each.shape in ("text", "date") else MISSING


def _naming(mcp_tool: McpTool, tokens: list[Token]) -> list[Token]:
    names = (mcp_tool.dataset.name, in_words(mcp_tool.dataset.name), mcp_tool.dataset.shown)
    return max((_run_of(name, tokens) for name in names), key=len)


def _run_of(name: str, tokens: list[Token]) -> list[Token]:
    """The tokens that say a name. Articles may stand between them: "write a file"."""

    def telling(found: list[Token]) -> list[Token]:
        return [token for token in found if token.kind == "word" and not _is("article", [token.key])]

    keys, words = [token.key for token in telling(tokens_of(fold(name)))], telling(tokens)
    runs = (words[place : place + len(keys)] for place in range(len(words)))
    return next((run for run in runs if [token.key for token in run] == keys), [])


def _is(mark: str, keys: list[str]) -> bool:
    return mark in lexicon("marks").get(" ".join(keys), ())


def _is_idle(keys: list[str]) -> bool:
    return "".join(keys) in _JOINING or bool(_IDLE & lexicon().get(" ".join(keys), frozenset()))
