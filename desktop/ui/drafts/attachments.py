"""The files on a drafted mail, which whoever signs it can look at."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from connectors import InvalidInput, tr
from connectors.contract.change import Attachment
from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import add, column, row
from desktop.ui.kit.text import Label, Notice
from desktop.ui.kit.tokens import TIGHT


class Attachments(QWidget):
    def __init__(self, attachments: Sequence[Attachment]) -> None:
        super().__init__()
        self._outcome = Notice()
        body = column(Label(tr("Attached. The signature covers their content."), "small"), gap=TIGHT, on=self)
        for attachment in attachments:
            size = Label(tr("{count:,} KB").format(count=len(attachment.content) // 1024 + 1), "small", wrap=False)
            line = row(
                Label(attachment.name), size, Button(tr("Save a copy…"), partial(self._save, attachment), "link")
            )
            line.setStretch(0, 1)
            add(body, line)
        add(body, self._outcome)

    def _save(self, attachment: Attachment) -> None:
        from desktop.reports import saving

        if folder := QFileDialog.getExistingDirectory(self, tr("Save a copy in")):
            # The name is someone else's, and must not lead out of the folder.
            name = Path(attachment.name.replace("\\", "/")).name
            try:
                (path,) = saving.write({name: attachment.content}, Path(folder))
                self._outcome.say(tr("Saved in {folder}: {names}").format(folder=folder, names=path.name), "good")
            except InvalidInput as error:
                self._outcome.say(str(error))
