"""Takes one step with a model, and says what the model wants: calls, or to end with some words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from connectors import StopSignal
from desktop.approvals.draft import Draft
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.driving import prompt
from desktop.assistant.driving.guided import Guide, stable_prefix
from desktop.assistant.driving.replies import calls_in, spoken
from desktop.assistant.models.base import Message, Model, ModelReply, ModelRequest
from desktop.assistant.reader.understanding import Understanding
from desktop.assistant.tools.toolbox import specs
from desktop.assistant.turn import Turn, Usage


@dataclass(frozen=True)
class Step:
    message: Message
    usage: Usage
    cut_off: bool = False
    # Earlier parts of the conversation did not fit the model's window.
    forgot: bool = False


class Driver:
    def __init__(
        self,
        model: Model,
        dictionary: Dictionary,
        understanding: Understanding,
        earlier: Sequence[Turn],
        draft_of: Callable[[str], Draft],
    ) -> None:
        self._model, self._dictionary, self._understanding = model, dictionary, understanding
        self._earlier, self._draft_of = earlier, draft_of

    def step(self, turn: Turn, stop: StopSignal) -> Step:
        window = self._model.prepare(stop).window
        tools = specs(self._dictionary, has_results=bool(turn.results), may_draft=self._understanding.intent != "read")
        earlier = prompt.history(self._earlier, self._draft_of)
        request, forgot = prompt.fitted(turn, self._dictionary, self._understanding, earlier, tools, window)
        reply = self._model.complete(request, stop)
        message = reply.message.but(text=spoken(reply.message.text))
        if not message.calls and not reply.cut_off and (written := calls_in(message.text, turn.usage.model_calls)):
            message = Message(role="assistant", calls=written)
        return Step(message, _counted(turn.usage, request, reply), reply.cut_off, forgot)

    def guided_step(self, guide: Guide, turn: Turn, stop: StopSignal) -> Step:
        self._model.warm(stable_prefix(), stop)
        request = guide.request()
        reply = self._model.complete(request, stop)
        call = None if reply.cut_off else guide.call(reply.message.text, turn.usage.model_calls)
        return Step(
            Message(role="assistant", calls=(call,) if call else ()),
            _counted(turn.usage, request, reply),
            reply.cut_off,
        )


def _counted(usage: Usage, request: ModelRequest, reply: ModelReply) -> Usage:
    sizes = prompt.sizes(request)
    scale = reply.input_tokens / sum(sizes.values())
    return Usage(
        model_calls=usage.model_calls + 1,
        input_tokens=usage.input_tokens + reply.input_tokens,
        cached_tokens=usage.cached_tokens + reply.cached_tokens,
        output_tokens=usage.output_tokens + reply.output_tokens,
        parts={part: usage.parts.get(part, 0) + round(size * scale) for part, size in sizes.items()},
    )
