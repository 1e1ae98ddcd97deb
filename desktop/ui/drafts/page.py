"""The Approvals page: what waits for this person, what they have sent, and what was decided."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QListView, QWidget

from connectors import CountersignError, tr
from desktop.approvals.desk import Desk
from desktop.approvals.draft import Draft
from desktop.ui.drafts.inbox import Inbox, InboxCards
from desktop.ui.drafts.pane import DraftPane
from desktop.ui.kit.layout import Surface, column, discard, row
from desktop.ui.kit.text import Label
from desktop.ui.tokens import MARGIN, PAD


class ApprovalsPage(QWidget):
    def __init__(self, me: str, desk: Desk, make_pane: Callable[[str, str], DraftPane]) -> None:
        super().__init__()
        self._desk, self._make_pane = desk, make_pane
        self.pane: DraftPane | None = None
        self._inbox = Inbox(me, self)
        self.list = QListView()
        self.list.setAccessibleName(tr("Drafts"))
        self.list.setFixedWidth(346)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.setModel(self._inbox)
        self.list.setItemDelegate(InboxCards(self._inbox))
        self.list.selectionModel().currentChanged.connect(self._open)
        explained = tr(
            "A change or a mail that you ask for waits here as a draft. So does one that needs your signature."
        )
        lines = Label(tr("Nothing is waiting for you"), "title"), Label(explained, "muted")
        for line in lines:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._empty = Surface(column(None, *lines, None), look="")
        self._columns = row(self.list, self._empty, gap=MARGIN - 6, on=self)
        self._columns.setContentsMargins(MARGIN, PAD, MARGIN, PAD)

    def refresh(self) -> None:
        drafts = {draft.id: draft for draft in (*self._desk.waiting_for_me(), *self._desk.drafts())}
        if self.pane:
            # One that was just sent back is no longer this person's, but stays in sight until they move on.
            with suppress(CountersignError):
                drafts.setdefault(self.pane.draft_id, self._desk.get(self.pane.draft_id))
        scrolled = self.list.verticalScrollBar().value()
        self._inbox.fill(list(drafts.values()))
        places = {entry.id: at for at, entry in enumerate(self._inbox.entries) if isinstance(entry, Draft)}
        if self.pane and self.pane.draft_id not in places:
            self.close_pane()
        elif self.pane:
            self.pane.refresh()
        self._empty.setVisible(not places)
        self.list.setVisible(bool(places))
        if places:
            self.list.verticalScrollBar().setValue(scrolled)
            self.list.setCurrentIndex(self._inbox.index(places[self.pane.draft_id] if self.pane else 1))

    def close_pane(self) -> None:
        if self.pane:
            self.pane.keep_typing()
            discard(self.pane)
        self.pane = None

    def _open(self, index: QModelIndex) -> None:
        entry = self._inbox.entries[index.row()] if index.isValid() else None
        if isinstance(entry, Draft) and not (self.pane and self.pane.draft_id == entry.id):
            self.close_pane()
            self.pane = self._make_pane(entry.id, "card")
            self._columns.addWidget(self.pane, 1)
