"""Failures, grouped by remedy. Each says in business words what happened and what to do next."""

from collections.abc import Iterator, Mapping

from connectors.base.i18n import sentences, tr


class CountersignError(Exception):
    """Anything that can be shown to a person as it is."""

    def __init__(self, message: str, next_step: str = "") -> None:
        super().__init__(sentences(message, next_step))
        self.message = message
        self.next_step = next_step


class InvalidInput(CountersignError):
    """The person or the model can correct this and try again."""


class NotPermitted(CountersignError):
    """This person may not do this."""


class Unavailable(CountersignError):
    """A system could not be reached or would not answer. Nothing was written."""


class SignInNeeded(Unavailable):
    """The system no longer takes the saved sign-in. Nothing was written, and the same call works after a new one."""

    def __init__(self, connection: str, next_step: str = "") -> None:
        super().__init__(
            tr("Your sign-in to “{name}” is missing, wrong or has expired.").format(name=connection),
            next_step or tr("Sign in again."),
        )
        self.connection = connection


class Stale(CountersignError):
    """The system refused a write because the record is no longer as it was read."""

    def __init__(self) -> None:
        super().__init__(tr("The record changed after the draft was made."))


class OutcomeUnknown(CountersignError):
    """A write was sent and not confirmed. Never retry it without checking."""


class UnreadableFile(InvalidInput):
    """A file could not be read, and nothing of it was kept."""


class AmbiguousFile(UnreadableFile):
    """A file can be read in several ways. Add it again with `{choice: one of the options' keys}`."""

    def __init__(self, message: str, next_step: str, *, choice: str, options: Mapping[str, str]) -> None:
        super().__init__(message, next_step)
        self.choice = choice
        self.options = dict(options)


class Stopped(Exception):
    """The person pressed Stop."""


def causes(error: BaseException | None) -> Iterator[BaseException]:
    """The error and those that led to it."""
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
