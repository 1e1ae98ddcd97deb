"""The rows of a draft that the person has unticked, through all its parts."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from desktop.approvals.draft import Draft


class LeftOut(QObject):
    changed = Signal()

    def __init__(self, draft: Draft, *, choosing: bool) -> None:
        super().__init__()
        self._draft, self.choosing = draft, choosing
        self._unticked: set[int] = set()
        # With the rows that depend on them.
        self.places: set[int] = set()

    def keep(self, places: Iterable[int], kept: bool) -> None:
        self._unticked = self._unticked - set(places) if kept else self._unticked | set(places)
        self.places = self._draft.with_dependants(self._unticked)
        self.changed.emit()

    def follows(self, place: int) -> bool:
        """It is out because a row that it needs is."""
        return place in self.places and place not in self._unticked
