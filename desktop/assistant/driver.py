"""Lets a model that calls tools drive a turn, one step at a time."""

from collections.abc import Iterator

from connectors import InvalidInput, NotPermitted, tr
from desktop.assistant import endings
from desktop.assistant.calls import AskCall, ChangeCall, SqlCall
from desktop.assistant.driving import prompt
from desktop.assistant.driving.metering import Metered
from desktop.assistant.driving.replies import calls_in, spoken
from desktop.assistant.events import Event
from desktop.assistant.gate import parsed
from desktop.assistant.learning import Lessons
from desktop.assistant.models.base import Message, ModelReply, ToolCall
from desktop.assistant.run import Run
from desktop.assistant.tools.served_specs import served_specs
from desktop.assistant.tools.toolbox import ENDINGS, specs
from desktop.assistant.turn import Offer


class Driver:
    def __init__(self, run: Run, model: Metered, lessons: Lessons) -> None:
        self._run, self._model, self._lessons = run, model, lessons

    def step(self) -> Iterator[Event]:
        run = self._run
        if reason := self._model.limit_reached():
            run.end("drafted" if run.turn.drafts else "failed", endings.unfinished(run.turn, reason))
            return
        first = not run.turn.usage.model_calls
        if not first:
            yield run.progress(tr("Thinking about the next step…"))
        reply = self._reply()
        run.update(steps=run.turn.steps[:-1])
        if first:
            yield run.progress(tr("Worked out what you mean"), "done")
        self._take(reply)

    def _reply(self) -> ModelReply:
        run, situation, window = self._run, self._run.situation, self._model.abilities().window
        # "And the other one?" is about what was asked before.
        wording = " ".join(turn.request for turn in (*situation.earlier[-1:], run.turn))
        turn, said, earlier = run.turn, situation.said, situation.earlier
        if shield := self._model.shield:
            turn, said, earlier = turn.but(messages=shield.messages(turn)), shield.said, shield.earlier(earlier)
        lessons = self._lessons.like(turn, said.dictionary)
        request, notes = prompt.fitted(
            turn,
            said,
            prompt.question(said, [each for each in lessons if not shield or shield.may_tell(str(each[1]))]),
            [situation.understanding.dataset],
            prompt.history(earlier, run.desk.get),
            (*specs(said.dictionary, turn.request), *served_specs(said.dictionary, wording, window)),
            window,
            discreet=shield is not None,
        )
        run.notes += [note for note in notes if note not in run.notes]
        reply = self._model.complete(request)
        message = reply.message.but(text=spoken(reply.message.text))
        if not message.calls and (written := calls_in(message.text, run.turn.usage.model_calls)):
            message = Message(role="assistant", calls=written)
        return reply.but(message=message)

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
                    run.refuse(proposal, shield.refusal(error) if (shield := self._model.shield) else error)
        elif fault := endings.fault_in(message.text, run.turn):
            run.correct(fault[0], Message(role="user", text=fault[1]))
        else:
            situation = run.situation
            wanted = situation.understanding.intent == "change" or (
                situation.said.asks_for_a_change and not run.turn.results
            )
            run.conclude(endings.by_model(message.text, run.turn, wanted_change=wanted))

    def _admit(self, proposal: ToolCall, *, alone: bool) -> None:
        run = self._run
        if proposal.name not in ENDINGS:
            if self._model.shield and proposal.name in (SqlCall.tool, ChangeCall.tool):
                self._model.shield.check(proposal.arguments)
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
