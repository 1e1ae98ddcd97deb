"""What a desk model is told. It reads twenty tokens a second, and a cached start for nothing: so the instructions
never vary, the data's description follows, and the request comes last."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from desktop.assistant.desk_model.grammars import PEOPLE, can_be_followed, chosen_inputs, skills_of
from desktop.assistant.dictionary.skill import Skill, SkillInput
from desktop.assistant.mentions.said import Said
from desktop.assistant.model_access.findings import dates_in, found_in
from desktop.assistant.model_access.schema_prompt import Detail, SchemaPrompt
from desktop.assistant.statements.schema import Schema
from desktop.models.base import Abilities, Message, ModelRequest
from desktop.models.sizes import tokens_in

REPLY_TOKENS = 160
PLAN_TOKENS = 320
# Reading this much takes a minute. A longer description is narrowed to what each request concerns.
MOST_DESCRIBING_TOKENS = 1_600


@cache
def examples(*, planning: bool = False) -> dict[str, Any]:
    name = "change_examples.toml" if planning else "examples.toml"
    return tomllib.loads((files(__package__) / name).read_text("utf-8"))


def stable_prefix(abilities: Abilities, *, planning: bool = False) -> ModelRequest:
    """It holds no business data. There is one for reading, and one for planning a change."""
    shown, messages = examples(planning=planning), list[Message]()
    for request, reply in shown["always"]:
        tables = "" if messages else f"Tables:\n{shown['tables']}\n\n"
        messages += [Message(role="user", text=tables + request), Message(role="assistant", text=reply)]
    instructions = abilities.preamble + shown["instructions"]
    return ModelRequest(
        instructions=instructions, messages=tuple(messages), max_tokens=PLAN_TOKENS if planning else REPLY_TOKENS
    )


def request(
    abilities: Abilities, described: str, exchange: Sequence[str], rules: str | None = None, *, planning: bool = False
) -> ModelRequest:
    """`exchange` takes turns, and starts and ends with what is asked."""
    prefix, texts = stable_prefix(abilities, planning=planning), [described + exchange[0], *exchange[1:]]
    messages = (Message(role="assistant" if at % 2 else "user", text=text) for at, text in enumerate(texts))
    return prefix.but(messages=(*prefix.messages, *messages), grammar=rules)


def description(
    said: Said, schema: Schema, window: int, in_use: Sequence[str] = (), *, discreet: bool = False
) -> tuple[str, bool]:
    """What opens each request about this data, and whether something that could matter was left out of it."""
    catalogue, room = (
        SchemaPrompt(schema, said.request, in_use, discreet=discreet),
        min(MOST_DESCRIBING_TOKENS, window // 3),
    )
    details = [Detail(facts=False), *(Detail(True, most > 8, most, most // 4, False) for most in (40, 20, 8))]
    detail = next((each for each in details if tokens_in(catalogue.text(each)) <= room), details[-1])
    return _with_actions(catalogue.text(detail), schema), catalogue.hides_what_may_matter(detail)


def _with_actions(tables: str, schema: Schema) -> str:
    lines = ["Tables:", tables]
    if schema.dictionary.has_documents:
        lines.append("There are policy documents to SEARCH.")
    if skills := skills_of(schema):
        lines.append("Prefer a SKILL where one fits:")
        lines += [f"{_usage(skill)} -- {skill.when}" for skill in skills]
    return "\n".join(lines) + "\n\n"


def asking(said: Said, schema: Schema, *, example: bool = True) -> str:
    """The request, with the values, dates and defined measures that code has found in it."""
    lines = [" ".join(said.text.split()), *found_in(said, schema)]
    alike = None if lines[-1].startswith("Defined") or not example else _alike(said, len(dates_in(said)))
    return "\n".join([*([f"(On the boat tables, {alike['request']}: {alike['reply']})"] if alike else []), *lines])


def _alike(said: Said, periods: int) -> dict[str, Any] | None:
    counts = {"name": len(said.names), "period": periods, "number": len(said.numbers)}
    features = {name for name, count in counts.items() if count} | {f"two_{n}s" for n, c in counts.items() if c > 1}
    for word in said.words:
        features |= word.jobs | {mark for mark in ("never", "both") if word.has_tag(mark)}
    return next((each for each in examples()["alike"] if features.issuperset(each["features"])), None)


def _usage(skill: Skill) -> str:
    def options(each: SkillInput) -> str:
        return "|".join(each.choices or ([*PEOPLE, "a name"] if each.kind == "person" else ["a name"]))

    return f"SKILL {skill.name}({', '.join(f'{name}={options(each)}' for name, each in chosen_inputs(skill).items())})"


def choosing(said: Said, schema: Schema) -> tuple[str, list[str]]:
    """A question about the kind of action, and its answers. Left to write, a small model takes all for a query."""
    options = {skill.name: skill.when for skill in skills_of(schema) if can_be_followed(skill, said)}
    about_data = said.terms or said.unknown_words or said.periods or said.doing("how_much", "count", "who", "which_one")
    options |= {"policy": "It asks about a company rule."} if schema.dictionary.has_documents else {}
    options |= {} if about_data else {"help": "It asks what you can do."}
    options |= {"tables": "It asks for figures or records, or to change them."}
    lines = [f"{name}: {when}" for name, when in options.items()]
    text = " ".join(said.text.split())
    asked = f'No SQL this time. Which kind of request is "{text}"?'
    return "\n".join([*lines, asked]), list(options)


def translating(name: str, values: Sequence[str]) -> str:
    return f"No SQL this time. Which of these means {name}? {'; '.join(values)}"
