"""A part's mails, one at a time, as each will arrive."""

from contextlib import suppress

from PySide6.QtWidgets import QCheckBox, QWidget

from connectors import InvalidInput, RowChange, tr
from desktop.ui.drafts.attachments import Attachments
from desktop.ui.drafts.left_out import LeftOut
from desktop.ui.drafts.review import PartReview
from desktop.ui.kit.controls import Button, Disclosure
from desktop.ui.kit.layout import Surface, add, clear, column, row, rule
from desktop.ui.kit.text import Label, Notice, Prose
from desktop.ui.kit.tokens import GAP, TIGHT, WIDE


class MailView(QWidget):
    def __init__(self, review: PartReview, left_out: LeftOut) -> None:
        super().__init__()
        self._review, self._left_out, self._rows = review, left_out, review.part.change.rows
        self.at = 0
        self._page = Surface(gap=GAP, pad=(14, WIDE))
        self._count = Label("", "small", wrap=False)
        turning = (
            Button(tr("‹ Previous"), lambda: self._turn(-1), "link"),
            Button(tr("Next ›"), lambda: self._turn(1), "link"),
        )
        self.sent = QCheckBox(tr("Send this one"))
        self.sent.clicked.connect(lambda kept: left_out.keep([review.places[self.at]], kept))
        box = column(gap=GAP, on=self)
        if len(self._rows) > 1 and (template := review.part.template):
            text = Surface(Prose(template.subject), rule(), Prose(template.body), look="well", gap=TIGHT, pad=(14, 10))
            add(box, row(Disclosure(tr("The template"), text), None), text)
        pager = QWidget(self)
        row(self._count, *turning, None, self.sent, gap=WIDE, on=pager)
        pager.setVisible(len(self._rows) > 1)
        self.sent.setVisible(left_out.choosing)
        add(box, pager, self._page)
        left_out.changed.connect(self._show_kept)
        self._turn(0)

    def _turn(self, pages: int) -> None:
        self.at = (self.at + pages) % len(self._rows)
        review, mail, body = self._review, self._rows[self.at], self._page.body
        self._count.setText(tr("Mail {number:,} of {count:,}").format(number=self.at + 1, count=len(self._rows)))
        clear(body)
        heads = [(review.label(n), review.shown(n, value)) for n, value in mail.after.items() if n != "body"]
        for name, text in [(tr("Through"), review.part.source), *heads]:
            label = Label(name, "muted")
            label.setFixedWidth(64)
            add(body, row(label, Prose(text)))
        add(body, rule(), Prose(str(mail.after.get("body") or "")))
        if mail.attachments:
            add(body, rule(), Attachments(mail.attachments))
        if len(self._rows) > 1:
            apart = (
                ""
                if self._follows_template(mail)
                else tr("This one was edited by itself, and differs from the template.")
            )
            add(body, Notice(" ".join(filter(None, [apart, review.remark(self.at)])), "plain"))
        self._show_kept()

    def _show_kept(self) -> None:
        place = self._review.places[self.at]
        self.sent.setChecked(place not in self._left_out.places)
        self.sent.setEnabled(not self._left_out.follows(place))

    def _follows_template(self, mail: RowChange) -> bool:
        template = self._review.part.template
        if template is None:
            return True
        with suppress(KeyError, InvalidInput):
            return template.filled(template.fills[str(mail.after["to"])]).items() <= mail.after.items()
        return False
