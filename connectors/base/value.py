"""The base of everything that is passed between layers and stored."""

from typing import Self

from pydantic import BaseModel, ConfigDict

# Dates travel as ISO text and ids as text, so that neither changes on its way through JSON.
Cell = str | int | float | None


class Value(BaseModel):
    """Immutable data that is stored as JSON."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)
