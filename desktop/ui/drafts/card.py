"""A draft as one line of the conversation."""

from collections.abc import Callable

from connectors import tr
from desktop.approvals import wording
from desktop.approvals.draft import Draft
from desktop.ui.drafts.review import tone_of
from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import Surface, column, row
from desktop.ui.kit.text import Chip, Label
from desktop.ui.kit.tokens import WIDE


class DraftCard(Surface):
    def __init__(self, draft: Draft, open_draft: Callable[[], object]) -> None:
        unsigned = draft.state == "draft"
        action = tr("Review") if unsigned else tr("Receipt") if draft.receipt else tr("Open")
        line = row(
            Chip(wording.state_label(draft.state), tone_of(draft.state)),
            column(Label(wording.title(draft), "strong"), Label(wording.status(draft), "small"), gap=2),
            Button(action, open_draft, "primary" if unsigned else ""),
            gap=WIDE,
        )
        line.setStretch(1, 1)
        super().__init__(line)
