"""Follows a skill's steps in code. Each result is checked before it is used, and every call passes the gate."""

import re
from collections.abc import Collection, Iterator
from datetime import date
from typing import Any

from pydantic import ValidationError

from connectors import InvalidInput, tr
from desktop.assistant.arguments.calls import Arguments, QueryCall, SkillCall
from desktop.assistant.conversation.answer import Answer, Figure, Span, merged
from desktop.assistant.conversation.turn import Turn
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.dictionary.skill import Check, PlanStep, Skill, Words, worded
from desktop.assistant.loop.skill_variables import PLACEHOLDER, Variables
from desktop.assistant.tools.toolbox import TOOLS


class SkillRunner:
    def __init__(
        self, skill: Skill, inputs: dict[str, Any], turn: Turn, dictionary: Dictionary, *, asks_only: bool
    ) -> None:
        self._skill, self._turn, self._asks_only = skill, turn, asks_only
        self._done = {result.call.step: result for result in turn.results if result.call.step}
        self._variables = Variables(skill, inputs, turn, dictionary)

    @classmethod
    def of(cls, turn: Turn, dictionary: Dictionary, *, asks_only: bool) -> "SkillRunner | None":
        """The plan that a turn is following. A model that loads a skill reads it and takes the steps itself."""
        for result in turn.results:
            if result.call.tool == SkillCall.tool and result.call.proposal is None:
                skill = dictionary.skill(result.call.arguments["name"])
                return cls(skill, result.call.arguments["inputs"], turn, dictionary, asks_only=asks_only)
        return None

    def ending(self) -> Answer | None:
        """The answer, once a result has overturned the plan or no step is left."""
        for step in (step for step in self._skill.steps if step.name in self._done):
            found = self._variables.found(step.name)
            if (step.expect == "one" and found != 1) or (step.expect == "none" and found):
                return self._saying(step.otherwise) if step.otherwise else self._done[step.name].answer
            if failed := next((check for check in step.checks if not self._holds(check)), None):
                return self._saying(failed.otherwise)
        if any(self._ahead()):
            return None
        if not self._skill.answer:
            return merged([result.answer for result in self._turn.results])
        return merged([self._saying(self._skill.answer), *(each.answer for each in self._turn.results if each.draft)])

    def next_steps(self) -> dict[str, Arguments]:
        steps: dict[str, Arguments] = {}
        for step in self._ahead():
            if steps and (not step.together or TOOLS[step.tool].drafts):
                break
            steps[step.name] = self._arguments(step)
        return steps

    def line(self, name: str) -> str:
        return next(worded(step.say) for step in self._skill.steps if step.name == name)

    def still_to_come(self, besides: Collection[str]) -> list[str]:
        return [worded(step.say) for step in self._ahead() if step.name not in besides]

    def _ahead(self) -> Iterator[PlanStep]:
        """An input that a step ahead will supply counts as given."""
        supplied: set[str] = set()
        for step in self._skill.steps:
            if step.tool not in TOOLS or step.tool == SkillCall.tool:
                raise InvalidInput(tr("There is no tool called “{name}”.").format(name=step.tool))
            wanted = all(
                self._is_given(name, value) or (value == "*" and name in supplied) for name, value in step.when.items()
            )
            if step.name not in self._done and wanted and not (self._asks_only and TOOLS[step.tool].drafts):
                supplied |= step.sets.keys()
                yield step

    def _is_given(self, name: str, value: str) -> bool:
        given = self._variables.given(name)
        return given is not None if value == "*" else given == value

    def _arguments(self, step: PlanStep) -> Arguments:
        request = next(
            (
                each.call.arguments
                for each in self._turn.results
                if each.call.tool == QueryCall.tool and not each.call.step
            ),
            {},
        )
        start = request | {"measures": request["measures"][:1]} if step.like_request and request else {}
        try:
            schema: type[Arguments] = TOOLS[step.tool].arguments
            return schema.model_validate(start | self._filled(step.arguments))
        except ValidationError as error:
            fault = tr("The step “{step}” of this skill does not fit its tool.").format(step=step.name)
            raise InvalidInput(fault, tr("Ask whoever wrote the skill to correct it.")) from error

    def _filled(self, node: Any) -> Any:
        if isinstance(node, dict) and "en" in node:
            return self._filled(worded(node))
        if isinstance(node, dict):
            return {key: filled for key, value in node.items() if (filled := self._filled(value)) is not None}
        if isinstance(node, list):
            return [self._filled(value) for value in node]
        if isinstance(node, str) and (whole := PLACEHOLDER.fullmatch(node)):
            return self._variables.value(whole[1])
        return PLACEHOLDER.sub(lambda match: self._variables.text(match[1]), node) if isinstance(node, str) else node

    def _holds(self, check: Check) -> bool:
        left, right = self._filled(check.left), self._filled(check.right)
        if check.op == "is":
            return bool(left == right)
        try:
            return 0 <= (self._turn.today - date.fromisoformat(left)).days <= float(right)
        except (TypeError, ValueError):
            return False

    def _saying(self, template: Words) -> Answer:
        """Its figures rest on everything that the plan read: a limit holds because of whose it is."""
        read = [*(each.id for each in self._turn.evidence if each.rows), *(each.id for each in self._turn.passages)]
        spans: list[Span] = []
        figures: list[Figure] = []
        for place, part in enumerate(re.split(PLACEHOLDER, worded(template))):
            figure = self._variables.figure(part) if place % 2 else None
            if place % 2 and part.endswith(".quote"):
                spans += self._quotation(part.removesuffix(".quote"), figures)
            elif figure:
                others = (
                    tuple(each for each in read if each != figure.evidence) if figure.quote else figure.other_evidence
                )
                spans.append(Span(text=figure.shown, figure=len(figures)))
                figures.append(figure.but(other_evidence=others))
            elif part:
                spans.append(Span(text=self._variables.text(part) if place % 2 else part))
        return Answer(spans=tuple(spans), figures=tuple(figures))

    def _quotation(self, step: str, figures: list[Figure]) -> list[Span]:
        """The line that a search found, each figure in it with its own mark."""
        answer, spans = self._done[step].answer, []
        marks = [place for place, span in enumerate(answer.spans) if span.text[:1] in "“”"]
        for span in answer.spans[marks[0] + 1 : marks[-1]]:
            if span.figure is not None:
                figure = answer.figures[span.figure]
                known = next((place for place, each in enumerate(figures) if each.quote == figure.quote), len(figures))
                figures[known : known + 1] = figures[known : known + 1] or [figure]
                span = span.but(figure=known)
            spans.append(span)
        return spans
