"""Lets a model drive a turn, one step at a time, within limits."""

from collections.abc import Iterator

from connectors import CountersignError, InvalidInput, NotPermitted, Unavailable, tr
from desktop.assistant import endings
from desktop.assistant.calls import AskCall
from desktop.assistant.costs import Costs
from desktop.assistant.driving import prompt
from desktop.assistant.driving.guided import stable_prefix
from desktop.assistant.driving.replies import calls_in, spoken
from desktop.assistant.events import Event
from desktop.assistant.gate import parsed
from desktop.assistant.learning import Lessons
from desktop.assistant.models.base import Abilities, Message, Model, ModelReply, ModelRequest, ToolCall
from desktop.assistant.run import Run
from desktop.assistant.tools.served_specs import served_specs
from desktop.assistant.tools.toolbox import ENDINGS, specs
from desktop.assistant.turn import Offer, Usage


class Driver:
    def __init__(self, run: Run, model: Model, costs: Costs, lessons: Lessons) -> None:
        self._run, self._model, self._costs, self._lessons = run, model, costs, lessons

    def abilities(self) -> Abilities:
        try:
            return self._model.prepare(self._run.stop)
        except NotPermitted as error:
            raise _as_failure(error) from error

    def step(self) -> Iterator[Event]:
        run = self._run
        if reason := self._limit_reached():
            run.end("drafted" if run.turn.drafts else "failed", endings.unfinished(run.turn, reason))
            return
        first = not run.turn.usage.model_calls
        if not first:
            yield run.progress(tr("Thinking about the next step…"))
        reply = self._guided_reply() if run.turn.guided else self._free_reply()
        run.stop.check()
        run.update(steps=run.turn.steps[:-1])
        if first:
            yield run.progress(tr("Worked out what you mean"), "done")
        self._take(reply)

    def _free_reply(self) -> ModelReply:
        run, situation = self._run, self._run.situation
        may_draft = situation.understanding.intent != "read"
        # "And the other one?" is about what was asked before.
        wording = " ".join(turn.request for turn in (*situation.earlier[-1:], run.turn))
        served = served_specs(situation.dictionary, wording, self.abilities().window, may_draft=may_draft)
        request, forgot = prompt.fitted(
            run.turn,
            situation.dictionary,
            prompt.question(
                run.turn,
                situation.dictionary,
                situation.understanding,
                self._lessons.like(run.turn, situation.dictionary),
            ),
            [situation.understanding.dataset],
            prompt.history(situation.earlier, run.desk.get),
            (*specs(situation.dictionary, run.turn.request, may_draft=may_draft), *served),
            self.abilities().window,
        )
        if forgot and not run.notes:
            run.notes.append(tr("Earlier parts of this conversation did not fit the model, and were left out."))
        reply = self._complete(request)
        message = reply.message.but(text=spoken(reply.message.text))
        if not message.calls and (written := calls_in(message.text, run.turn.usage.model_calls)):
            message = Message(role="assistant", calls=written)
        return reply.but(message=message)

    def _guided_reply(self) -> ModelReply:
        guide = self._run.situation.guide
        self._model.warm(stable_prefix(), self._run.stop)
        reply = self._complete(guide.request())
        call = guide.call(reply.message.text)
        return reply.but(message=Message(role="assistant", calls=(call,) if call else ()))

    def _complete(self, request: ModelRequest) -> ModelReply:
        run = self._run
        try:
            reply = self._model.complete(request, run.stop)
        except NotPermitted as error:
            raise _as_failure(error) from error
        sizes = prompt.sizes(request)
        scale = reply.input_tokens / sum(sizes.values())
        used = Usage(
            model_calls=1,
            input_tokens=reply.input_tokens,
            cached_tokens=reply.cached_tokens,
            output_tokens=reply.output_tokens,
            parts={part: round(size * scale) for part, size in sizes.items()},
        )
        run.update(usage=run.turn.usage + self._costs.record(run.turn, self._model.info.name, used))
        return reply

    def _take(self, reply: ModelReply) -> None:
        run, message = self._run, reply.message
        if reply.cut_off:
            again = "Your reply was cut short, so nothing in it ran. Write it again, shorter."
            run.correct(tr("The model's reply was cut short."), Message(role="user", text=again))
        elif message.calls:
            run.update(messages=(*run.turn.messages, message))
            for proposal in message.calls:
                try:
                    self._admit(proposal, alone=len(message.calls) == 1)
                except (InvalidInput, NotPermitted) as error:
                    run.refuse(proposal, error)
        elif run.turn.guided:
            run.correct(tr("The model found nothing that fits."), message)
        elif fault := endings.fault_in(message.text, run.turn):
            run.correct(fault[0], Message(role="user", text=fault[1]))
        else:
            wanted_change = run.situation.understanding.intent == "change"
            run.conclude(endings.by_model(message.text, run.turn, wanted_change=wanted_change))

    def _admit(self, proposal: ToolCall, *, alone: bool) -> None:
        run = self._run
        if proposal.name not in ENDINGS:
            run.update(pending=(*run.turn.pending, run.situation.gate.admit(proposal, run.turn)))
            return
        ending = parsed(ENDINGS[proposal.name], proposal.arguments)
        if not alone:
            raise InvalidInput(tr("Ask or decline in a step of its own."))
        if isinstance(ending, AskCall):
            offers = tuple(Offer(label=option, request=option) for option in ending.options)
            run.end("needs_input", endings.question(ending, run.turn), offers)
        else:
            run.decline()

    def _limit_reached(self) -> str:
        turn, limits = self._run.turn, self._run.situation.limits
        if turn.refusals >= limits.refusals:
            return endings.gave_up(turn)
        if turn.usage.model_calls >= limits.model_calls:
            return tr("I stopped, because this request has used all its steps.")
        if self._run.seconds > limits.seconds:
            return tr("I stopped, because this request was taking too long.")
        if turn.usage.input_tokens + turn.usage.output_tokens >= limits.tokens:
            return tr("I stopped, because this request has used its allowance of model work.")
        if self._costs.budget_is_spent(turn.today):
            return tr("I stopped, because this month's budget for the model is spent.")
        return ""


def _as_failure(error: CountersignError) -> Unavailable:
    """A key that the service refuses is a fault in the set-up, not a request that the person may not make."""
    return Unavailable(error.message, error.next_step)
