"""One window for a workspace. A second start brings the first one forward."""

import hashlib
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QDeadlineTimer, QLockFile, QObject, QThread, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

# The first window may be starting too. One that never answers is on another computer.
_PATIENCE_MS = 2_000


class SingleInstance(QObject):
    called = Signal()

    def __init__(self, folder: Path) -> None:
        super().__init__()
        with suppress(OSError):  # Opening the workspace says what is wrong with its folder.
            folder.mkdir(parents=True, exist_ok=True)
        self._name = f"countersign-{hashlib.sha256(bytes(folder.resolve())).hexdigest()[:16]}"
        self._lock = QLockFile(str(folder / "window.lock"))
        # However old it is, a lock holds for as long as its process lives.
        self._lock.setStaleLockTime(0)
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._answer)

    def claim(self) -> bool:
        """False if another window has the workspace."""
        if not self._lock.tryLock(0):
            return self._lock.error() != QLockFile.LockError.LockFailedError
        QLocalServer.removeServer(self._name)
        self._server.listen(self._name)
        return True

    def call_the_first(self) -> bool:
        """Whether it answered. Nothing is sent: being called is the whole message."""
        deadline, socket = QDeadlineTimer(_PATIENCE_MS), QLocalSocket()
        while not deadline.hasExpired():
            socket.connectToServer(self._name)
            if socket.waitForConnected(deadline.remainingTime()):
                return True
            QThread.msleep(50)
        return False

    def release(self) -> None:
        self._server.close()
        self._lock.unlock()

    def _answer(self) -> None:
        while self._server.hasPendingConnections():
            self._server.nextPendingConnection().deleteLater()
        self.called.emit()
