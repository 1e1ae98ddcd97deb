"""Takes a turn as the fast path reads it: with no model, or where the desk model has nothing better."""

from desktop.assistant import clarify
from desktop.assistant.answer import Answer
from desktop.assistant.run import Run
from desktop.assistant.turn import Call


def by_rules(run: Run) -> None:
    read, dictionary = run.situation.understanding, run.situation.dictionary
    if calls := calls_by_rules(run):
        run.update(pending=calls)
    elif read.unclear and (not read.empty or clarify.has_near_names(read, dictionary)):
        text, offers = clarify.about_a_name(read, dictionary)
        run.end("needs_input", Answer.saying(text), offers)
    elif read.empty or not read.calls:
        run.decline()
    else:
        run.end("needs_input", Answer.saying(clarify.about_a_field(read, dictionary)))


def calls_by_rules(run: Run) -> tuple[Call, ...]:
    """None where it would have to ask or decline."""
    read = run.situation.understanding
    if read.unclear or read.empty or ("field" in read.open and not read.leaves_alone):
        return ()
    # Where unknown words stand for the figure, the usual one would be a guess at what they mean.
    calls = [call.but(measures=()) for call in read.calls] if "measure" in read.open else read.calls
    return tuple(run.situation.gate.traced(call, run.turn) for call in calls)
