"""Lets a desk model drive a turn. It replies with one line: a statement, or another action."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from connectors import CountersignError, InvalidInput, StopSignal, tr
from desktop.assistant import clarify, endings
from desktop.assistant.answer import Answer
from desktop.assistant.calls import QueryCall, SearchCall, ServedCall, SkillCall
from desktop.assistant.driving import desk_prompt, grammars
from desktop.assistant.driving.catalogue import too_wide
from desktop.assistant.driving.metering import Metered
from desktop.assistant.events import Event
from desktop.assistant.gate import is_a_read
from desktop.assistant.models.base import Abilities, Model, ModelReply, OwnPrefix
from desktop.assistant.reader.plain import is_sure
from desktop.assistant.reports.call import ReportCall
from desktop.assistant.reports.tool import is_asked_for
from desktop.assistant.run import Run
from desktop.assistant.statements.schema import Schema
from desktop.assistant.tools.toolbox import arguments_of
from desktop.assistant.turn import Call
from desktop.assistant.unaided import by_rules, calls_by_rules

_OF_A_FIGURE = (
    "sum",
    "average",
    "median",
    "count",
    "highest",
    "lowest",
    "share",
    "growth",
    "by",
    "each",
    "list",
    "which_one",
)


def warm_up(model: Model, abilities: Abilities, described: str, folder: Path, stop: StopSignal) -> None:
    own = OwnPrefix(request=desk_prompt.request(abilities, described, [""]), folder=folder)
    model.warm(desk_prompt.stable_prefix(abilities), stop, own)


class DeskDriver:
    def __init__(self, run: Run, model: Metered, prompts: Path) -> None:
        self._run, self._model, self._prompts = run, model, prompts
        self._said, self._schema = run.situation.said, Schema(run.situation.dictionary)

    def step(self) -> Iterator[Event]:
        run = self._run
        if run.turn.results:
            yield from self._go_on()
            return
        if reason := self._model.limit_reached():
            run.end("failed", endings.unfinished(run.turn, reason))
            return
        read = run.situation.understanding
        # A change, a skill or a search that the fast path has read whole is surer than a small model's.
        surer = is_sure(read) and not read.leaves_alone and not (len(read.calls) == 1 and is_a_read(read.calls[0]))
        # Its grammar and its second attempts name every column.
        if barred := bool(self._model.shield and self._model.shield.keeps_something):
            run.notes.append(tr("Some of this data is kept from hosted models, so the model was not used."))
        if surer or barred or any(isinstance(call, ServedCall) for call in read.calls):
            run.update(route="rules", guided=False)
            by_rules(run)
        else:
            self._read_the_request()
        run.update(steps=run.turn.steps[:-1])
        yield run.progress(tr("Worked out what you mean"), "done")

    def _read_the_request(self) -> None:
        from desktop.assistant.driving.candidates import Candidates  # sqlglot is slow to import.

        run, candidates = self._run, Candidates(self._run, self._complete)
        own = calls_by_rules(run)
        if report := self._report(own):
            run.update(pending=(report,))
            return
        kind = self._kind()
        if kind == "policy":
            run.update(pending=(run.situation.gate.admitted(SearchCall(words=self._said.text), run.turn),))
            return
        skill = self._schema.dictionary.skills.get(kind)
        rules = grammars.following(skill, self._said) if skill else grammars.actions(self._said, self._schema)
        exchange = [*candidates.context(), desk_prompt.asking(self._said, self._schema)]
        reply = None if kind == "help" else self._complete(exchange, rules)
        action = reply.message.text.strip() if reply else "HELP"
        if not reply or action == "HELP":
            text, offers = clarify.what_it_can_do(run.situation.dictionary)
            run.end("answered", Answer.saying(text), offers)
            return
        try:
            call = None if action == "NONE" else candidates.likelier(candidates.of(reply), own)
        except InvalidInput as error:
            run.journal.note(run.turn, "verdict", {"refused": str(error), "call": action})
            self._without_the_model(own, error)
            return
        if call is None and not is_sure(run.situation.understanding):
            run.decline()
        else:
            run.update(pending=(call,) if call else own)

    def _kind(self) -> str:
        """A skill's name, or one of: tables, policy, help."""
        said, read = self._said, self._run.situation.understanding
        followed = {skill.name for skill in grammars.skills_of(self._schema)}
        for call in read.calls:
            if isinstance(call, SkillCall) and call.name in followed:
                return call.name
        question, options = desk_prompt.choosing(said, self._schema)
        if len(options) == 1 or (said.terms and said.doing(*_OF_A_FIGURE)):
            return "tables"
        return self._complete([question], grammars.one_of(options)).message.text.strip()

    def _report(self, own: tuple[Call, ...]) -> Call | None:
        """A report is asked for by its kind, and the fast path has found what it is about."""
        query = arguments_of(own[0]) if len(own) == 1 else None
        if not (isinstance(query, QueryCall) and query.measures and is_asked_for(self._said.text)):
            return None
        kept = {
            name: value for name, value in query if name in ("dataset", "measures", "filters", "period", "group_by")
        }
        role = "executive" if self._said.has("slide") or self._said.has("deck") or "幻灯" in self._said.text else None
        return self._run.situation.gate.admitted(ReportCall(role=role, **kept), self._run.turn)

    def _without_the_model(self, own: tuple[Call, ...], error: CountersignError) -> None:
        from desktop.assistant.driving.candidates import Unworkable
        from desktop.assistant.statements.values import UnknownValue

        run, read = self._run, self._run.situation.understanding
        if is_sure(read) or (read.intent == "change" and own) or (read.unclear and not isinstance(error, UnknownValue)):
            run.update(route="rules", guided=False)
            by_rules(run)
        elif isinstance(error, UnknownValue):
            run.end(
                "needs_input",
                Answer.saying(str(error)),
                clarify.in_place_of(error.value, error.nearest, run.turn.request),
            )
        elif isinstance(error, Unworkable):
            run.end("needs_input", Answer.saying(endings.not_worked_out()))
        else:
            run.end("needs_input", Answer.saying(str(error)))

    def _go_on(self) -> Iterator[Event]:
        """What was read may be the ground for a draft: "find …, and mail it to …"."""
        from desktop.assistant.driving.candidates import Candidates

        run, found = self._run, endings.by_code(self._run.turn)
        intent = run.situation.understanding.intent
        wanted = intent == "change" or (intent != "read" and self._said.doing("send"))
        if wanted and not run.turn.drafts and len(run.turn.results) == 1 and not self._model.limit_reached():
            yield run.progress(tr("Thinking about the next step…"))
            call = Candidates(run, self._complete).next_step(found)
            run.update(steps=run.turn.steps[:-1])
            if call:
                run.update(pending=(call,))
                return
            run.notes.append(tr("Nothing was changed, created or sent: no draft was made."))
        run.conclude(found)

    def _complete(self, exchange: list[str], rules: str) -> ModelReply:
        abilities = self._model.abilities()
        warm_up(self._model.model, abilities, self._described, self._prompts, self._run.stop)
        return self._model.complete(desk_prompt.request(abilities, self._described, exchange, rules))

    @cached_property
    def _described(self) -> str:
        likely = [self._run.situation.understanding.dataset]
        window, hosted = self._model.abilities().window, self._model.shield is not None
        described, cut = desk_prompt.description(self._said, self._schema, window, likely, discreet=hosted)
        self._run.notes += [too_wide()] if cut and too_wide() not in self._run.notes else []
        return described
