"""A model that follows a script, behind the real interface. For tests only."""

import json
import threading

from desktop.models.base import Abilities, Message, Model, ModelInfo, ModelReply, ToolCall


class ScriptedModel(Model):
    def __init__(self, window=32_000, guided=False):
        self.info = ModelInfo(name="scripted")
        self.abilities = Abilities(window=window, guided=guided)
        self.requests = []
        self.waiting = threading.Event()
        self._script = []

    def will_call(self, tool, **arguments):
        return self.will_call_together((tool, arguments))

    def will_call_together(self, *calls, cut_off=False):
        """Arguments are a dict, or text exactly as the model writes it."""
        made = tuple(
            ToolCall(
                id=f"c{len(self._script)}_{place}",
                name=tool,
                arguments=given if isinstance(given, str) else json.dumps(given),
            )
            for place, (tool, given) in enumerate(calls)
        )
        return self.will(
            ModelReply(
                message=Message(role="assistant", calls=made), cut_off=cut_off, input_tokens=100, output_tokens=20
            )
        )

    def will_say(self, text):
        return self.will(ModelReply(message=Message(role="assistant", text=text), input_tokens=100, output_tokens=20))

    def will_write(self, text, chance=1.0):
        """As a desk model replies: with the probability of its tokens."""
        return self.will(ModelReply(message=Message(role="assistant", text=text), tokens=((text, chance),)))

    def will_hang(self):
        """Until Stop is pressed. `waiting` is set once it hangs."""

        def hang(request, stop):
            self.waiting.set()
            stop.wait(60)
            raise AssertionError("Stop was never pressed")

        return self.will(hang)

    def will(self, step):
        """A reply, an error to raise, or a function of the request and the stop signal."""
        self._script.append(step)
        return self

    @property
    def told(self):
        """Everything in the latest request's messages."""
        return "\n".join(message.text for message in self.requests[-1].messages)

    def prepare(self, stop):
        return self.abilities

    def complete(self, request, stop):
        self.requests.append(request)
        assert len(self.requests) <= len(self._script), "the model was asked more often than scripted"
        step = self._script[len(self.requests) - 1]
        if isinstance(step, Exception):
            raise step
        return step(request, stop) if callable(step) else step
