"""A model as one turn uses it: within limits, and with its work on the record."""

from functools import cached_property

from connectors import CountersignError, NotPermitted, Unavailable, tr
from desktop.assistant import endings
from desktop.assistant.costs import Costs
from desktop.assistant.dictionary.kept import Kept
from desktop.assistant.driving.shield import Shield
from desktop.assistant.driving.sizes import sizes
from desktop.assistant.models.base import Abilities, Model, ModelReply, ModelRequest
from desktop.assistant.run import Run
from desktop.assistant.turn import Usage


class Metered:
    def __init__(self, run: Run, model: Model, costs: Costs, kept: Kept) -> None:
        self._run, self.model, self._costs, self._kept = run, model, costs, kept

    @cached_property
    def shield(self) -> Shield | None:
        """None for a model that is known to run on this computer."""
        info = self.model.info
        hosted = info.sends_to or (info.may_relay and not self.abilities().guided)
        return Shield(self._run.situation, self._kept, self._run.turn.conversation) if hosted else None

    def abilities(self) -> Abilities:
        try:
            return self.model.prepare(self._run.stop)
        except NotPermitted as error:
            raise _as_failure(error) from error

    def complete(self, request: ModelRequest) -> ModelReply:
        run, shield = self._run, self.shield
        if shield:
            request = shield.mask.request(request)
            run.update(sent=tuple(dict.fromkeys([*run.turn.sent, *_texts(request)])))
        try:
            reply = self.model.complete(request, run.stop)
        except NotPermitted as error:
            raise _as_failure(error) from error
        run.stop.check()
        parts = sizes(request)
        scale = reply.input_tokens / sum(parts.values())
        used = Usage(
            model_calls=1,
            input_tokens=reply.input_tokens,
            cached_tokens=reply.cached_tokens,
            output_tokens=reply.output_tokens,
            parts={part: round(size * scale) for part, size in parts.items()},
        )
        run.update(usage=run.turn.usage + self._costs.record(run.turn, self.model.info.name, used))
        return shield.mask.reply(reply) if shield else reply

    def limit_reached(self) -> str:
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


def _texts(request: ModelRequest) -> list[str]:
    """All but the tools' descriptions and a grammar, which hold no rows."""
    said = ([each.text, *(f"{call.name} {call.arguments}" for call in each.calls)] for each in request.messages)
    return [request.instructions, *filter(None, (text for texts in said for text in texts))]


def _as_failure(error: CountersignError) -> Unavailable:
    """A key that the service refuses is a fault in the set-up, not a request that the person may not make."""
    return Unavailable(error.message, error.next_step)
