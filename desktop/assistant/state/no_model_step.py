"""Takes a turn as the fast path reads it: with no model, or where the desk model has nothing better."""

from connectors import tr
from desktop.assistant.conversation.answer import Answer
from desktop.assistant.conversation.turn import Call
from desktop.assistant.mentions.notes import quotes_something
from desktop.assistant.state import clarify
from desktop.assistant.state.turn_state import TurnState


def by_rules(state: TurnState) -> None:
    read, dictionary = state.context.understanding, state.context.dictionary
    if quotes_something(state.turn.request):
        state.end("declined", Answer.saying(tr("It takes a model to read a mail. Add one under Settings › Models.")))
    elif calls := calls_by_rules(state):
        state.update(pending=calls)
    elif read.unclear and (not read.empty or clarify.has_near_names(read, dictionary)):
        text, offers = clarify.about_a_name(read, dictionary)
        state.end("needs_input", Answer.saying(text), offers)
    elif read.empty or not read.calls:
        state.decline()
    else:
        state.end("needs_input", Answer.saying(clarify.about_a_field(read, dictionary)))


def calls_by_rules(state: TurnState) -> tuple[Call, ...]:
    """None where it would have to ask or decline."""
    read = state.context.understanding
    if read.unclear or read.empty or ("field" in read.open and not read.leaves_alone):
        return ()
    # Where unknown words stand for the figure, the usual one would be a guess at what they mean.
    calls = [call.but(measures=()) for call in read.calls] if "measure" in read.open else read.calls
    return tuple(state.context.gate.traced(call, state.turn) for call in calls)
