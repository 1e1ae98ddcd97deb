"""Holds a small model to the dictionary's choices with a grammar.

Left free, such a model invents filters and dates. So what the request says in the data's own words is fixed, and the
model chooses the tool and whatever is still open, each from a short list. Its choices pass the gate like any call.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice, product
from operator import itemgetter
from typing import Any

from connectors import Group, Measure
from connectors.i18n import speaking
from desktop.assistant import words
from desktop.assistant.calls import Arguments, ChangeCall, DeclineCall, FindCall, MessageCall, QueryCall
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.driving.prompt import compact
from desktop.assistant.models.base import Message, ModelRequest, ToolCall
from desktop.assistant.reader.understanding import Unclear, Understanding

INSTRUCTIONS = """\
Choose the tool for a business request and fill it in from the lists. Reply with JSON.
query: works out a figure. find_records: shows records. draft_change: changes or deletes records. \
draft_message: writes a mail. decline: the data cannot answer."""
EXAMPLES = [
    (
        "Figures: Income, Boxes, Number of rows\nRequest: how much cash did we rake in",
        {"tool": "query", "figure": "Income"},
    ),
    ("Figures: Income, Boxes\nRequest: will it rain in Paris", {"tool": "decline"}),
    (
        "Changes: Phase = Open, Phase = Won, Phase = Lost\nRequest: Acme signed the contract",
        {"tool": "draft_change", "set": "Phase = Won"},
    ),
    (
        "Figures: Income, Boxes\nBy: Town, Brand, Seller\nRequest: boxes for each make",
        {"tool": "query", "figure": "Boxes", "by": "Brand"},
    ),
    ("Names: Leeds, Leuven\nRequest: dig out the file on Leds", {"tool": "find_records", "name": "Leeds"}),
    ("Figures: Income, Boxes\nRequest: what is staff morale like", {"tool": "decline"}),
    (
        "Changes: Phase = Open, Phase = Won, Phase = Lost\nRequest: Zenith walked away",
        {"tool": "draft_change", "set": "Phase = Lost"},
    ),
]
PREFIX = tuple(
    message
    for asked, reply in EXAMPLES
    for message in (Message(role="user", text=asked), Message(role="assistant", text=compact(reply)))
)
HEADINGS = {"figure": "Figures", "by": "By", "name": "Names", "set": "Changes"}
NEAR_ENOUGH = 75
MOST_CHOICES = 16
# Text for a mail: one line, with no digits, since the model types no figures.
FREE_TEXT = r'"\"" [^"\\\n0-9]{3,240} "\""'


@dataclass
class Option:
    """One tool, with the choices for each open parameter. None in place of choices is free text."""

    tool: str
    build: Callable[[dict[str, Any]], Arguments]
    choices: dict[str, dict[str, Any] | None] = field(default_factory=dict)


def stable_prefix() -> ModelRequest:
    return ModelRequest(instructions=INSTRUCTIONS, messages=PREFIX, max_tokens=1)


class Guide:
    def __init__(
        self, understanding: Understanding, dictionary: Dictionary, reread: Callable[[str], Understanding]
    ) -> None:
        self._read, self._dictionary, self._reread = understanding, dictionary, reread
        self._name = understanding.dataset
        # The request as it reads with each real name in place of a misspelt one.
        self.respelt: list[Understanding] = []
        with speaking("en"):
            self.options = self._options()

    def request(self) -> ModelRequest:
        lists = {
            HEADINGS[name]: choices for option in self.options for name, choices in option.choices.items() if choices
        }
        lines = [f"{heading}: {', '.join(choices)}" for heading, choices in lists.items()]
        asked = Message(role="user", text="\n".join([*lines, f"Request: {self._read.request}"]))
        return ModelRequest(
            instructions=INSTRUCTIONS, messages=(*PREFIX, asked), grammar=self._grammar(), max_tokens=160
        )

    def call(self, reply: str, step: int) -> ToolCall | None:
        try:
            chosen = json.loads(reply)
            option = next(each for each in self.options if each.tool == chosen["tool"])
            picked = {
                name: chosen[name] if choices is None else choices[chosen[name]]
                for name, choices in option.choices.items()
            }
        except (ValueError, KeyError, TypeError, StopIteration):
            return None
        return ToolCall(id=f"call_{step}", name=option.tool, arguments=option.build(picked).model_dump_json())

    def _grammar(self) -> str:
        def literal(text: str) -> str:
            return json.dumps(text, ensure_ascii=False)

        def rule(option: Option) -> str:
            parts = [literal('{"tool":' + literal(option.tool))]
            for name, choices in option.choices.items():
                values = FREE_TEXT if choices is None else " | ".join(literal(literal(choice)) for choice in choices)
                parts += [literal(f',"{name}":'), f"({values})"]
            return " ".join([*parts, '"}"'])

        return "root ::= " + " | ".join(map(rule, self.options))

    def _options(self) -> list[Option]:
        read = self._read
        call = read.calls[0] if len(read.calls) == 1 else None
        decline = Option("decline", lambda _: DeclineCall())
        if read.unclear:
            return self._with_names()
        if call is None or read.empty:
            return []
        if "field" in read.open:
            return self._news(call) if isinstance(call, FindCall) and read.intent == "unknown" else []
        if isinstance(call, MessageCall):
            text = Option(call.tool, lambda picked: call.but(**picked), {"subject": None, "body": None})
            return [text] if read.open == {"body"} else []
        if isinstance(call, ChangeCall):
            return self._changes(call, settled="target" not in read.open)
        if isinstance(call, QueryCall):
            if "measure" in read.open and "asked" not in read.open and read.intent == "read":
                return []
            return [self._query(call), *([decline] if "measure" in read.open else [])]
        return [Option(call.tool, lambda _: call)] if isinstance(call, FindCall) else []

    def _query(self, call: QueryCall) -> Option:
        index = self._dictionary.index(self._name)
        dataset = index.dataset
        measures = [call.measures]
        if "measure" in self._read.open:
            own = [
                Measure(aggregate=each.aggregate, field=each.name)
                for each in dataset.own_fields
                if each.role == "measure"
            ]
            measures = [
                (each,) for each in (*own, *(metric.measure for metric in dataset.metrics), Measure(aggregate="count"))
            ]
        figures = {
            " and ".join(words.measure(dataset, each) for each in chosen): chosen for chosen in measures[:MOST_CHOICES]
        }
        choices: dict[str, dict[str, Any] | None] = {"figure": figures}
        dimensions = [
            each for each in index.offered_fields if each.role in ("dimension", "name") and len(each.values) > 1
        ]
        if "group" in self._read.open and dimensions:
            choices["by"] = {each.shown: (Group(field=each.name),) for each in dimensions[:MOST_CHOICES]}

        def build(picked: dict[str, Any]) -> Arguments:
            ranking = self._read.ranking if "by" in picked else {}
            return call.but(measures=picked["figure"], group_by=picked.get("by", call.group_by), **ranking)

        return Option(call.tool, build, choices)

    def _news(self, call: FindCall) -> list[Option]:
        """News about one record, such as "Acme has signed", may be meant as a change."""
        dataset = self._dictionary.dataset(self._name)
        if not any(item.field in (dataset.key, dataset.name_field) for item in call.filters):
            return []
        return self._changes(ChangeCall(op="update", dataset=call.dataset, filters=call.filters), settled=False)

    def _changes(self, call: ChangeCall, *, settled: bool) -> list[Option]:
        dataset = self._dictionary.dataset(self._name)
        if call.op not in dataset.operations or "record" in self._read.open:
            return []
        if settled:
            return [Option(call.tool, lambda _: call)]
        states = [
            each
            for each in dataset.own_fields
            if each.role == "dimension" and each.writable and 1 < len(each.values) <= 8
        ]
        changes = [
            (f"{each.shown} = {value}", {each.name: value})
            for each in states
            for value in each.values
            if "@" not in value
        ]
        chosen = Option(call.tool, lambda picked: call.but(values=picked["set"]), {"set": dict(changes[:MOST_CHOICES])})
        return [chosen, Option("decline", lambda _: DeclineCall())] if changes else []

    def _with_names(self) -> list[Option]:
        """For names that may be misspelt: each real value put in their place, and the request read again."""
        near = [self._near(name) for name in self._read.unclear[:3]]
        readings: dict[str, dict[str, Any] | None] = {}
        for values in islice(product(*near), MOST_CHOICES):
            text = self._read.request
            for name, value in zip(self._read.unclear, values, strict=False):
                text = text.replace(name.text, value, 1)
            read = self._reread(text)
            if len(read.calls) == 1 and not (read.unclear or read.open):
                self.respelt.append(read)
                readings[read.calls[0].tool] = (readings.get(read.calls[0].tool) or {}) | {
                    " & ".join(values): read.calls[0]
                }
        return [Option(tool, itemgetter("name"), {"name": calls}) for tool, calls in readings.items()]

    def _near(self, name: Unclear) -> list[str]:
        near = self._dictionary.nearest(self._name, name.text, name.field) if not name.candidates else []
        return list(dict.fromkeys(value for _, value, score in near if score >= max(NEAR_ENOUGH, near[0][2] - 3)))
