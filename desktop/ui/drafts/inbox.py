"""The list of drafts on the Approvals page, painted as cards under headings."""

from collections.abc import Callable, Collection
from typing import Any

from PySide6.QtCore import QAbstractListModel, QObject, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from connectors import tr
from desktop.approvals import wording
from desktop.approvals.draft import Draft
from desktop.assistant import formatting
from desktop.ui.drafts.review import tone_of
from desktop.ui.kit.table import ROOT, Index, Role
from desktop.ui.kit.text import paint_pill, sized, tip
from desktop.ui.kit.tokens import BODY, CARD_RADIUS, GAP, HEADING, SMALL, TINY, Tone, colours


class Inbox(QAbstractListModel):
    """An entry is a heading or a draft."""

    def __init__(self, is_mine: Callable[[Draft], bool], name_of: Callable[[str], str], parent: QObject) -> None:
        super().__init__(parent)
        self._is_mine, self._name_of = is_mine, name_of
        self._waiting: Collection[str] = ()
        self.entries: list[str | Draft] = []

    def fill(self, drafts: list[Draft], waiting_for_me: Collection[str]) -> None:
        self._waiting = waiting_for_me
        groups: dict[str, list[Draft]] = {
            tr("Waiting for you"): [],
            tr("Your drafts"): [],
            tr("Sent by you"): [],
            tr("With others"): [],
            tr("Decided"): [],
        }
        waiting, unsigned, sent, others, decided = groups.values()
        for draft in drafts:
            if draft.id in waiting_for_me:
                waiting.append(draft)
            elif not draft.is_open:
                decided.append(draft)
            elif self._is_mine(draft):
                (unsigned if draft.state == "draft" else sent).append(draft)
            else:
                others.append(draft)
        self.beginResetModel()
        self.entries = []
        for heading, group in groups.items():
            self.entries += [heading, *group] if group else []
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def flags(self, index: Index) -> Qt.ItemFlag:
        heading = index.isValid() and isinstance(self.entries[index.row()], str)
        return Qt.ItemFlag.NoItemFlags if heading else super().flags(index)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        entry = self.entries[index.row()]
        if role == Role.ToolTipRole and isinstance(entry, Draft):
            return tip(wording.title(entry))
        if role not in (Role.DisplayRole, Role.AccessibleTextRole):
            return None
        if isinstance(entry, str):
            return entry
        return f"{wording.title(entry)}. {wording.state_label(entry.state)}. {self.byline(entry)}"

    def byline(self, draft: Draft) -> str:
        when = formatting.moment(draft.receipt.at if draft.receipt else draft.created_at)
        return f"{self._name_of(draft.requester)} · {when}"

    def tag(self, draft: Draft) -> tuple[str, Tone]:
        """Under "Waiting for you" the state goes without saying, so the system is named."""
        if draft.id in self._waiting:
            return draft.source[:16], "warn" if any(part.is_message for part in draft.parts) else "plain"
        return wording.state_label(draft.state), tone_of(draft.state)


class InboxCards(QStyledItemDelegate):
    def __init__(self, inbox: Inbox) -> None:
        super().__init__(inbox)
        self._inbox = inbox

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        heading = isinstance(self._inbox.entries[index.row()], str)
        return QSize(1, (48 if index.row() else 36) if heading else 72)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, palette = self._inbox.entries[index.row()], colours()
        card = QRectF(option.rect).adjusted(1.5, 1.5, -1.5, -GAP + 1.5)

        def write(place: QRectF, text: str, ink: str, size: int, weight: QFont.Weight) -> None:
            painter.setFont(sized(option.font, size, weight))
            painter.setPen(QColor(ink))
            shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(place.width()))
            painter.drawText(place, Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextSingleLine, shown)

        painter.save()
        if isinstance(entry, str):
            write(card.adjusted(0, 0, 0, -3), entry, palette.text, HEADING, QFont.Weight.DemiBold)
        else:
            chosen = bool(option.state & QStyle.StateFlag.State_Selected)
            focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(palette.accent if chosen else palette.line), 1 + chosen + focused))
            painter.setBrush(QColor(palette.card))
            painter.drawRoundedRect(card, CARD_RADIUS, CARD_RADIUS)
            painter.setFont(sized(option.font, TINY))
            state, tone = self._inbox.tag(entry)
            width = painter.fontMetrics().horizontalAdvance(state) + 12
            pill = QRectF(card.right() - 14 - width, card.top() + 34, width, 19)
            paint_pill(painter, pill, state, *palette.of(tone))
            line = QRectF(card.left() + 14, card.top() + 11, card.width() - 28, 20)
            write(line, wording.title(entry), palette.text, BODY, QFont.Weight.Medium)
            under = line.adjusted(0, 21, -width - GAP, 21)
            write(under, self._inbox.byline(entry), palette.muted, SMALL, QFont.Weight.Normal)
        painter.restore()
