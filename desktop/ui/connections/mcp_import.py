"""Imports the servers of an `mcpServers` list. Each command is shown, and none starts until the person says so."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QFileDialog, QPlainTextEdit, QWidget

from connectors import CountersignError, tr
from connectors.systems.mcp.importing import ImportedServer, text_in
from desktop.ui.kit.controls import Button, literal
from desktop.ui.kit.layout import Scroller, Surface, add, clear, column, row
from desktop.ui.kit.tasks import Task, Tasks, in_words
from desktop.ui.kit.text import Label, Notice, Prose
from desktop.ui.kit.tokens import GAP, MARGIN, WIDE, Tone
from desktop.workspace import Workspace


class ImportDialog(QDialog):
    def __init__(self, workspace: Workspace, tasks: Tasks, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._tools, self._tasks = workspace.tools, tasks
        self._entries: list[tuple[ImportedServer, QCheckBox, Notice]] = []
        self._adding: Task | None = None
        self.setWindowTitle(tr("Import MCP servers"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(680, 560)
        self._text = QPlainTextEdit()
        self._text.setAccessibleName(tr("The list of servers"))
        self._text.setPlaceholderText('{"mcpServers": {…}}')
        self._text.setTabChangesFocus(True)
        self._lead = Label(tr("Paste the list of servers from another program, or open its file."), "muted")
        self._list, self._problem = Scroller(gap=GAP, pad=(0, 0)), Notice()
        self._open = Button(tr("Open a file…"), self._choose_file)
        self._next = Button(tr("Show what will run"), lambda: self._review(self._text.toPlainText()), "primary")
        self._start = Button(tr("Add and start"), self._add, "primary")
        self._leave = Button(tr("Cancel"), self.reject)
        for button in (self._open, self._next, self._start, self._leave):
            button.setAutoDefault(False)
        foot = row(self._open, None, self._leave, self._next, self._start)
        parts = (Label(self.windowTitle(), "title"), self._lead, self._text, self._list, self._problem, foot)
        column(*parts, gap=WIDE, on=self).setContentsMargins(MARGIN, MARGIN, MARGIN, MARGIN)
        self._list.hide()
        self._start.hide()
        self.finished.connect(lambda: self._adding and self._adding.stop.stop())

    def _choose_file(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self, self.windowTitle(), "", "JSON (*.json)")
        if path:
            self._tasks.start(self, lambda _: text_in(Path(path)), self._review, self._failed)

    def _review(self, text: str) -> None:
        tools = self._tools
        self._tasks.start(self, lambda _: tools.found_in(text), self._show, self._failed)

    def _failed(self, error: Exception) -> None:
        self._problem.say(in_words(error))

    def _show(self, found: list[ImportedServer]) -> None:
        self._problem.say("")
        self._text.clear()  # It may hold keys.
        self._leave.setFocus()
        for done_with in (self._text, self._open, self._next):
            done_with.hide()
        self._lead.setText(
            tr("Nothing has been started. A command runs on this computer with your rights: add only those you trust.")
        )
        clear(self._list.body)
        self._entries = [(each, QCheckBox(literal(each.name)), Notice(each.problem)) for each in found]
        for each, box, outcome in self._entries:
            box.setAccessibleName(each.name)
            box.setChecked(not each.problem)
            box.setEnabled(not each.problem)
            box.toggled.connect(self._count)
            shown = [Prose(each.shown, "small")] if each.shown else []
            add(self._list.body, Surface(box, *shown, outcome, gap=GAP))
        add(self._list.body, None)
        self._list.show()
        self._start.show()
        self._count()

    def _count(self) -> None:
        self._start.setEnabled(any(box.isChecked() for _, box, _ in self._entries))

    def _add(self) -> None:
        chosen = [(each, outcome) for each, box, outcome in self._entries if box.isChecked()]
        tools = self._tools

        def work(task: Task) -> None:
            for place, (each, _) in enumerate(chosen):
                task.stop.check()
                task.report((place, tr("Waiting for “{name}” to start").format(name=each.name), "plain"))
                try:
                    task.report((place, tools.add(each, task.stop), "good"))
                except CountersignError as error:
                    task.report((place, str(error), "bad"))

        def tell(news: tuple[int, str, Tone]) -> None:
            chosen[news[0]][1].say(*news[1:])

        self._start.hide()
        self._lead.setText(tr("A new connection can only be read, and each of its tools counts as a change."))
        for _, box, _ in self._entries:
            box.setEnabled(False)
        self._adding = self._tasks.start(
            self, work, lambda _: self._leave.say(tr("Close")), self._failed, progress=tell
        )
