"""The Ask page as it is before the workspace has loaded: it takes a request, and keeps it until it can be asked."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QWidget

from connectors import StopSignal, tr
from desktop import installation
from desktop.store.startup_cache import StartupCache
from desktop.ui.ask.composer import Composer
from desktop.ui.kit.layout import Surface, add, centred, column, row
from desktop.ui.kit.states import Placeholder
from desktop.ui.kit.text import Elided
from desktop.ui.kit.tokens import GAP, MARGIN, PAD, WIDE

if TYPE_CHECKING:
    from desktop.workspace import Workspace

# An import cannot be interrupted. Taken in these steps, a window that is closed meanwhile waits for one at most.
_STEPS = (
    "pydantic_core",
    "pydantic.main",
    "connectors.connector",
    "desktop.approvals.approvals",
    "desktop.assistant",
    "desktop.workspace",
)


def load(open_workspace: Callable[[], "Workspace"], stop: StopSignal) -> "Workspace":
    """For a worker thread."""
    try:
        for module in _STEPS:
            stop.check()
            import_module(module)
    except ImportError as error:
        raise installation.incomplete(error.name or module) from error
    stop.check()
    return open_workspace()


def send(request: str, composer: Composer) -> None:
    """As if it were typed now, leaving what stands in the box."""
    standing, selection = composer.box.toPlainText(), _selection(composer)
    composer.box.put(request)
    composer.box.entered.emit()
    composer.box.put(standing)
    _select(composer, *selection)


def _selection(composer: Composer) -> tuple[int, int]:
    cursor = composer.box.textCursor()
    return cursor.anchor(), cursor.position()


def _select(composer: Composer, anchor: int, position: int) -> None:
    cursor = composer.box.textCursor()
    cursor.setPosition(anchor)
    cursor.setPosition(position, cursor.MoveMode.KeepAnchor)
    composer.box.setTextCursor(cursor)


class Opening(QWidget):
    # An input method has finished what it was composing.
    composed = Signal()
    sent = Signal(str)

    def __init__(self, cached: StartupCache) -> None:
        super().__init__()
        self.composing = False
        self._sent: list[str] = []
        self._restored = cached.typed
        self.state = Placeholder()
        self.composer = Composer(list)
        self.composer.subject.say(cached.captions.get("subject", "…"))
        self.composer.box.put(cached.typed)
        self.composer.box.entered.connect(self._send)
        self.composer.box.installEventFilter(self)
        held = QWidget()
        self._bubbles = column(on=held)
        above, under = centred(held), centred(self.composer)
        above.setContentsMargins(MARGIN, PAD, MARGIN, 0)
        under.setContentsMargins(MARGIN, GAP, MARGIN, PAD)
        column(above, self.state, under, gap=0, on=self).setStretch(1, 1)
        self.wait()

    @property
    def has_news(self) -> bool:
        return bool(self._sent) or self.composer.box.toPlainText() != self._restored

    def wait(self) -> None:
        self.state.loading(tr("Getting your data ready. You can type already."))

    def _typed(self, stored: str) -> str:
        """What stands in the box, after anything from the last time that could not be shown in it."""
        unseen = "" if stored == self._restored else stored
        return "\n".join(filter(None, (unseen, self.composer.box.toPlainText())))

    def keep(self, workspace: "Workspace") -> None:
        """The window is closing. What was sent and never asked goes back into the box for the next start."""
        from desktop.ui.kit.saved_state import SavedState

        memory = SavedState(workspace.store, workspace.person.id)
        memory.keep("typed", "\n".join(filter(None, (*self._sent, self._typed(memory.recall("typed", ""))))))

    def hand_over(self, to: Composer) -> None:
        text = self._typed(to.box.toPlainText())
        to.box.put(text)
        if text == self.composer.box.toPlainText():
            _select(to, *_selection(self.composer))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QInputMethodEvent) or event.type() == QEvent.Type.FocusOut:
            was, self.composing = self.composing, isinstance(event, QInputMethodEvent) and bool(event.preeditString())
            if was and not self.composing:
                self.composed.emit()
        return False

    def _send(self) -> None:
        if request := self.composer.box.toPlainText().strip():
            self.composer.box.clear()
            self._sent.append(request)
            self.sent.emit(request)
            bubble = Surface(Elided(request), look="bubble", pad=(WIDE + 2, GAP + 2))
            add(self._bubbles, row(None, bubble))
