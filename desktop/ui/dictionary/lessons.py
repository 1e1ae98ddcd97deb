"""The requests that Countersign has learned from: seeing, forgetting and exporting them."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Signal
from PySide6.QtWidgets import QFileDialog

from connectors import tr
from desktop.assistant import Lesson, Lessons, formatting
from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import add, clear, column, row
from desktop.ui.kit.section import Section, entry
from desktop.ui.kit.tasks import Tasks
from desktop.ui.kit.tokens import GAP

_AT_ONCE = 10


class LearnedRequests(Section):
    forgotten = Signal()

    def __init__(self, lessons: Lessons, tasks: Tasks) -> None:
        purpose = tr("Requests that you accepted or corrected, and that ended well. A model sees them as examples.")
        super().__init__(tr("Learned requests"), purpose)
        self._lessons, self._tasks, self._most = lessons, tasks, _AT_ONCE
        self._list = column(gap=GAP + 2)
        self._export = Button(tr("Export as training examples…"), self._choose_file)
        add(self.head, self._export)
        add(self.body, self.outcome, self._list)

    def refresh(self) -> None:
        self._tasks.start(self, lambda _: self._lessons.all(), self._show, self.show_failure)

    def _show(self, lessons: list[Lesson]) -> None:
        clear(self._list)
        self._export.setEnabled(bool(lessons))
        for lesson in lessons[: self._most]:
            forget = Button(tr("Forget"), partial(self._forget, lesson.id))
            forget.setAccessibleDescription(lesson.request)
            add(self._list, entry(lesson.request, _history(lesson), forget))
        if not lessons:
            add(self._list, entry(tr("None yet. Correct a form and run it, and the request is kept here.")))
        elif len(lessons) > self._most:
            add(self._list, row(Button(tr("Show earlier requests"), self._show_more, "link"), None))

    def _show_more(self) -> None:
        self._most *= 3
        self.refresh()

    def _forget(self, lesson_id: str) -> None:
        def forgotten(_: object) -> None:
            self.refresh()
            self.forgotten.emit()

        self._tasks.start(self, lambda _: self._lessons.forget(lesson_id), forgotten, self.show_failure)

    def _choose_file(self) -> None:
        folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
        proposed = str(folder / (tr("Learned requests") + ".jsonl"))
        chosen, _ = QFileDialog.getSaveFileName(self, tr("Export"), proposed, tr("Training examples (*.jsonl)"))
        if chosen:
            saved = tr("Saved to {path}. Requests: {count:,}.")
            self._tasks.start(
                self,
                lambda _: self._lessons.export(Path(chosen)),
                lambda count: self.outcome.say(saved.format(path=chosen, count=count), "good"),
                self.show_failure,
            )


def _history(lesson: Lesson) -> str:
    parts = [tr("You corrected it") if lesson.corrected else tr("You accepted it"), formatting.moment(lesson.at)]
    if lesson.synonym:
        parts.append(tr("it taught the word “{word}”").format(word=lesson.synonym.word))
    return " · ".join(parts)
