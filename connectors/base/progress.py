"""What a slow read tells the person meanwhile, such as "The CRM is slow, trying again"."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[str], object] | None] = ContextVar("progress", default=None)


def report_progress(text: str) -> None:
    if listener := _listener.get():
        listener(text)


@contextmanager
def hearing_progress(listener: Callable[[str], object]) -> Iterator[None]:
    """The listener is called on the thread that does the work."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
