"""Keeps the sidebar's list of conversations in step with the store, and does what is asked of them."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from desktop.assistant import History
from desktop.store.conversations import ListedConversation
from desktop.ui.ask.page import AskPage
from desktop.ui.kit.tasks import Task, Tasks
from desktop.ui.shell.sidebar import Sidebar


class RecentSync(QObject):
    def __init__(self, history: History, ask: AskPage, sidebar: Sidebar, tasks: Tasks) -> None:
        super().__init__(ask)
        self._history, self._ask, self._sidebar, self._tasks = history, ask, sidebar, tasks
        self._looks = 0
        self._last_change: Task | None = None
        sidebar.search.textChanged.connect(self.refresh)

    def refresh(self) -> None:
        self._looks += 1
        look, words = self._looks, self._sidebar.search.text()

        def show(lines: list[ListedConversation]) -> None:
            if look == self._looks:
                self._sidebar.show_conversations(lines, self._shown)

        self._tasks.start(self, lambda _: self._history.listed(words), show, after=self._last_change)

    def open(self, key: str) -> None:
        if conversation := self._history.conversation(key):
            self._ask.open(conversation)

    def rename(self, key: str, title: str) -> None:
        self._change(lambda: self._history.rename(key, title))

    def pin(self, key: str, pinned: bool) -> None:
        self._change(lambda: self._history.pin(key, pinned))

    def delete(self, key: str) -> None:
        if key == self._shown:
            self._ask.current.stop()
            self._ask.begin(self._ask.current.conversation.about)
        self._change(lambda: self._history.delete(key))

    @property
    def _shown(self) -> str:
        return self._ask.current.conversation.id

    def _change(self, work: Callable[[], None]) -> None:
        self._last_change = self._tasks.start(self, lambda _: work(), after=self._last_change)
        self.refresh()
