"""The Stop button, as work on another thread sees it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from connectors.base.errors import Stopped


class StopSignal:
    def __init__(self) -> None:
        self._event = threading.Event()
        self._lock = threading.Lock()
        self._interrupts: list[Callable[[], object]] = []

    @property
    def stopped(self) -> bool:
        return self._event.is_set()

    def stop(self) -> None:
        with self._lock:
            self._event.set()
            for interrupt in self._interrupts:
                interrupt()

    def check(self) -> None:
        if self.stopped:
            raise Stopped

    def wait(self, seconds: float) -> None:
        """Sleep, but wake and raise as soon as Stop is pressed."""
        if self._event.wait(seconds):
            raise Stopped

    @contextmanager
    def interrupting(self, interrupt: Callable[[], object]) -> Iterator[None]:
        """Call `interrupt`, on the stopping thread, if Stop is pressed inside the block. It must not block."""
        with self._lock:
            self.check()
            self._interrupts.append(interrupt)
        try:
            yield
        finally:
            with self._lock:
                self._interrupts.remove(interrupt)


_heeded: ContextVar[StopSignal | None] = ContextVar("stop", default=None)


def heeded() -> StopSignal:
    """For a read that is given no signal, as in a preview: that of the request which it is part of, if any."""
    return _heeded.get() or StopSignal()


@contextmanager
def heeding(stop: StopSignal) -> Iterator[None]:
    token = _heeded.set(stop)
    try:
        yield
    finally:
        _heeded.reset(token)
