"""Holds a small model to the dictionary's choices with a grammar.

Left free, such a model invents filters and dates. So what the request says in the data's own words is fixed, and the
model chooses the tool and whatever is still open, each from a short list. Its choices pass the gate like any call.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from connectors import Filter, Group, Measure
from connectors.i18n import speaking
from desktop.assistant import words
from desktop.assistant.calls import Arguments, ChangeCall, DeclineCall, FindCall, MessageCall, QueryCall
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.driving.prompt import compact
from desktop.assistant.models.base import Message, ModelRequest, ToolCall
from desktop.assistant.reader.understanding import Understanding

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
    def __init__(self, understanding: Understanding, dictionary: Dictionary) -> None:
        self._read, self._dictionary = understanding, dictionary
        self._name = understanding.dataset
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
        names = self._names()
        if call is None or (read.unclear and not names):
            return []
        if isinstance(call, MessageCall):
            return (
                [Option(call.tool, lambda picked: call.but(**picked), {"subject": None, "body": None})]
                if read.open == {"body"}
                else []
            )
        named: dict[str, dict[str, Any] | None] = {"name": names} if names else {}
        if isinstance(call, ChangeCall):
            return self._changes(call, named)
        assert isinstance(call, QueryCall | FindCall)
        decline = [Option("decline", lambda _: DeclineCall())]
        if read.empty or ("measure" in read.open and "asked" not in read.open and read.intent == "read"):
            return decline if read.empty else []
        if isinstance(call, QueryCall):
            return [self._query(call, named), *(decline if "measure" in read.open else [])]
        options = [Option(call.tool, lambda picked: self._with_name(call, picked), named)]
        if (
            read.intent == "unknown"
            and read.unused
            and any(item.field == self._dictionary.dataset(self._name).name_field for item in call.filters)
        ):
            options += self._changes(ChangeCall(op="update", dataset=call.dataset, filters=call.filters), named)
        return options

    def _query(self, call: QueryCall, named: dict[str, dict[str, Any] | None]) -> Option:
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
                (measure,)
                for measure in (*own, *(metric.measure for metric in dataset.metrics), Measure(aggregate="count"))
            ]
        figures = {
            " and ".join(words.measure(dataset, each) for each in chosen): chosen for chosen in measures[:MOST_CHOICES]
        }
        choices: dict[str, dict[str, Any] | None] = {"figure": figures}
        if "group" in self._read.open:
            dimensions = [
                each for each in index.offered_fields if each.role in ("dimension", "name") and len(each.values) > 1
            ]
            choices["by"] = {each.shown: (Group(field=each.name),) for each in dimensions[:MOST_CHOICES]}

        def build(picked: dict[str, Any]) -> Arguments:
            ranking = self._read.ranking if "by" in picked else {}
            return self._with_name(
                call.but(measures=picked["figure"], group_by=picked.get("by", call.group_by), **ranking), picked
            )

        return Option(call.tool, build, {name: each for name, each in choices.items() if each} | named)

    def _changes(self, call: ChangeCall, named: dict[str, dict[str, Any] | None]) -> list[Option]:
        dataset = self._dictionary.dataset(self._name)
        if call.op not in dataset.operations or "record" in self._read.open:
            return []
        choices = dict(named)
        if call.op == "update" and not call.values and not any(name.is_target for name in self._read.unclear):
            states = [
                each
                for each in dataset.own_fields
                if each.role == "dimension" and each.writable and 1 < len(each.values) <= 8
            ]
            changes = {
                f"{each.shown} = {value}": {each.name: value}
                for each in states
                for value in each.values
                if "@" not in value
            }
            if not changes:
                return []
            choices["set"] = dict(list(changes.items())[:MOST_CHOICES])
        return [
            Option(
                call.tool,
                lambda picked: self._with_name(call.but(values=picked.get("set", call.values)), picked),
                choices,
            )
        ]

    def _names(self) -> dict[str, Any]:
        """The real values that one unknown name may be a misspelling of."""
        if len(self._read.unclear) != 1 or self._read.unclear[0].candidates:
            return {}
        name = self._read.unclear[0]
        near = self._dictionary.nearest(self._name, name.text, name.field)
        close = [(field_name, value) for field_name, value, score in near if score >= max(NEAR_ENOUGH, near[0][2] - 3)]
        return {value: (field_name, value) for field_name, value in reversed(close)}

    def _with_name(self, call: QueryCall | FindCall | ChangeCall, picked: dict[str, Any]) -> Arguments:
        if "name" not in picked:
            return call
        (field_name, value), name = picked["name"], self._read.unclear[0]
        if name.is_target and isinstance(call, ChangeCall):
            return call.but(values=call.values | {field_name: value})
        op = "is_not" if name.negated else "is"
        same = [item for item in call.filters if (item.field, item.op) == (field_name, op)]
        added = Filter(field=field_name, op=op, values=(*(same[0].values if same else ()), value))
        return call.but(filters=(*(item for item in call.filters if item not in same), added))
