"""One person's pages, wired once. Viewing the sample as someone else replaces them all."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from desktop.assistant.turn import Turn
from desktop.ui.activity.page import ActivityPage
from desktop.ui.ask.importing import read_in
from desktop.ui.ask.page import AskPage
from desktop.ui.ask.subjects import SAMPLE, About, covers
from desktop.ui.drafts.notifier import Notifier
from desktop.ui.drafts.page import ApprovalsPage
from desktop.ui.drafts.pane import DraftPane
from desktop.ui.memory import Memory
from desktop.ui.remembered.page import MemoryPage
from desktop.ui.reports.page import ReportsPage
from desktop.ui.settings.data import DataPage
from desktop.ui.tasks import Tasks
from desktop.ui.team.page import TeamPage
from desktop.workspace import Workspace

Page = AskPage | ApprovalsPage | ReportsPage | DataPage | MemoryPage | ActivityPage | TeamPage


class Pages(QStackedWidget):
    # Something was stored that the sidebar or another page shows.
    changed = Signal()
    ask_wanted = Signal()
    reports_wanted = Signal()
    # The desk joined or left a team, so these pages are someone else's now.
    moved = Signal(str)

    def __init__(self, workspace: Workspace, tasks: Tasks) -> None:
        super().__init__()
        me, desk, access = workspace.person.id, workspace.desk, workspace.access
        memory = Memory(workspace.store, me)
        self._workspace, self._tasks = workspace, tasks
        self.notifier = Notifier(desk, tasks, self)

        def make_pane(draft_id: str, look: str) -> DraftPane:
            pane = DraftPane(draft_id, me, desk, access, memory, tasks, look=look)
            pane.changed.connect(self.refresh)
            return pane

        self.ask = AskPage(
            workspace.assistant,
            desk,
            access,
            workspace.documents,
            add_file=partial(read_in, workspace.add_file, workspace.add_document),
            export=workspace.export,
            make_pane=make_pane,
            memory=memory,
            tasks=tasks,
        )
        self.approvals = ApprovalsPage(me, desk, make_pane, tasks)
        self.reports = ReportsPage(workspace.reports, make_pane, memory, tasks)
        self.data = DataPage(access, workspace.documents, workspace.files.remove, workspace.export, tasks)
        self.memory = MemoryPage(workspace.assistant, access, workspace.skills, tasks)
        self._pages: dict[str, Page] = {
            "ask": self.ask,
            "approvals": self.approvals,
            "reports": self.reports,
            "data": self.data,
            "memory": self.memory,
        }
        for page in self._pages.values():
            self.addWidget(page)
        self.ask.restore()
        self.ask.changed.connect(self.changed)
        self.ask.report_requested.connect(self._make_report)
        self.reports.changed.connect(self.changed)
        self.data.ask_requested.connect(self.begin)
        self.data.add_requested.connect(self._choose_files)
        self.data.removed.connect(self._file_removed)

    def show_page(self, name: str) -> None:
        page = self._pages.get(name) or self._made(name)
        if page is not self.currentWidget():
            # A draft is open in one place at a time, so that its unsaved edits are too.
            self.approvals.close_pane()
            self.reports.close_pane()
            if isinstance(self.ask.panel, DraftPane):
                self.ask.close_panel()
        self.setCurrentWidget(page)
        self.refresh()

    def begin(self, about: About) -> None:
        self.ask.begin(about)
        self.ask_wanted.emit()

    def refresh(self) -> None:
        for page in self._pages.values():
            if page is self.currentWidget():
                page.refresh()
        self.changed.emit()

    def keep_typing(self) -> None:
        self.ask.keep_typing()
        self.reports.keep_typing()
        if self.approvals.pane:
            self.approvals.pane.keep_typing()

    def _made(self, name: str) -> Page:
        """These are seldom opened, so the window does not wait for them."""
        if name == "activity":
            self._pages[name] = ActivityPage(self._workspace.activity, self._tasks)
        else:
            self._pages[name] = team = TeamPage(self._workspace, self._tasks)
            team.joining.moved.connect(self.moved)
        self.addWidget(self._pages[name])
        return self._pages[name]

    def _make_report(self, turn: Turn, role: str) -> None:
        self.reports.make(turn, role)
        self.reports_wanted.emit()

    def _choose_files(self) -> None:
        self.ask.choose_files()
        if self.ask.imports:
            self.ask_wanted.emit()

    def _file_removed(self, connection: str, name: str) -> None:
        if covers(self.ask.current.conversation.about, connection, name):
            self.ask.begin({SAMPLE: ()})
        self.ask.refresh_files()
        self.data.refresh()
