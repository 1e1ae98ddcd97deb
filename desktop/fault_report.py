"""A report of unexpected errors for IT. It says where in the program they arose, and nothing of the work.

An error's message, a variable or a full path can hold a customer's or a person's name, so none of them is read.
"""

import platform
import traceback
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime


def described(error: BaseException) -> str:
    return "\n".join([f"At {datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC", *whereabouts(error)])


def whereabouts(error: BaseException) -> list[str]:
    """The kind of the error and of each of its causes, with the places in the code that they passed."""
    return list(_chain(error, set()))


def report(faults: Sequence[str], surroundings: Mapping[str, object]) -> str:
    from importlib.metadata import distributions

    facts = {"System": platform.platform(), "Python": platform.python_version(), **surroundings}
    return "\n\n".join(
        [
            "Countersign error report, format 1\nIt holds no request, record, name, path or error message.",
            "\n".join(f"{name}: {fact}" for name, fact in facts.items()),
            *faults,
            "\n".join(["Installed:", *sorted({f"  {each.name} {each.version}" for each in distributions()})]) + "\n",
        ]
    )


def _chain(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    number = f" (errno {error.errno})" if isinstance(error, OSError) and isinstance(error.errno, int) else ""
    yield f"{type(error).__module__}.{type(error).__qualname__}{number}"
    for frame, line in traceback.walk_tb(error.__traceback__):
        yield f"  {frame.f_globals.get('__name__')}, line {line}, in {frame.f_code.co_qualname}"
    grouped = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for cause in (error.__cause__ or error.__context__, *grouped):
        if cause is not None and id(cause) not in seen:
            yield "Caused by"
            yield from _chain(cause, seen)
