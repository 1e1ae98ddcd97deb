"""What the loop needs of a model. Vendors' formats stay behind this."""

from abc import ABC, abstractmethod
from typing import Any, Literal

from connectors import StopSignal, Value


class ToolSpec(Value):
    name: str
    description: str
    parameters: dict[str, Any]


class ToolCall(Value):
    id: str
    name: str
    # As the model wrote them: they may not be JSON at all.
    arguments: str


class Message(Value):
    role: Literal["user", "assistant", "tool"]
    text: str = ""
    calls: tuple[ToolCall, ...] = ()
    # For a tool's result: the call that it answers.
    answers: ToolCall | None = None
    # The provider's own record of an assistant turn, as JSON: some require their reasoning back unchanged.
    replay: str | None = None


class ModelRequest(Value):
    instructions: str
    messages: tuple[Message, ...]
    tools: tuple[ToolSpec, ...] = ()
    # For a guided model, in place of tools: the llama.cpp grammar (GBNF) that its reply's text must follow.
    grammar: str | None = None
    max_tokens: int = 2048


class ModelReply(Value):
    message: Message
    # The output limit was reached, so no call in it may run.
    cut_off: bool = False
    input_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0


class ModelInfo(Value):
    """What the window shows about a model. Known without contacting it."""

    name: str
    # The host that requests go to, or None when nothing leaves this computer.
    sends_to: str | None = None


class Abilities(Value):
    # How many tokens a request and its reply may hold together.
    window: int
    # The server enforces a grammar token by token, so a small model can be held to the dictionary's choices.
    guided: bool = False
    # It was trained to call tools. A guided model that was not is only ever given lists to choose from.
    calls_tools: bool = True


class Model(ABC):
    """Methods block, raise `Stopped` within a second of Stop, and fail with a `CountersignError`."""

    info: ModelInfo

    @abstractmethod
    def prepare(self, stop: StopSignal) -> Abilities:
        """Start or contact the model if need be. Quick after the first time."""

    @abstractmethod
    def complete(self, request: ModelRequest, stop: StopSignal) -> ModelReply: ...

    def warm(self, request: ModelRequest, stop: StopSignal) -> None:  # noqa: B027 - a hosted model needs none
        """Read the start that later requests share. It may be kept on disk, so it must hold no business data."""

    def close(self) -> None:  # noqa: B027 - only a model on this computer holds anything
        """Stop the runtime, if this model started one."""
