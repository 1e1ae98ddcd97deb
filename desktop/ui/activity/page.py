"""The Activity page: search the log, verify it, export it and erase content."""

from collections.abc import Callable
from datetime import date, datetime
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QModelIndex, QStandardPaths, QTimer
from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from connectors import InvalidInput, Stopped, tr
from connectors.base.i18n import sentences
from desktop.approvals.activity import Activity, LogSearch, in_words, system_of
from desktop.assistant import formatting
from desktop.store.log import Verdict
from desktop.ui.activity.entries import Entries
from desktop.ui.kit import tasks as background
from desktop.ui.kit.controls import Button, Confirmation, line_edit
from desktop.ui.kit.inputs import ValueInput
from desktop.ui.kit.layout import Surface, add, column, row
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.section import labelled
from desktop.ui.kit.states import Placeholder
from desktop.ui.kit.tasks import Task, Tasks
from desktop.ui.kit.text import Label, Notice
from desktop.ui.kit.tokens import GAP, MARGIN, PAD, WIDE

MOST_SHOWN = 1_000


class ActivityPage(QWidget):
    def __init__(self, activity: Activity, tasks: Tasks) -> None:
        super().__init__()
        self._activity, self._tasks = activity, tasks
        self._reading: Task | None = None
        self._subjects: list[str] = []
        # The request or the draft that is being followed.
        self._followed = ""
        typing = QTimer(self, singleShot=True, interval=250)
        typing.timeout.connect(self.refresh)
        self._texts = {
            "person": line_edit(tr("Person"), tr("Anyone")),
            "system": line_edit(tr("System"), tr("Any")),
            "record": line_edit(tr("Record or words"), tr("Any")),
        }
        self._days = {
            "first": ValueInput(tr("First day"), None, "date", placeholder=tr("Any day")),
            "last": ValueInput(tr("Last day"), None, "date", placeholder=tr("Any day")),
        }
        self._where = Picker(tr("Whose"), {"team": tr("The team's"), "desk": tr("This computer's")}, ["team"])
        self._where.edited.connect(self.refresh)
        filters = row(*([labelled(tr("Whose"), self._where)] if activity.has_team else []))
        if not activity.has_team:
            self._where.setParent(self)
            self._where.hide()
        for edit in self._texts.values():
            edit.textEdited.connect(self._stop_following)
            edit.textEdited.connect(lambda: typing.start())
            edit.returnPressed.connect(self.refresh)
            filters.addLayout(labelled(edit.accessibleName(), edit), 1)
        for day in self._days.values():
            day.edited.connect(typing.start)
            filters.addLayout(labelled(day.control.accessibleName(), day), 1)
        self._erasing = Confirmation(
            tr("Erase for good what was said and drafted in the requests and finished drafts that this search finds?"),
            tr("Erase the content"),
            self._erase,
        )
        self.outcome, self._count = Notice(), Label("", "small")
        self._following = Label(tr("Every step of the request or draft that you opened"), "strong")
        self.table, self._state = Entries(), Placeholder()
        self.table.activated.connect(self._follow)
        self.table.clicked.connect(self._follow)
        self._clear_button = Button(tr("Show everything"), self._clear, "link")
        told = Label(tr("Every request, signature and receipt, kept so that any tampering shows."), "muted")
        head = row(column(Label(tr("Activity"), "title"), told, gap=2))
        head.setStretch(0, 1)
        self._erase_button = Button(tr("Erase…"), self._ask_to_erase)
        add(
            head,
            self._erase_button,
            Button(tr("Export…"), self._export),
            Button(tr("Check for tampering"), self._verify),
        )
        foot = row(self._count, self._clear_button)
        foot.setStretch(0, 1)
        page = column(head, filters, self._erasing, self.outcome, gap=WIDE, on=self)
        card = Surface(self._following, self.table, self._state, foot, gap=GAP, pad=(WIDE, GAP))
        card.body.setStretch(1, 1)
        card.body.setStretch(2, 1)
        page.addWidget(card, 1)
        self._following.setIndent(GAP)
        self._following.hide()
        self.table.hide()
        self._state.loading(tr("Reading what has happened…"))
        page.setContentsMargins(MARGIN, PAD, MARGIN, PAD)

    def refresh(self) -> None:
        self._erase_button.setVisible(self._activity.is_admin)
        if self._reading:
            self._reading.stop.stop()
        search = self._search()
        self._clear_button.setVisible(search != LogSearch())
        if search is None:
            return
        activity, team = self._activity, self._of_team

        def read(task: Task) -> tuple[Task, list[tuple[str, list[str]]]]:
            return task, [
                (
                    e.subject,
                    [
                        formatting.moment(datetime.fromisoformat(e.at)),
                        activity.name_of(e.person),
                        in_words(e),
                        system_of(e),
                    ],
                )
                for e in islice(activity.entries(search, team=team, stop=task.stop), MOST_SHOWN)
            ]

        self._reading = self._tasks.start(self, read, lambda found: self._show(*found), self._not_read)

    @property
    def _of_team(self) -> bool:
        return self._activity.has_team and self._where.chosen == ["team"]

    def _search(self) -> LogSearch | None:
        try:
            days = {name: date.fromisoformat(str(day)) for name, each in self._days.items() if (day := each.value())}
        except InvalidInput as error:
            self._count.setText(str(error))
            return None
        texts = {name: edit.text().strip() for name, edit in self._texts.items()}
        return LogSearch.model_validate(texts | days | ({"record": self._followed} if self._followed else {}))

    def _show(self, task: Task, lines: list[tuple[str, list[str]]]) -> None:
        if task is not self._reading:
            return
        self._subjects = [subject for subject, _ in lines]
        self.table.fill([cells for _, cells in lines])
        self.table.setVisible(bool(lines))
        if lines:
            self._state.hide()
        elif self._search() == LogSearch():
            self._state.empty(tr("Nothing has happened yet"), tr("Ask a question, and it is recorded here."))
        else:
            self._state.empty(tr("Nothing matches"), tr("Try fewer words, or other dates."))
        count = tr("The newest {count:,} entries.") if len(lines) == MOST_SHOWN else tr("Entries: {count:,}.")
        hint = "" if self._followed else tr("Open one to follow it from request to receipt.")
        self._count.setText(sentences(count.format(count=len(lines)), hint) if lines else "")

    def _not_read(self, error: Exception) -> None:
        if not isinstance(error, Stopped):
            self.table.hide()
            self._state.failed(error, self.refresh)

    def _follow(self, index: QModelIndex) -> None:
        self._erasing.hide()  # It was asked about another search.
        for edit in self._texts.values():
            edit.clear()
        self._followed = self._subjects[index.row()]
        self._following.show()
        self.refresh()

    def _stop_following(self) -> None:
        self._erasing.hide()
        self._followed = ""
        self._following.hide()

    def _clear(self) -> None:
        for edit in self.findChildren(QLineEdit):
            edit.clear()
        self._stop_following()
        self.table.setFocus()
        self.refresh()

    def _verify(self) -> None:
        team = self._of_team and self._activity.is_admin
        whole = tr("No entry was changed, removed or reordered. Entries checked: {count:,}.")
        if self._activity.has_team and not team:
            whole = sentences(whole, tr("These are this computer's. An admin can check the team's."))

        def show(verdict: Verdict) -> None:
            said = verdict.fault or whole.format(count=verdict.entries)
            self.outcome.say(said, "bad" if verdict.fault else "good")

        self.outcome.say(tr("Working on it…"), "plain")
        self._tasks.start(self, lambda _: self._activity.verify(team=team), show, self._failed)

    def _export(self) -> None:
        folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
        kind = tr("File for an auditor (*.jsonl)")
        chosen, _ = QFileDialog.getSaveFileName(self, tr("Export"), str(folder / "log.jsonl"), kind)
        if chosen:
            saved = tr("Saved to {path}. Rows: {count:,}.")
            self._on_found(
                lambda search, team: saved.format(
                    path=chosen, count=self._activity.export(search, Path(chosen), team=team)
                )
            )

    def _ask_to_erase(self) -> None:
        self.outcome.say(tr("First search for what is to be erased.") if self._search() == LogSearch() else "", "warn")
        self._erasing.setVisible(self._search() not in (None, LogSearch()))

    def _erase(self) -> None:
        if self._search() != LogSearch():
            self._on_found(lambda search, team: self._activity.erase(search, team=team).in_words)

    def _on_found(self, work: Callable[[LogSearch, bool], str]) -> None:
        if (search := self._search()) is not None:
            team = self._of_team
            self.outcome.say(tr("Working on it…"), "plain")
            self._tasks.start(self, lambda _: work(search, team), self._done, self._failed)

    def _done(self, said: str) -> None:
        self.outcome.say(said, "good")
        self.refresh()

    def _failed(self, error: Exception) -> None:
        self.outcome.say(background.in_words(error))
