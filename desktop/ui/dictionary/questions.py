"""The person's saved questions, to rename and remove."""

from functools import partial

from connectors import tr
from desktop.assistant import SavedQuestion, SavedQuestions, Saving
from desktop.ui.ask.saving import SaveQuestion
from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import add, clear, column
from desktop.ui.kit.section import Section, entry
from desktop.ui.kit.tasks import Tasks
from desktop.ui.kit.tokens import GAP


class Questions(Section):
    def __init__(self, library: SavedQuestions, tasks: Tasks) -> None:
        super().__init__(tr("Saved questions"), tr("Run them from the menu under the box where you type."))
        self._library, self._tasks = library, tasks
        self._list = column(gap=GAP + 2)
        self._renaming: SavedQuestion | None = None
        add(self.body, self._list, self.outcome)

    def refresh(self) -> None:
        if self._renaming is None:
            self._show(None)

    def _show(self, renaming: SavedQuestion | None) -> None:
        self._renaming = renaming
        clear(self._list)
        for question in self._library.all():
            if question == renaming:
                editor = SaveQuestion(Saving(question, {}), self._library, self._tasks)
                editor.saved.connect(lambda _: self._show(None))
                editor.cancelled.connect(lambda: self._show(None))
                add(self._list, editor)
                editor.begin()
                continue
            buttons = (
                Button(tr("Rename"), partial(self._show, question)),
                Button(tr("Remove"), partial(self._remove, question)),
            )
            for button in buttons:
                button.setAccessibleDescription(question.name)
            add(self._list, entry(question.name, question.timing, *buttons))
        if not self._list.count():
            add(self._list, entry(tr("None yet. Choose “Save question” under an answer.")))

    def _remove(self, question: SavedQuestion) -> None:
        self._tasks.start(
            self, lambda _: self._library.remove(question.id), lambda _: self._show(None), self.show_failure
        )
