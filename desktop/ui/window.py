"""The main window: the sidebar, the pages, dropped files, and closing without loss."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QByteArray, QMimeData, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDropEvent,
    QKeySequence,
    QPaintEvent,
    QShortcut,
)
from PySide6.QtWidgets import QStackedWidget, QWidget

from connectors import CountersignError, tr
from desktop.assistant.journal import Journal
from desktop.assistant.models.base import ModelInfo
from desktop.assistant.turn import Conversation
from desktop.ui.ask.subjects import SAMPLE
from desktop.ui.kit.controls import close_button
from desktop.ui.kit.layout import Surface, column, discard, in_reading_order, reveal, row
from desktop.ui.kit.text import Label, Notice
from desktop.ui.pages import Pages
from desktop.ui.settings.ledger import Ledger
from desktop.ui.settings.models import ModelsPage, where_data_goes
from desktop.ui.settings.prices import Prices
from desktop.ui.sidebar import Sidebar
from desktop.ui.tasks import Tasks, in_words
from desktop.ui.theme import icon
from desktop.ui.tokens import GAP, MARGIN, WIDE
from desktop.workspace import Workspace

_LOOK_OUTSIDE_MS = 400
_GEOMETRY = "window/geometry"


class MainWindow(QWidget):
    # After the first paint, and before anything slow is loaded.
    painted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._page, self._has_painted, self._team_trouble = "ask", False, ""
        self.tasks = Tasks(self)
        self.tasks.trouble.connect(self.show_trouble)
        self.setWindowTitle("Countersign")
        self.setWindowIcon(icon("app"))
        self.setAcceptDrops(True)
        self.setMinimumSize(1080, 600)
        self.resize((self.screen().availableSize() * 0.94).boundedTo(QSize(1400, 880)).expandedTo(self.minimumSize()))
        self.restoreGeometry(QByteArray.fromHex(workspace.store.setting(_GEOMETRY, "").encode()))

        self.sidebar = Sidebar(lambda: workspace.people)
        self.sidebar.page_chosen.connect(self.show_page)
        self.sidebar.new_requested.connect(self._new_conversation)
        self.sidebar.conversation_chosen.connect(self._open_conversation)
        self.sidebar.person_chosen.connect(self.view_as)
        self.sidebar.show_model(tr("Model"), tr("Checking…"))
        self.trouble = Notice()
        self._banner = Surface(
            row(self.trouble, close_button(tr("Dismiss"), self._dismiss)), look="", pad=(MARGIN, GAP)
        )
        self._stack = QStackedWidget()
        self.models: ModelsPage | None = None
        self._model_in_use: ModelInfo | None = None
        main = column(self._banner, self._stack, gap=0)
        main.setStretch(1, 1)
        row(self.sidebar, main, gap=0, on=self)
        self._banner.hide()
        self._drop_hint = Label(tr("Drop to read this file"), "drop")
        self._drop_hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._drop_hint.setParent(self)
        self._drop_hint.hide()
        QShortcut(QKeySequence.StandardKey.New, self, self._new_conversation)

        self._outside = workspace.store.outside_changes()
        self._watch = QTimer(self, interval=_LOOK_OUTSIDE_MS)
        self._watch.timeout.connect(self._look_outside)
        self._build_pages()

    def wake(self) -> None:
        """Start the slow things: the data, the dictionary and the model."""
        self._watch.start()
        self._workspace.watch()
        self.tasks.begin()

    def show_page(self, name: str) -> None:
        self._page = name
        if not self.sidebar.isAncestorOf(self.focusWidget() or self):
            self._stack.setFocus()
        self.sidebar.show_page(name)
        if name == "models":
            models = self._models_page()
            self._stack.setCurrentWidget(models)
            models.refresh()
            self._update_sidebar()
            return
        self._stack.setCurrentWidget(self.pages)
        self.pages.show_page(name)
        if name == "ask":
            self.pages.ask.composer.box.setFocus()

    def view_as(self, person: str) -> None:
        self._drop_pages()
        self._workspace.view_as(person)
        self._build_pages()

    def show_trouble(self, message: str) -> None:
        self.trouble.say(message)
        self._banner.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._has_painted:
            self._has_painted = True
            QTimer.singleShot(0, self, self.painted.emit)

    def focusNextPrevChild(self, forward: bool) -> bool:
        if not (stops := list(in_reading_order(self))):
            return False
        here = self.focusWidget()
        if here in stops:
            target = stops[(stops.index(here) + (1 if forward else -1)) % len(stops)]
        else:
            target = next((stop for stop in stops if here and here.isAncestorOf(stop)), stops[0])
        target.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
        reveal(target)
        return True

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _paths(event.mimeData()):
            # Never a move, after which a file manager would delete the original.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self._drop_hint.setGeometry(self._stack.geometry().adjusted(WIDE, WIDE, -WIDE, -WIDE))
            self._drop_hint.raise_()
            self._drop_hint.show()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._drop_hint.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        self._drop_hint.hide()
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.show_page("ask")
        self.pages.ask.add_files(_paths(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        self._watch.stop()
        try:
            with suppress(CountersignError):  # A full disk must not keep the window open.
                self.pages.keep_typing()
                self._workspace.store.set_setting(_GEOMETRY, bytes(self.saveGeometry().data()).hex())
        finally:
            self.hide()
            self.tasks.close()

    def _drop_pages(self) -> None:
        self.pages.keep_typing()
        self.pages.ask.stop_all()
        discard(self.pages)

    def _moved(self, notice: str) -> None:
        self._drop_pages()
        self._build_pages()
        self._workspace.watch()
        if notice:
            self.show_trouble(notice)

    def _show_approvals(self) -> None:
        self.show_page("approvals")
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.activateWindow()

    def _build_pages(self) -> None:
        self.pages = Pages(self._workspace, self.tasks)
        self.pages.moved.connect(self._moved)
        self.pages.notifier.counted.connect(self.sidebar.show_waiting)
        self.pages.notifier.clicked.connect(self._show_approvals)
        self.sidebar.show_waiting(0)
        self.pages.changed.connect(self._update_sidebar)
        self.pages.ask_wanted.connect(lambda: self.show_page("ask"))
        self.pages.reports_wanted.connect(lambda: self.show_page("reports"))
        self._stack.addWidget(self.pages)
        self.sidebar.person.say(self._workspace.person.title.shown)
        self.show_page(self._page)
        self._find_model()

    def _models_page(self) -> ModelsPage:
        if self.models is None:
            workspace = self._workspace
            costs = workspace.assistant.costs
            ledger = Ledger(costs, lambda: Journal(workspace.store, workspace.person.id), self.tasks)
            prices = Prices(costs, workspace.today, self.tasks)
            self.models = ModelsPage(
                workspace.models, lambda: workspace.model_name, workspace.use_model, ledger, prices, self.tasks
            )
            self.models.changed.connect(self._model_changed)
            self.models.show_in_use(self._model_in_use)
            self._stack.addWidget(self.models)
        return self.models

    def _update_sidebar(self) -> None:
        shown = self.pages.ask.current.conversation
        self.sidebar.show_conversations(self._workspace.assistant.conversations(), shown.id)
        self.pages.notifier.look()
        alone, shows_people = self._workspace.team is None, self._page in ("approvals", "activity", "team")
        self.sidebar.view_as.setVisible(alone and (SAMPLE in shown.about or shows_people))
        self.sidebar.show_login(None if alone else self._workspace.person.name, not self._workspace.trouble)

    def _new_conversation(self) -> None:
        self.pages.begin(self.pages.ask.current.conversation.about)

    def _open_conversation(self, conversation: Conversation) -> None:
        self.pages.ask.open(conversation)
        self.show_page("ask")

    def _find_model(self) -> None:
        self._model_name = self._workspace.model_name

        def failed(error: Exception) -> None:
            self.sidebar.show_model(tr("The model is not available"), where_data_goes(None))
            self.show_trouble(in_words(error))
            self.pages.ask.warm()

        self.tasks.start(
            self, lambda _: model.info if (model := self._workspace.model()) else None, self._show_model, failed
        )

    def _show_model(self, info: ModelInfo | None) -> None:
        self._model_in_use = info
        self.sidebar.show_model(info.name if info else tr("No model"), where_data_goes(info))
        if self.models:
            self.models.show_in_use(info)
        self.pages.ask.warm()

    def _model_changed(self) -> None:
        if self.models:
            self.models.refresh()
        self._find_model()

    def _look_outside(self) -> None:
        """The command line works on the same workspace, and the team store's news lands in it."""
        if (count := self._workspace.store.outside_changes()) != self._outside:
            self._outside = count
            self._workspace.reload_policy()
            self._show_team_trouble()
            self.pages.refresh()
            self.pages.ask.refresh_files()
            if (name := self._workspace.model_name) != self._model_name:
                self._model_name = name
                self.tasks.start(self, lambda _: self._workspace.use_model(name), lambda _: self._model_changed())

    def _show_team_trouble(self) -> None:
        if (trouble := self._workspace.trouble) != self._team_trouble:
            if trouble:
                self.show_trouble(trouble)
            elif self.trouble.text() == self._team_trouble:
                self._dismiss()
            self._team_trouble = trouble

    def _dismiss(self) -> None:
        self._banner.hide()


def _paths(dragged: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dragged.urls() if url.isLocalFile()]
