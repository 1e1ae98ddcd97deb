"""Keeps each connection's description fresh while the window is open, so that asking need not wait for it."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from desktop.connections.health import Health
from desktop.connections.registry import Connections
from desktop.ui.kit.tasks import Task, Tasks

_LOOK_MS = 15 * 60 * 1000


class Upkeep(QObject):
    # A connection's state is no longer what it was.
    changed = Signal()

    def __init__(self, connections: Connections, tasks: Tasks, parent: QObject) -> None:
        super().__init__(parent)
        self._connections, self._tasks = connections, tasks
        timer = QTimer(self, interval=_LOOK_MS)
        timer.timeout.connect(self.look)
        timer.start()
        self.look()

    def look(self) -> None:
        """Each by itself, so that a slow one holds up no other."""
        for connection in self._connections.all():
            health = self._connections.health(connection)
            # A refused password is not tried again unasked, which could lock the account. Nor is a program started.
            if connection.has_datasets and health.state != "sign_in_needed":
                work = partial(self._freshen, connection.name)
                task = self._tasks.start(self, work, partial(self._compare, health), lambda _: None)
                self.destroyed.connect(lambda _=None, task=task: task.stop.stop())

    def _freshen(self, name: str, task: Task) -> Health:
        return self._connections.freshen(name, task.stop)

    def _compare(self, before: Health, after: Health) -> None:
        if after != before:
            self.changed.emit()
