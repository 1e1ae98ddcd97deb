"""How each connection fared when it was last tried, so that listing them reaches no system."""

from datetime import UTC, datetime
from typing import Literal

from connectors import CountersignError, Value, tr
from connectors.base.errors import SignInNeeded

State = Literal["untested", "working", "sign_in_needed", "failing"]


class Health(Value):
    state: State = "untested"
    # What the system said of the sign-in, or what went wrong.
    said: str = ""
    at: datetime | None = None
    # Its datasets are known, so they can be listed and offered while the system is down.
    described: bool = False

    @property
    def in_trouble(self) -> bool:
        return self.state in ("sign_in_needed", "failing")

    @property
    def label(self) -> str:
        return {
            "untested": tr("Not tested"),
            "working": tr("Connected"),
            "sign_in_needed": tr("Sign-in needed"),
            "failing": tr("Not working"),
        }[self.state]

    def passed(self, said: str) -> "Health":
        return Health(state="working", said=said, at=datetime.now(UTC), described=True)

    def failed(self, error: CountersignError) -> "Health":
        state = "sign_in_needed" if isinstance(error, SignInNeeded) else "failing"
        return self.but(state=state, said=str(error), at=datetime.now(UTC))
