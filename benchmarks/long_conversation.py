"""Typing and scrolling while replies arrive, in a conversation of 500 requests and in one of 10.

    python -m benchmarks.long_conversation

The real window, on the sample company. Each round asks a question that takes several reads, and meanwhile a key or a
turn of the wheel falls due every 40 ms. Latency runs from that moment until the window has painted the result. Rounds
alternate between the two conversations. Fails if a key is lost, if what is in sight moves by itself, or if the long
conversation's 95th percentile is more than twice the short one's.
"""

import os
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import cycle, islice
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from desktop.assistant.conversation.history import History
from desktop.ui.kit import theme
from desktop.ui.kit.tasks import favour_the_window
from desktop.workspace import Workspace
from tests.desktop.ui.driver import Driver

SIZES = (10, 500)
ROUNDS, EVENTS, EVERY = 8, 60, 0.04
EARLIER = (
    "Net sales by region last quarter",
    "Net sales last year",
    "List the opportunities",
    "Net sales by product and month last year",
    "Top 5 hospitals by profit last year",
)
ARRIVING = "How is Drug A doing last quarter?"
TYPED = "and then the net sales of 华东 by product for "


@dataclass
class Tally:
    keys: list[float] = field(default_factory=list)
    wheel: list[float] = field(default_factory=list)
    opening: list[float] = field(default_factory=list)
    # The most processor time that the window took between two looks at its input.
    busy: float = 0
    lost: int = 0
    drift: int = 0
    built: int = 0


def wait_until(condition, timeout):
    end = time.monotonic() + timeout / 1000
    while not condition():
        if time.monotonic() > end:
            raise TimeoutError
        breathe()


def breathe():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    time.sleep(0.001)


def conversation_of(workspace, size):
    """Real answers, stored again and again."""
    assistant, journal = workspace.assistant, History(workspace.store, workspace.person.id)
    answers = [
        list(assistant.ask(assistant.new_conversation({"sample": ()}), request, accept_form=True))[-1].turn
        for request in EARLIER
    ]
    conversation = assistant.new_conversation({"sample": ()}).but(title=f"{size} requests")
    with journal.together():
        journal.touch(conversation)
        for place, turn in enumerate(islice(cycle(answers), size)):
            asked_at = turn.asked_at - timedelta(minutes=size - place)
            journal.save(turn.but(id=f"{conversation.id}{place}", conversation=conversation.id, asked_at=asked_at))
    return conversation


def turn_wheel(thread, notches):
    middle = QPointF(thread.viewport().rect().center())
    still = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(thread.viewport(), QWheelEvent(middle, middle, QPoint(), QPoint(0, 120 * notches), *still))


def in_the_middle(thread):
    """The turn that the person is reading, and where it stands."""
    tops = {view: view.mapTo(thread, QPoint()).y() for view in thread.views}
    return next(((view, top) for view, top in tops.items() if top <= thread.height() // 2 < top + view.height()), None)


def one_round(user, conversation, tally):
    user.page.begin({"sample": ()})
    user.settle()
    start = time.perf_counter()
    user.page.open(conversation)
    QApplication.processEvents()
    tally.opening.append(time.perf_counter() - start)
    user.ask(ARRIVING)
    thread, letters, typed, reading = user.page.current, cycle(TYPED), "", None
    user.click("Run", settle=False)
    turn_wheel(thread, 12)
    start, sent = time.perf_counter(), 0
    while sent < EVENTS or not thread.idle:
        if reading:
            tally.drift = max(tally.drift, abs(reading[0].mapTo(thread, QPoint()).y() - reading[1]))
        # As from a window system, all that fell due meanwhile arrives together.
        due, working = range(sent, int((time.perf_counter() - start) / EVERY) + 1), time.thread_time()
        for number in due:
            if number % 2:
                turn_wheel(thread, 1)
                reading = in_the_middle(thread)
            else:
                typed += next(letters)
                key = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, typed[-1])
                QApplication.sendEvent(user.window.focusWidget(), key)
        breathe()
        tally.busy = max(tally.busy, time.thread_time() - working)
        for number in due:
            (tally.wheel if number % 2 else tally.keys).append(time.perf_counter() - start - number * EVERY)
        sent += len(due)
    user.settle()
    if user.last.turn.status != "answered":
        raise RuntimeError(user.last.turn.answer.text)
    tally.lost += user.box.toPlainText() != typed
    tally.built = max(tally.built, len(thread.views))
    user.box.clear()


def slow(latencies):
    return statistics.quantiles(latencies, n=20)[-1]


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    theme.follow_system(QApplication([]))
    favour_the_window()
    with tempfile.TemporaryDirectory() as home:
        for name in [name for name in os.environ if name.startswith("COUNTERSIGN_")]:
            del os.environ[name]
        os.environ["COUNTERSIGN_HOME"] = home
        workspace = Workspace(Path(home) / "workspace", person="marketer")
        conversations = {size: conversation_of(workspace, size) for size in SIZES}
        user, tallies = Driver(workspace, wait_until), {size: Tally() for size in SIZES}
        try:
            one_round(user, conversation_of(workspace, SIZES[0]), Tally())  # Loads what is loaded once.
            for _ in range(ROUNDS):
                for size in SIZES:
                    one_round(user, conversations[size], tallies[size])
        finally:
            user.close()
    short, long = tallies.values()
    print(f"{'milliseconds':24}{SIZES[0]:>8}{SIZES[1]:>8}   ratio")
    for name, label in (("keys", "key"), ("wheel", "wheel"), ("opening", "opening")):
        summaries = {"median": statistics.median} | (
            {} if name == "opening" else {"95th percentile": slow, "worst": max}
        )
        for summary, of in summaries.items():
            few, many = (1000 * of(getattr(tally, name)) for tally in (short, long))
            print(f"{f'{label}, {summary}':24}{few:8.1f}{many:8.1f}{many / few:8.2f}")
    print(f"{'longest stall, CPU':24}{1000 * short.busy:8.1f}{1000 * long.busy:8.1f}{long.busy / short.busy:8.2f}")
    for name, label in (
        ("lost", "rounds with a lost key"),
        ("drift", "pixels moved unasked"),
        ("built", "turns built"),
    ):
        print(f"{label:24}{getattr(short, name):8}{getattr(long, name):8}")
    ratio = slow(long.keys + long.wheel) / slow(short.keys + short.wheel)
    return int(ratio > 2 or any(tally.lost or tally.drift for tally in tallies.values()))


if __name__ == "__main__":
    sys.exit(main())
