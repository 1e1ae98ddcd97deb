"""Why a change is asked for: the person's words and reason, and what was read on the way."""

from PySide6.QtWidgets import QWidget

from connectors import tr
from desktop.approvals.draft import Draft
from desktop.ui.kit.controls import Disclosure
from desktop.ui.kit.layout import Surface, add, column, row
from desktop.ui.kit.text import Label, Prose
from desktop.ui.kit.tokens import GAP, TIGHT


class Grounds(Surface):
    def __init__(self, draft: Draft, requester: str | None) -> None:
        """`requester` is their name, or None if it is the reader."""
        super().__init__(look="well", gap=GAP, pad=(14, 10))
        asked = tr("The request of {name}, {title}").format(name=requester, title=draft.requester_title.shown)
        if draft.request:
            add(self.body, _quoted(asked if requester else tr("The request"), f"“{draft.request}”"))
        if draft.reason:
            add(self.body, _quoted(tr("The reason"), f"“{draft.reason}”"))
        if draft.note and draft.state != "rejected" and len(draft.signatures) > 1:
            add(self.body, _quoted(tr("The signer's note"), f"“{draft.note}”"))
        if draft.evidence:
            found = QWidget()
            column(*(_quoted(each.source, each.finding) for each in draft.evidence), on=found)
            opener = Disclosure(tr("What it rests on ({count:,})").format(count=len(draft.evidence)), found)
            add(self.body, row(opener, None), found)
        if draft.passed_over:
            add(
                self.body,
                _quoted(tr("These sentences led to nothing"), "\n".join(f"“{each}”" for each in draft.passed_over)),
            )
        if not self.body.count():
            self.hide()


def _quoted(heading: str, text: str) -> QWidget:
    return Surface(Label(heading, "small"), Prose(text), look="", gap=TIGHT // 2, pad=(0, 0))
