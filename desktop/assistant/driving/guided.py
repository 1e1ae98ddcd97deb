"""Holds a small model to the dictionary's choices with a grammar.

Left free, such a model invents filters and dates, and given a whole form to fill it never says that nothing fits. So
what the request says in the data's own words is fixed, and the model answers one question about what is still open,
from a short list. The call that it picks passes the gate like any other.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice, product

from rapidfuzz.distance import OSA

from connectors import Group, Measure
from connectors.i18n import speaking
from desktop.assistant import words
from desktop.assistant.calls import Arguments, ChangeCall, FindCall, MessageCall, QueryCall
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.language.tokens import key_of
from desktop.assistant.models.base import Message, ModelRequest, ToolCall
from desktop.assistant.reader.spelling import english
from desktop.assistant.reader.understanding import Unclear, Understanding

INSTRUCTIONS = "Pick the item of the list that means the same. If no item does, reply none."
COLUMN = 'Columns: {choices}\nWhich column means "{words}"?'
FIGURE = 'Columns: {choices}\nWhich column answers "{words}"?'
NAME = 'Names: {choices}\nWhich name is misspelt as "{words}"?'
CHANGE = 'Changes: {choices}\nWhich change follows from "{words}"?'
MAIL = 'Write one sentence for this mail: "{words}"'
NONE = "none"
PHASES = "Phase = Open, Phase = Won, Phase = Lost"
EXAMPLES = [
    (COLUMN, "Income, Boxes", "takings", "Income"),
    (COLUMN, "Income, Boxes", "rainfall", NONE),
    (COLUMN, "Town, Brand, Seller", "make", "Brand"),
    (NAME, "Leuven, Leeds", "Leds", "Leeds"),
    (COLUMN, "Income, Boxes", "staff morale", NONE),
    (CHANGE, PHASES, "Acme signed the contract", "Phase = Won"),
    (COLUMN, "Town, Brand, Seller", "colour", NONE),
    (FIGURE, "Boxes, Income", "what did we rake in", "Income"),
    (CHANGE, PHASES, "Orbit has a nice office", NONE),
    (COLUMN, "Income, Boxes", "cartons", "Boxes"),
    (CHANGE, PHASES, "Zenith walked away", "Phase = Lost"),
    (COLUMN, "Income, Boxes", "tax", NONE),
]
PREFIX = tuple(
    message
    for form, choices, said, reply in EXAMPLES
    for message in (
        Message(role="user", text=form.format(choices=choices, words=said)),
        Message(role="assistant", text=reply),
    )
)
MOST_CHOICES = 16
FEW_STATES = 8
# One sentence with no digits, since the model types no figures.
SENTENCE = r'root ::= [A-Z] [^\n0-9.]{10,200} "."'


@dataclass(frozen=True)
class Question:
    """With no choices, the reply is the text of a mail."""

    form: str
    words: str
    choices: dict[str, Arguments]


def stable_prefix() -> ModelRequest:
    return ModelRequest(instructions=INSTRUCTIONS, messages=PREFIX, max_tokens=1)


class Guide:
    def __init__(
        self, understanding: Understanding, dictionary: Dictionary, reread: Callable[[str], Understanding]
    ) -> None:
        self._read, self._dictionary, self._reread = understanding, dictionary, reread
        # The request as it reads with each real name in place of a misspelt one.
        self.respelt: list[Understanding] = []
        with speaking("en"):
            question = self._question()
        self.question = question if question and (question.choices or question.form == MAIL) else None

    def request(self) -> ModelRequest:
        question = self.question
        assert question is not None
        asked = Message(
            role="user", text=question.form.format(choices=", ".join(question.choices), words=question.words)
        )
        # Code has already measured how near the names are, which a model that reads no letters cannot.
        offered = [*question.choices] if question.form == NAME else [*question.choices, NONE]
        listed = "root ::= " + " | ".join(json.dumps(choice, ensure_ascii=False) for choice in offered)
        return ModelRequest(
            instructions=INSTRUCTIONS,
            messages=(*PREFIX, asked),
            grammar=listed if question.choices else SENTENCE,
            max_tokens=160,
        )

    def call(self, reply: str) -> ToolCall | None:
        """None if nothing fits, or the reply is not on the list."""
        assert self.question is not None
        chosen = self.question.choices.get(reply) if self.question.choices else self._read.calls[0].but(body=reply)
        return ToolCall(id="call_0", name=chosen.tool, arguments=chosen.model_dump_json()) if chosen else None

    def _question(self) -> Question | None:
        read = self._read
        call = read.calls[0] if len(read.calls) == 1 and not read.empty else None
        if read.unclear:
            return self._which_names()
        if isinstance(call, MessageCall) and read.open == {"body"} and call.subject:
            return Question(MAIL, read.request, {})
        if isinstance(call, ChangeCall) and read.open == {"target"}:
            return self._which_change(call)
        if isinstance(call, FindCall) and "field" in read.open and read.intent == "unknown":
            # News about one record, such as "Acme has signed", may be meant as a change.
            dataset = self._dictionary.dataset(call.dataset)
            if any(item.field in (dataset.key, dataset.name_field) for item in call.filters):
                return self._which_change(ChangeCall(op="update", dataset=call.dataset, filters=call.filters))
        if isinstance(call, QueryCall) and read.unused and "measure" in read.open:
            return self._which_figure(call)
        if isinstance(call, QueryCall) and "group" in read.open and read.unknown:
            return self._which_breakdown(call)
        return None

    def _which_figure(self, call: QueryCall) -> Question:
        dataset = self._dictionary.dataset(call.dataset)
        numbers = [each for each in dataset.own_fields if each.role == "measure"]
        measures = {each.shown: Measure(aggregate=each.aggregate, field=each.name) for each in numbers}
        measures |= {words.measure(dataset, each.measure): each.measure for each in dataset.metrics}
        choices: dict[str, Arguments] = {
            label: call.but(measures=(each,)) for label, each in islice(measures.items(), MOST_CHOICES)
        }
        if "verb" in self._read.open or not self._read.unknown:
            return Question(FIGURE, self._read.request, choices)
        return Question(COLUMN, self._read.unknown[0], choices)

    def _which_breakdown(self, call: QueryCall) -> Question:
        fields = self._dictionary.index(call.dataset).offered_fields
        groups = [each for each in fields if each.role in ("dimension", "name") and len(each.values) > 1][:MOST_CHOICES]
        choices: dict[str, Arguments] = {
            each.shown: call.but(group_by=(Group(field=each.name),), **self._read.ranking) for each in groups
        }
        return Question(COLUMN, self._read.unknown[0], choices)

    def _which_change(self, call: ChangeCall) -> Question:
        dataset = self._dictionary.dataset(call.dataset)
        fields = dataset.own_fields if "update" in dataset.operations else ()
        states = [
            each for each in fields if each.role == "dimension" and each.writable and each.name != dataset.owner_field
        ]
        changes = [(each, value) for each in states if 1 < len(each.values) <= FEW_STATES for value in each.values]
        choices: dict[str, Arguments] = {
            f"{each.shown} = {value}": call.but(values={each.name: value}) for each, value in changes[:MOST_CHOICES]
        }
        return Question(CHANGE, self._read.request, choices)

    def _which_names(self) -> Question:
        names, choices = self._read.unclear[:3], {}
        for values in islice(product(*map(self._slips_for, names)), MOST_CHOICES):
            text = self._read.request
            for name, value in zip(names, values, strict=True):
                text = text.replace(name.text, value, 1)
            read = self._reread(text)
            if len(read.calls) == 1 and not (read.unclear or read.open):
                self.respelt.append(read)
                choices[" & ".join(values)] = read.calls[0]
        return Question(NAME, " & ".join(name.text for name in names), choices)

    def _slips_for(self, name: Unclear) -> list[str]:
        """The values that a name is a slip or two away from. A real word, such as another town, is allowed one."""
        near = [] if name.candidates else self._dictionary.nearest(self._read.dataset, name.text, name.field)
        typed = key_of(name.text)
        slips = {value: OSA.distance(typed, key_of(value)) for _, value, _ in near}
        most = 1 if len(typed) < 8 or name.text.lower() in english() else 2
        return [value for value, count in slips.items() if count <= min(most, *slips.values()) and len(typed) > 2]
