"""What a desk model is told. It reads twenty tokens a second, and a cached start for nothing: so the instructions
never vary, the data's description follows, and the request comes last."""

import json
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from connectors import Filter
from connectors.tables import literal
from desktop.assistant.driving.catalogue import Catalogue, Detail
from desktop.assistant.driving.findings import dates_in, found_in
from desktop.assistant.driving.sizes import tokens_in
from desktop.assistant.driving.tables import filter_sql, measure_sql, period_sql
from desktop.assistant.language.periods import NamedPeriod
from desktop.assistant.models.base import Abilities, Message, ModelRequest
from desktop.assistant.skills.skill import ME, MY_BOSS, Input, Skill
from desktop.assistant.statements.said import Name, Said
from desktop.assistant.statements.schema import Schema, sql_name

REPLY_TOKENS = 160
# Reading this much takes a minute. A longer description is narrowed to what each request concerns.
MOST_DESCRIBING_TOKENS = 1_600
PEOPLE = {"me": ME, "my boss": MY_BOSS}


@cache
def _examples() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "examples.toml").read_text("utf-8"))


def stable_prefix(abilities: Abilities) -> ModelRequest:
    """It holds no business data."""
    examples, messages = _examples(), list[Message]()
    for request, reply in examples["always"]:
        tables = "" if messages else f"Tables:\n{examples['tables']}\n\n"
        messages += [Message(role="user", text=tables + request), Message(role="assistant", text=reply)]
    instructions = abilities.preamble + examples["instructions"]
    return ModelRequest(instructions=instructions, messages=tuple(messages), max_tokens=REPLY_TOKENS)


def request(abilities: Abilities, described: str, exchange: Sequence[str], rules: str | None = None) -> ModelRequest:
    """`exchange` takes turns, and starts and ends with what is asked."""
    prefix, texts = stable_prefix(abilities), [described + exchange[0], *exchange[1:]]
    messages = (Message(role="assistant" if at % 2 else "user", text=text) for at, text in enumerate(texts))
    return prefix.but(messages=(*prefix.messages, *messages), grammar=rules)


def description(said: Said, schema: Schema, window: int, in_use: Sequence[str] = ()) -> tuple[str, bool]:
    """What opens each request about this data, and whether something that could matter was left out of it."""
    catalogue, room = Catalogue(schema, said.request, in_use), min(MOST_DESCRIBING_TOKENS, window // 3)
    details = [Detail(facts=False), *(Detail(True, most > 8, most, most // 4, False) for most in (40, 20, 8))]
    detail = next((each for each in details if tokens_in(catalogue.text(each)) <= room), details[-1])
    return _with_actions(catalogue.text(detail), schema), catalogue.hides_what_may_matter(detail)


def _with_actions(tables: str, schema: Schema) -> str:
    lines = ["Tables:", tables]
    if schema.dictionary.has_documents:
        lines.append("There are policy documents to SEARCH.")
    if skills := _skills(schema):
        lines.append("Prefer a SKILL where one fits:")
        lines += [f"{_usage(skill)} -- {skill.when}" for skill in skills]
    return "\n".join(lines) + "\n\n"


def asking(said: Said, schema: Schema) -> str:
    """The request, with the values, dates and defined measures that code has found in it."""
    lines = [" ".join(said.text.split()), *found_in(said, schema)]
    alike = None if lines[-1].startswith("Defined") else _alike(said, len(dates_in(said)))
    return "\n".join([*([f"(On the boat tables, {alike['request']}: {alike['reply']})"] if alike else []), *lines])


def _alike(said: Said, periods: int) -> dict[str, Any] | None:
    counts = {"name": len(said.names), "period": periods, "number": len(said.numbers)}
    features = {name for name, count in counts.items() if count} | {f"two_{n}s" for n, c in counts.items() if c > 1}
    for word in said.words:
        features |= word.jobs | {mark for mark in ("never", "both") if word.is_(mark)}
    return next((each for each in _examples()["alike"] if features.issuperset(each["features"])), None)


def grammar(said: Said, schema: Schema) -> str:
    """One line, which starts with an action that can be taken here."""
    dictionary, tables = schema.dictionary, schema.tables.values()
    starts = ["SELECT ", "WITH "] if tables else []
    starts += ["UPDATE ", "DELETE FROM ", "INSERT INTO "] if any(each.operations for each in tables) else []
    starts += ["MAIL "] if dictionary.outboxes else []
    starts += ["SEARCH "] if dictionary.has_documents else []
    actions = [*(f"{_text(start)} [^\\n]+" for start in starts), '"HELP"', '"NONE"']
    return "root ::= " + " | ".join([*actions, *(_skill_rule(skill, said) for skill in _skills(schema))])


def _skills(schema: Schema) -> list[Skill]:
    """Those that code can follow from their inputs alone."""
    return [skill for skill in schema.dictionary.skills.values() if skill.steps and skill.inputs]


def _chosen(skill: Skill) -> dict[str, Input]:
    return {name: each for name, each in skill.inputs.items() if each.required or each.kind in ("person", "choice")}


def _usage(skill: Skill) -> str:
    def options(each: Input) -> str:
        return "|".join(each.choices or ([*PEOPLE, "a name"] if each.kind == "person" else ["a name"]))

    return f"SKILL {skill.name}({', '.join(f'{name}={options(each)}' for name, each in _chosen(skill).items())})"


def _skill_rule(skill: Skill, said: Said) -> str:
    parts = []
    for name, each in _chosen(skill).items():
        holders = (holder for found in said.names for holder in found.holders)
        named = [holder.value for holder in holders if (holder.table, holder.field) == (each.dataset, each.field)]
        options = [*each.choices, *(PEOPLE if each.kind == "person" else []), *named]
        parts.append(f"{_text(f'{name}=')} ({_one_of(options) or '[^,)]+'})")
    return f"{_text(f'SKILL {skill.name}(')} {' '.join(_between_each(parts))} \")\""


def _between_each(parts: Sequence[str]) -> list[str]:
    return [piece for place, part in enumerate(parts) for piece in (['", "', part] if place else [part])]


def _one_of(options: Sequence[str]) -> str:
    return " | ".join(map(_text, dict.fromkeys(options)))


def _text(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
