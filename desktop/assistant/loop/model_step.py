"""Which kind of model drives a turn. Neither kind's code is loaded until there is a model."""

from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from desktop.assistant.conversation.events import Event
from desktop.assistant.model_access.costs import Costs
from desktop.assistant.state.turn_state import TurnState
from desktop.assistant.tool_model.lessons import Lessons
from desktop.models.base import Model
from desktop.models.withheld import WithheldData


class ModelStep(Protocol):
    # It replies within a grammar, and calls no tools.
    guided: bool

    def step(self) -> Iterator[Event]:
        """Asks the model once, and leaves calls pending or ends the turn."""


def model_step(
    state: TurnState, model: Model, costs: Costs, withheld: WithheldData, lessons: Lessons, prompts: Path
) -> ModelStep:
    from desktop.assistant.desk_model.step import DeskModelStep
    from desktop.assistant.model_access.metering import MeteredModel
    from desktop.assistant.tool_model.step import ToolModelStep

    metered = MeteredModel(state, model, costs, withheld)
    guided = metered.abilities().guided
    return DeskModelStep(state, metered, prompts) if guided else ToolModelStep(state, metered, lessons)
