"""One part of a draft: its rows or mails, where they came from, and what was held back."""

from PySide6.QtWidgets import QCheckBox, QWidget

from connectors import tr
from desktop.approvals import wording
from desktop.ui.drafts.editor import DraftEditor, Values
from desktop.ui.drafts.left_out import LeftOut
from desktop.ui.drafts.links import RecordLinks
from desktop.ui.drafts.mail import MailView
from desktop.ui.drafts.record import RecordView
from desktop.ui.drafts.review import PartReview
from desktop.ui.drafts.table import ChangeTable
from desktop.ui.kit.layout import add, column, row, rule
from desktop.ui.kit.text import Label, Notice
from desktop.ui.kit.tokens import GAP

_HELD_BACK_LISTED = 20


class PartView(QWidget):
    def __init__(self, review: PartReview, left_out: LeftOut, editing: Values | None, *, heading: str) -> None:
        """It has a `heading` where the draft has other parts."""
        super().__init__()
        self._review, self._left_out = review, left_out
        part, box = review.part, column(gap=GAP, on=self)
        rows = part.change.rows
        self.kept = QCheckBox(self)
        self.kept.setVisible(bool(heading and left_out.choosing and rows))
        self.kept.setAccessibleName(tr("Keep this part: {title}").format(title=heading))
        self.kept.clicked.connect(lambda kept: left_out.keep(review.places, kept))
        if heading:
            title = row(self.kept, Label(heading, "strong"))
            title.setStretch(title.count() - 1, 1)
            add(box, rule(), title)
        self.editor = DraftEditor(review, editing) if editing is not None and rows else None
        self.table = ChangeTable(review, left_out) if len(rows) > 1 and not part.is_message else None
        self.mails = (
            MailView(review, left_out) if rows and part.is_message and not (self.editor and len(rows) == 1) else None
        )
        record = RecordView(review) if len(rows) == 1 and not (part.is_message or self.editor) else None
        add(box, *filter(None, [self.editor, self.table, self.mails, record]))
        if self.table:
            add(box, *(Label(f"“{each}”", "small") for each in dict.fromkeys(part.quotes.values())))
        if heading and len(rows) == 1 and (remark := review.remark(0)):
            add(box, Label(remark, "small"))
        held = [wording.held_back(each) for each in part.held_back[:_HELD_BACK_LISTED]]
        if (rest := len(part.held_back) - len(held)) > 0:
            held.append(tr("Others held back: {count:,}.").format(count=rest))
        add(box, Notice("\n".join(held)), RecordLinks(review))
        left_out.changed.connect(self._show_kept)
        self._show_kept()

    def _show_kept(self) -> None:
        places = self._review.places
        self.kept.setChecked(not self._left_out.places.issuperset(places))
        self.kept.setEnabled(not all(map(self._left_out.follows, places)))
