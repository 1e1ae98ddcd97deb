"""The loop: route, gate, form, tools, answer. It yields events, and stores the turn whenever it pauses or ends."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from connectors import CountersignError, InvalidInput, NotPermitted, Stopped, tr
from connectors.errors import SignInNeeded
from desktop.assistant import clarify, endings
from desktop.assistant.answer import Answer
from desktop.assistant.calling import run_pending
from desktop.assistant.calls import Arguments
from desktop.assistant.driver import Driver
from desktop.assistant.driving.desk_driver import DeskDriver
from desktop.assistant.events import Event, Finished, Paused
from desktop.assistant.reader import strangers
from desktop.assistant.reader.plain import is_plain, is_sure
from desktop.assistant.run import Run
from desktop.assistant.situation import Situation
from desktop.assistant.skills.plan import Plan
from desktop.assistant.tools.toolbox import TOOLS
from desktop.assistant.unaided import by_rules

# A guess about one of these stops a later step. Which figure a step reads is on its answer for all to see.
NARROWING = ("filter", "period", "compare_with", "near_matches", "argument")


@dataclass(frozen=True)
class Review:
    """When the form waits for the person."""

    accept: bool = False
    only_when_assumed: bool = False


class Loop:
    def __init__(
        self,
        run: Run,
        driver: Callable[[], Driver | DeskDriver | None],
        review: Review,
        reread: Callable[[], Situation],
        has_model: Callable[[], bool],
    ) -> None:
        """`reread` gives the request's situation anew, once the dictionary has learnt a name."""
        self._run, self._situation, self._driver, self._review = run, run.situation, driver, review
        self._reread, self._has_model = reread, has_model

    def start(self, chosen: Arguments | None = None) -> Iterator[Event]:
        """`chosen` is a call that the person picked from an earlier question."""
        return self._guarded(self._begin(chosen))

    def resume(self) -> Iterator[Event]:
        """The person has accepted the form."""
        return self._guarded(self._advance(accepted=True))

    def _guarded(self, steps: Iterator[Event]) -> Iterator[Event]:
        run = self._run
        try:
            yield from steps
        except Stopped:
            run.end("stopped", endings.unfinished(run.turn, tr("Stopped.")))
        except SignInNeeded as error:
            self._wait_for_sign_in(error)
        except NotPermitted as error:
            run.end("declined", Answer.saying(str(error)))
        except CountersignError as error:
            run.end("failed", endings.unfinished(run.turn, str(error)))
        run.update(seconds=run.seconds)
        if run.turn.status == "needs_review":
            yield Paused(run.journal.save(run.turn, "route", {"route": run.turn.route, "proposed": run.turn.pending}))
        else:
            said = {"route": run.turn.route, "status": run.turn.status, "text": run.turn.answer.text}
            yield Finished(run.journal.save(run.turn, "answer", said))

    def _wait_for_sign_in(self, error: SignInNeeded) -> None:
        run, turn = self._run, self._run.turn
        if not turn.pending:
            run.end("failed", endings.unfinished(turn, str(error)))
            return
        form = self._situation.form(turn.pending, [result.call for result in turn.results])
        run.update(status="needs_review", form=form.but(problem=str(error), sign_in=error.connection))

    def _begin(self, chosen: Arguments | None) -> Iterator[Event]:
        if not chosen:
            yield from self._look_up_names()
        run, read = self._run, self._situation.understanding
        settled = is_plain(read, self._situation.said) or any(name.candidates for name in read.unclear)
        offered = (offer.request for each in self._situation.earlier[-1:] for offer in each.offers)
        settled |= is_sure(read) and run.turn.request in offered
        if not (chosen or settled) and self._has_model():
            yield run.progress(tr("Working out what you mean…"))
            run.update(route="model", guided=isinstance(self._driver(), DeskDriver))
        run.update(wants_model=run.turn.route == "rules" and not (chosen or settled or is_sure(read)))
        if chosen:
            run.update(pending=(self._situation.gate.traced(chosen, run.turn),))
        elif run.turn.route == "rules":
            run.update(steps=())
            by_rules(run)
            if run.turn.pending and (recognised := clarify.recognised(read)):
                yield run.progress(recognised, "done")
        yield from self._advance(accepted=False)

    def _look_up_names(self) -> Iterator[Event]:
        run, read, dictionary = self._run, self._situation.understanding, self._situation.dictionary
        if not (strangers.strangers(read) and strangers.askable(read, dictionary)):
            return
        yield run.progress(tr("Looking up “{name}”…").format(name=strangers.strangers(read)[0]))
        learnt, troubles = strangers.look_up(read, dictionary, run.stop)
        if learnt:
            self._situation = run.situation = self._reread()
        else:
            run.notes += troubles
        run.update(steps=())

    def _advance(self, *, accepted: bool) -> Iterator[Event]:
        run = self._run
        while run.turn.status == "running":
            run.stop.check()
            if run.turn.pending:
                if self._passes_review(accepted=accepted):
                    yield from run_pending(run)
                accepted = False
            elif plan := Plan.of(run.turn, self._situation.dictionary, asks_only=self._asks_only):
                self._follow(plan)
            elif run.turn.route == "rules":
                run.conclude(endings.by_code(run.turn))
            elif driver := self._driver():
                yield from driver.step()
            else:
                raise InvalidInput(tr("The model was disconnected while this request was waiting."), tr("Ask again."))

    @property
    def _asks_only(self) -> bool:
        return self._situation.understanding.intent == "read"

    def _follow(self, plan: Plan) -> None:
        run = self._run
        if ending := plan.ending():
            run.conclude(ending)
            return
        steps = plan.next_steps()
        calls = (
            self._situation.gate.planned(arguments, run.turn).but(step=name, line=plan.line(name))
            for name, arguments in steps.items()
        )
        run.update(pending=tuple(calls))
        run.plan(plan.still_to_come(steps))

    def _passes_review(self, *, accepted: bool) -> bool:
        run, turn, problem = self._run, self._run.turn, ""
        try:
            pending = tuple(self._situation.gate.passed(call) for call in turn.pending)
        except (InvalidInput, NotPermitted) as error:
            run.journal.note(turn, "verdict", {"refused": str(error), "calls": turn.pending})
            edited = any(call.edited for call in turn.pending)
            if any(call.step for call in turn.pending) or (isinstance(error, NotPermitted) and not edited):
                raise
            pending, problem = turn.pending, str(error)
        form = self._situation.form(pending, [result.call for result in turn.results]).but(problem=problem)
        if turn.reviewed:
            reads = [call for call in pending if not TOOLS[call.tool].drafts]
            guessed = [name for call in reads for name, origin in call.origins.items() if origin == "guessed"]
            waits = any(name.startswith(NARROWING) for name in guessed)
        else:
            waits = bool(form.fields) and (form.assumes or not self._review.only_when_assumed)
        if problem or (waits and not (accepted or self._review.accept)):
            run.update(status="needs_review", pending=pending, form=form)
            return False
        run.update(pending=pending, reviewed=turn.reviewed or bool(form.fields))
        return True
