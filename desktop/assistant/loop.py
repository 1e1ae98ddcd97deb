"""The loop: route, gate, form, tools, answer. It yields events, and stores the turn whenever it pauses or ends."""

import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass

from connectors import CountersignError, InvalidInput, NotPermitted, Stopped, StopSignal, tr
from desktop.approvals import wording
from desktop.approvals.desk import Desk
from desktop.assistant import clarify, endings
from desktop.assistant.answer import Answer
from desktop.assistant.calls import Arguments, AskCall, DeclineCall
from desktop.assistant.driving import prompt
from desktop.assistant.driving.driver import Driver
from desktop.assistant.events import Event, Finished, Paused, Progressed
from desktop.assistant.form import Form
from desktop.assistant.gate import parsed
from desktop.assistant.journal import Journal
from desktop.assistant.models.base import Message, Model, ToolCall
from desktop.assistant.situation import Situation
from desktop.assistant.tools.base import Context, Outcome
from desktop.assistant.tools.toolbox import ENDINGS, TOOLS, arguments_of
from desktop.assistant.turn import Call, Offer, Result, Status, Step, Turn

Events = Generator[Event, None, None]
# A guess about one of these stops a later step. Which figure a step reads is on its answer for all to see.
NARROWING = ("filter", "period", "compare_with", "near_matches")


@dataclass(frozen=True)
class Review:
    """When the form waits for the person."""

    accept: bool = False
    only_when_assumed: bool = False


class Loop:
    def __init__(
        self,
        turn: Turn,
        situation: Situation,
        model: Callable[[], Model | None],
        desk: Desk,
        journal: Journal,
        review: Review,
        stop: StopSignal,
    ) -> None:
        self.turn, self._situation, self._model, self._desk = turn, situation, model, desk
        self._journal, self._review, self._stop = journal, review, stop
        self._started = time.monotonic() - turn.seconds
        self._notes: list[str] = []

    def start(self, chosen: Arguments | None = None) -> Iterator[Event]:
        """`chosen` is a call that the person picked from an earlier question."""
        return self._guarded(self._begin(chosen))

    def resume(self) -> Iterator[Event]:
        """The person has accepted the form."""
        return self._guarded(self._advance(accepted=True))

    def _guarded(self, steps: Events) -> Iterator[Event]:
        try:
            yield from steps
        except Stopped:
            self._end("stopped", endings.unfinished(self.turn, tr("Stopped.")))
        except NotPermitted as error:
            self._end("declined", Answer.saying(str(error)))
        except CountersignError as error:
            self._end("failed", endings.unfinished(self.turn, str(error)))
        self.turn = self.turn.but(seconds=time.monotonic() - self._started)
        if self.turn.status == "needs_review":
            self._journal.save(self.turn)
            yield Paused(self.turn)
        else:
            self._journal.save(
                self.turn,
                "answer",
                {"status": self.turn.status, "text": self.turn.answer.text, "usage": self.turn.usage},
            )
            yield Finished(self.turn)

    def _begin(self, chosen: Arguments | None) -> Events:
        read = self._situation.understanding
        must_ask = any(name.candidates for name in read.unclear)
        model = None if chosen or read.is_whole or must_ask or (read.leaves_alone and not read.empty) else self._model()
        if model:
            yield self._progress(tr("Working out what you mean…"))
            guided = model.prepare(self._stop).guided
            if not guided or self._situation.guide.options:
                self.turn = self.turn.but(route="model", guided=guided)
            else:
                yield self._progress(tr("Read your request"), "done", replaces=True)
        self._journal.note(self.turn, "route", self.turn.route)
        if self.turn.route == "rules":
            self._by_rules(
                [chosen] if chosen else read.calls,
                unclear=bool(read.unclear) and not chosen,
                empty=read.empty and not chosen,
            )
        yield from self._advance(accepted=False)

    def _by_rules(self, calls: list[Arguments], *, unclear: bool, empty: bool) -> None:
        situation = self._situation
        if unclear and not (empty and not self._has_near_names()):
            text, offers = clarify.about_a_name(situation.understanding, situation.dictionary)
            self._end("needs_input", Answer.saying(text), offers)
        elif empty or not calls:
            self._decline()
        elif "field" in situation.understanding.open and not situation.understanding.leaves_alone:
            self._end(
                "needs_input", Answer.saying(clarify.about_a_field(situation.understanding, situation.dictionary))
            )
        else:
            if "measure" in situation.understanding.open:
                # Unknown words stand where the figure should be. The usual one would be a guess at what they mean.
                calls = [call.but(measures=()) for call in calls]
            self.turn = self.turn.but(pending=tuple(situation.gate.traced(call, self.turn) for call in calls))

    def _has_near_names(self) -> bool:
        read, dictionary = self._situation.understanding, self._situation.dictionary
        return any(score >= 75 for _, _, score in dictionary.nearest(read.dataset, read.unclear[0].text))

    def _advance(self, *, accepted: bool) -> Events:
        while self.turn.status == "running":
            self._stop.check()
            if self.turn.pending:
                if self._passes_review(accepted=accepted):
                    yield from self._run_pending()
                accepted = False
            elif self.turn.route == "rules" or (self.turn.guided and self.turn.results):
                self._conclude(endings.by_code(self.turn))
            elif reason := self._limit_reached():
                self._end("drafted" if self.turn.drafts else "failed", endings.unfinished(self.turn, reason))
            else:
                yield from self._ask_model()

    def _passes_review(self, *, accepted: bool) -> bool:
        turn, situation, problem = self.turn, self._situation, ""
        try:
            pending = tuple(situation.gate.passed(call) for call in turn.pending)
        except (InvalidInput, NotPermitted) as error:
            self._journal.note(turn, "verdict", {"refused": str(error), "calls": turn.pending})
            if isinstance(error, NotPermitted) and not any(call.edited for call in turn.pending):
                raise
            pending, problem = turn.pending, str(error)
        form = situation.form(pending, [result.call for result in turn.results]).but(problem=problem)
        if turn.reviewed:
            reads = [call for call in pending if not TOOLS[call.tool].drafts]
            waits = any(
                origin == "guessed" and name.startswith(NARROWING)
                for call in reads
                for name, origin in call.origins.items()
            )
        else:
            waits = bool(form.fields) and (form.assumes or not self._review.only_when_assumed)
        if problem or (waits and not (accepted or self._review.accept)):
            self.turn = turn.but(status="needs_review", pending=pending, form=form)
            return False
        self.turn = turn.but(pending=pending, reviewed=turn.reviewed or bool(form.fields))
        return True

    def _run_pending(self) -> Events:
        """Calls of one step do not depend on each other, so they run side by side."""
        turn, situation = self.turn, self._situation
        calls, first_step = turn.pending, len(turn.steps)
        contexts = [
            Context(
                len(turn.results) + place,
                turn,
                situation.dictionary,
                situation.calendar,
                self._stop,
                "model" if call.proposal and "body" not in call.edited else "person",
            )
            for place, call in enumerate(calls, 1)
        ]
        self._journal.note(turn, "call", {"verdict": "passed", "calls": calls})
        for call in calls:
            yield self._progress(TOOLS[call.tool].doing(arguments_of(call), situation.dictionary))
        with ThreadPoolExecutor(max_workers=4) as pool:
            running = [
                pool.submit(copy_context().run, TOOLS[call.tool].run, arguments_of(call), context)
                for call, context in zip(calls, contexts, strict=True)
            ]
            for place, (call, context, future) in enumerate(zip(calls, contexts, running, strict=True)):
                self.turn = self.turn.but(pending=calls[place + 1 :])
                try:
                    outcome = future.result()
                except (InvalidInput, NotPermitted) as error:
                    if call.proposal is None or self.turn.guided:
                        raise
                    self._refuse(call.proposal, error)
                    yield self._step_ended(
                        first_step + place, tr("that did not work, so I am trying another way"), "warning"
                    )
                    continue
                self._stop.check()
                self._keep(call, context, outcome)
                yield self._step_ended(first_step + place, outcome.done, "done")
                if outcome.asks:
                    self._end("needs_input", outcome.answer, outcome.offers)
                    return

    def _keep(self, call: Call, context: Context, outcome: Outcome) -> None:
        turn = self.turn
        result = Result(
            id=f"r{context.number}",
            call=call,
            answer=outcome.answer,
            evidence=tuple(each.id for each in context.evidence),
            shown=outcome.shown,
        )
        with self._journal.together():
            if outcome.change:
                form = self._situation.form([call], [*(each.call for each in turn.results), *turn.pending])
                draft = self._desk.propose(outcome.change, turn.request, turn=turn.id, cautions=endings.cautions(form))
                said = tr("Here is a draft: {title}.").format(title=wording.title(draft))
                result = result.but(draft=draft.id, answer=Answer.saying(f"{said} {wording.status(draft)}"))
            told = (
                (Message(role="tool", text=prompt.digest(result, outcome.data), answers=call.proposal),)
                if call.proposal
                else ()
            )
            self.turn = turn.but(
                results=(*turn.results, result),
                evidence=(*turn.evidence, *context.evidence),
                passages=(*turn.passages, *context.passages),
                drafts=(*turn.drafts, *filter(None, [result.draft])),
                offers=outcome.offers,
                messages=(*turn.messages, *told),
            )
            read = [{"id": each.id, "query": each.query, "rows": each.rows} for each in context.evidence]
            self._journal.save(self.turn, "result", {"id": result.id, "read": read, "draft": result.draft})

    def _ask_model(self) -> Events:
        situation, model = self._situation, self._model()
        if model is None:
            raise InvalidInput(tr("The model was disconnected while this request was waiting."), tr("Ask again."))
        if self.turn.usage.model_calls:
            yield self._progress(tr("Thinking about the next step…"))
        driver = Driver(model, situation.dictionary, situation.understanding, situation.earlier, self._desk.get)
        if self.turn.guided:
            step = driver.guided_step(situation.guide, self.turn, self._stop)
        else:
            step = driver.step(self.turn, self._stop)
        self._stop.check()
        first = not self.turn.usage.model_calls
        self.turn = self.turn.but(usage=step.usage, steps=self.turn.steps[:-1])
        if first:
            yield self._progress(tr("Worked out what you mean"), "done")
        if step.forgot and not self._notes:
            self._notes.append(tr("Earlier parts of this conversation did not fit the model, and were left out."))
        if step.cut_off:
            self._correct(
                tr("The model's reply was cut short."),
                "Your reply was cut short, so nothing in it ran. Write it again, shorter.",
            )
        elif step.message.calls:
            self.turn = self.turn.but(messages=(*self.turn.messages, step.message))
            self._admit(step.message.calls)
        elif fault := endings.fault_in(step.message.text, self.turn):
            self._correct(*fault)
        else:
            self._conclude(
                endings.by_model(step.message.text, self.turn, wanted_change=situation.understanding.intent == "change")
            )
        if self.turn.guided and self.turn.refusals:
            # At temperature 0 it would choose the same again. The form lets the person finish what was understood.
            read = situation.understanding
            self.turn = self.turn.but(route="rules", guided=False)
            self._by_rules(read.calls, unclear=bool(read.unclear), empty=read.empty)

    def _admit(self, proposals: tuple[ToolCall, ...]) -> None:
        for proposal in proposals:
            try:
                if proposal.name not in ENDINGS:
                    self.turn = self.turn.but(
                        pending=(*self.turn.pending, self._situation.gate.admit(proposal, self.turn))
                    )
                    continue
                ending = parsed(ENDINGS[proposal.name], proposal.arguments)
                if len(proposals) > 1:
                    raise InvalidInput(tr("Ask or decline in a step of its own."))
            except (InvalidInput, NotPermitted) as error:
                self._refuse(proposal, error)
                continue
            if isinstance(ending, AskCall):
                self._end(
                    "needs_input",
                    endings.question(ending, self.turn),
                    tuple(Offer(label=each, request=each) for each in ending.options),
                )
            elif isinstance(ending, DeclineCall):
                self._decline()

    def _refuse(self, proposal: ToolCall, error: CountersignError) -> None:
        self._journal.note(self.turn, "verdict", {"refused": str(error), "call": proposal})
        told = Message(role="tool", text=prompt.compact({"refused": str(error)}), answers=proposal)
        self.turn = self.turn.but(
            messages=(*self.turn.messages, told), refusals=self.turn.refusals + 1, last_refusal=error.message
        )

    def _correct(self, fault: str, to_the_model: str) -> None:
        self._journal.note(self.turn, "verdict", {"refused": fault})
        told = Message(role="user", text=to_the_model)
        self.turn = self.turn.but(
            messages=(*self.turn.messages, told), refusals=self.turn.refusals + 1, last_refusal=fault
        )

    def _limit_reached(self) -> str:
        turn, limits = self.turn, self._situation.limits
        if turn.refusals >= limits.refusals:
            return endings.gave_up(turn)
        if turn.usage.model_calls >= limits.model_calls:
            return tr("I stopped, because this request has used all its steps.")
        if time.monotonic() - self._started > limits.seconds:
            return tr("I stopped, because this request was taking too long.")
        if turn.usage.input_tokens + turn.usage.output_tokens >= limits.tokens:
            return tr("I stopped, because this request has used its allowance of model work.")
        return ""

    def _decline(self) -> None:
        text, offers = clarify.out_of_scope(self._situation.dictionary)
        if self.turn.results:
            self._conclude(endings.unfinished(self.turn, text))
        else:
            self._end("declined", Answer.saying(text), offers)

    def _conclude(self, answer: Answer) -> None:
        self._end("drafted" if self.turn.drafts else "answered", answer, self.turn.offers)

    def _end(self, status: Status, answer: Answer, offers: tuple[Offer, ...] = ()) -> None:
        turn = self.turn
        form = self._situation.form([result.call for result in turn.results]) if turn.results else Form()
        notes = [*answer.notes, *self._notes, *(endings.cautions(form) if turn.results and not turn.drafts else ())]
        steps = tuple(step.but(state="failed") if step.state == "running" else step for step in turn.steps)
        self.turn = turn.but(
            status=status,
            answer=answer.but(notes=tuple(notes)),
            offers=offers,
            form=form,
            pending=(),
            messages=(),
            steps=steps,
        )

    def _progress(self, text: str, state: str = "running", *, replaces: bool = False) -> Progressed:
        step = Step.model_validate({"text": text, "state": state})
        self.turn = self.turn.but(steps=(*self.turn.steps[: -1 if replaces else None], step))
        return Progressed(self.turn, step)

    def _step_ended(self, place: int, outcome: str, state: str) -> Progressed:
        steps = list(self.turn.steps)
        steps[place] = steps[place].but(text=f"{steps[place].text.rstrip('…')} · {outcome}", state=state)
        self.turn = self.turn.but(steps=tuple(steps))
        return Progressed(self.turn, steps[place])
