"""A skill's file: TOML between two lines of `+++`, then Markdown for a model to read."""

import tomllib
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, ValidationError

from connectors import InvalidInput, Value, tr
from connectors.base.i18n import current_language

# One text, or one for each language.
Words = Annotated[dict[str, str], BeforeValidator(lambda text: {"en": text} if isinstance(text, str) else text)]
LONGEST_FILE = 20_000
ME, MY_BOSS = "@me", "@boss"


def worded(words: Words) -> str:
    return words.get(current_language()) or words.get("en") or next(iter(words.values()), "")


class SkillPart(Value):
    model_config = ConfigDict(extra="forbid")


class SkillChoice(SkillPart):
    label: Words
    # How people say it, separated by commas.
    cues: str


class SkillInput(SkillPart):
    """`value` and `person` are values of `field` in `dataset`; a person can also be `ME` or `MY_BOSS`."""

    label: Words
    kind: Literal["value", "person", "choice", "number", "text"]
    dataset: str = ""
    field: str = ""
    choices: dict[str, SkillChoice] = {}
    required: bool = False
    # With no person named, the one asking is meant, unless this other input was given.
    unless: str = ""


class Check(SkillPart):
    """`within_days`: the date on the left is at most so many days ago."""

    left: str
    op: Literal["is", "within_days"]
    right: str
    otherwise: Words


class PlanStep(SkillPart):
    name: str
    say: Words
    tool: str
    arguments: dict[str, Any] = {}
    # Starts from the request's own query, as the person left it on the form.
    like_request: bool = False
    # Runs only while these inputs have these values; "*" is any value.
    when: dict[str, str] = {}
    # Runs side by side with the step before it.
    together: bool = False
    # Inputs that the record found now supplies, by field.
    sets: dict[str, str] = {}
    expect: Literal["one", "none", "any"] = "any"
    otherwise: Words = {}
    checks: tuple[Check, ...] = ()


class Skill(SkillPart):
    name: str
    title: Words
    # When to use it. Only this is in a model's prompt.
    when: str
    # The same for people, in other languages.
    when_in: dict[str, str] = {}
    # The fast path takes it up if a request has a word from each list.
    cues: tuple[str, ...] = ()
    # Further words that belong to the subject, and so are not reported as unused.
    also: str = ""
    # The datasets that it needs.
    needs: tuple[str, ...] = ()
    inputs: dict[str, SkillInput] = {}
    # For a skill that builds on the request's own query: why its period, comparison and figures matter.
    why: dict[Literal["period", "compare_with", "measures"], Words] = {}
    steps: tuple[PlanStep, ...] = ()
    answer: Words = {}
    body: str = ""


def parse(file_name: str, text: str) -> Skill:
    try:
        before, head, body = text.split("+++", 2)
        if before.strip() or len(text) > LONGEST_FILE:
            raise ValueError(tr("it must start with +++ and be under {count:,} characters").format(count=LONGEST_FILE))
        return Skill.model_validate(
            {"name": file_name.removesuffix(".md"), **tomllib.loads(head), "body": body.strip()}
        )
    except ValidationError as error:
        fault = f"{'.'.join(map(str, error.errors()[0]['loc']))}: {error.errors()[0]['msg']}"
    except ValueError as error:
        fault = str(error) if text.count("+++") > 1 else tr("its settings must stand between two lines of +++")
    raise InvalidInput(tr("The skill in {file} cannot be used: {fault}.").format(file=file_name, fault=fault))
