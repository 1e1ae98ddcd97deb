"""Saving an answer's question: its name, and whether its period moves with today."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence

from connectors import tr
from desktop.assistant import LONGEST_QUESTION_NAME, SavedQuestions, Saving
from desktop.ui.kit.controls import Button, is_enter, line_edit
from desktop.ui.kit.layout import Surface, add, row
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.section import labelled
from desktop.ui.kit.tasks import Tasks, in_words
from desktop.ui.kit.text import Notice
from desktop.ui.kit.tokens import GAP, WIDE


class SaveQuestion(Surface):
    # With its name.
    saved = Signal(str)
    cancelled = Signal()

    def __init__(self, saving: Saving, library: SavedQuestions, tasks: Tasks) -> None:
        super().__init__(gap=GAP)
        self._question, self._library, self._tasks = saving.question, library, tasks
        self._name = line_edit(tr("Name of the question"))
        self._name.setMaxLength(LONGEST_QUESTION_NAME)
        self._name.setText(saving.question.name)
        self._name.selectAll()
        timings = saving.timings or {"": saving.question.timing}
        self._timing = Picker(tr("Its period"), timings, [saving.question.moving])
        self._timing.setEnabled(bool(saving.timings))
        self._problem = Notice()
        fields = row(*(labelled(each.accessibleName(), each) for each in (self._name, self._timing)), gap=WIDE)
        for place in range(fields.count()):
            fields.setStretch(place, 1)
        buttons = row(None, Button(tr("Cancel"), self.cancelled.emit), Button(tr("Save"), self._save, "primary"))
        add(self.body, fields, self._problem, buttons)

    def begin(self) -> None:
        self._name.setFocus(Qt.FocusReason.TabFocusReason)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self._save()
        elif event.matches(QKeySequence.StandardKey.Cancel):
            self.cancelled.emit()
        else:
            super().keyPressEvent(event)

    def _save(self) -> None:
        question = self._question.but(name=self._name.text(), moving=self._timing.chosen[0])
        self._tasks.start(
            self,
            lambda _: self._library.keep(question),
            lambda _: self.saved.emit(question.name),
            lambda error: self._problem.say(in_words(error)),
        )
