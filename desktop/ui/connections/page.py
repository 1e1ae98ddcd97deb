"""The Connections page: those that there are, and the way to a new one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from connectors import CountersignError, tr
from connectors.base.errors import SignInNeeded
from connectors.central_policy import managed
from connectors.kinds import Kind
from desktop.connections.catalogue import installed_kinds
from desktop.connections.connection import Connection
from desktop.ui.connections.form import ConnectionForm
from desktop.ui.connections.mcp_import import ImportDialog
from desktop.ui.connections.pane import ConnectionPane, tone_of
from desktop.ui.connections.systems import SystemChoice
from desktop.ui.connections.tile import Tile
from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import Scroller, Surface, add, column, discard, row
from desktop.ui.kit.locked import locked
from desktop.ui.kit.states import Placeholder
from desktop.ui.kit.tasks import Tasks
from desktop.ui.kit.text import Label
from desktop.ui.kit.tokens import GAP, MARGIN, PAD, WIDE
from desktop.workspace import Workspace

_LIST_WIDTH = 280


class ConnectionsPage(QStackedWidget):
    # A connection came, went or was changed.
    changed = Signal()
    ask_requested = Signal(object)

    def __init__(self, workspace: Workspace, tasks: Tasks) -> None:
        super().__init__()
        self._workspace, self._connections, self._tasks = workspace, workspace.connections, tasks
        self._kinds: dict[str, Kind] = {}
        self._systems: SystemChoice | None = None
        self._form: ConnectionForm | None = None
        self._when_loaded: Callable[[], object] | None = None
        self._adding, self._chosen = False, ""
        # By the connection's id. A pane is kept, so that its test goes on out of sight.
        self._tiles: dict[str, Tile] = {}
        self._panes: dict[str, ConnectionPane] = {}

        self._state, self._existing, self._stack = Placeholder(), QWidget(), QStackedWidget()
        self._list = Scroller(gap=GAP, pad=(0, 0))
        new = Button(tr("+ Add"), self._offer_systems)
        head = column(row(Label(tr("Connections"), "title", wrap=False), None, new))
        if managed().block_own_connections:
            add(head, row(None, locked(new)))
        side = Surface(head, self._list, look="", gap=WIDE, pad=(0, 0))
        side.setFixedWidth(_LIST_WIDTH)
        row(side, self._stack, gap=MARGIN - 6, on=self._existing).setContentsMargins(MARGIN, PAD, MARGIN, PAD)
        self.addWidget(self._state)
        self.addWidget(self._existing)
        self._load()

    @property
    def pane(self) -> ConnectionPane:
        return self._panes[self._chosen]

    def refresh(self) -> None:
        if self._systems is None:
            return
        try:
            known = {each.id: each for each in self._connections.all()}
        except CountersignError as error:
            self._failed(error)
            return
        for gone in self._tiles.keys() - known.keys():
            for widget in filter(None, (self._tiles.pop(gone), self._panes.pop(gone, None))):
                discard(widget)
        self._chosen = self._chosen if self._chosen in known else next(iter(known), "")
        for connection in known.values():
            self._show_tile(connection)
        if known:
            self._show_pane(known[self._chosen])
        self._systems.back.setVisible(bool(known))
        _turn_to(self, self._form or (self._existing if known and not self._adding else self._systems))

    def sign_in(self, name: str, then: Callable[[], object]) -> None:
        """For a request that is waiting. `then` is called once the system has taken the new sign-in."""
        if self._systems is None:
            self._when_loaded = partial(self.sign_in, name, then)
            return
        try:
            self._connections.note_failure(name, SignInNeeded(name))
            connection = self._connections.get(name)
        except CountersignError as error:
            self._tasks.trouble.emit(str(error))
            return
        self._chosen = connection.id
        if connection.kind in self._kinds:
            self._open_form(connection.kind, connection, signing_in=True).saved.connect(lambda _: then())

    def _load(self) -> None:
        self._state.loading(tr("Finding the systems that can be connected…"))
        self._tasks.start(self, lambda _: installed_kinds(), self._loaded, self._failed)

    def _loaded(self, kinds: dict[str, Kind]) -> None:
        self._kinds = kinds
        self._systems = self._systems or SystemChoice(kinds, self._open_form, self._import_tools, self._go_back)
        self.addWidget(self._systems)
        self.refresh()
        waiting, self._when_loaded = self._when_loaded, None
        if waiting:
            waiting()

    def _failed(self, error: Exception) -> None:
        self.setCurrentWidget(self._state)
        self._state.failed(error, self._load)

    def _show_tile(self, connection: Connection) -> None:
        if connection.id not in self._tiles:
            self._tiles[connection.id] = Tile(connection.name, partial(self._choose, connection.id))
            add(self._list.body, self._tiles[connection.id])
        tile, health = self._tiles[connection.id], self._connections.health(connection)
        system = self._kinds[connection.kind].label if connection.kind in self._kinds else connection.kind
        if connection.category == "messages":
            mode = tr("Sending is on") if connection.writing else tr("Sending is off")
        else:
            mode = tr("Writing is on") if connection.writing else tr("Read-only")
        tile.tell(f"{system} · {mode}", health.label, tone_of(health))
        tile.set_chosen(connection.id == self._chosen)

    def _show_pane(self, connection: Connection) -> None:
        if connection.id not in self._panes:
            pane = ConnectionPane(self._workspace, connection, self._kinds.get(connection.kind), self._tasks)
            pane.changed.connect(self._changed)
            pane.ask_wanted.connect(partial(self.ask_requested.emit, {connection.name: ()}))
            pane.overview.change_wanted.connect(lambda: self._open_form(connection.kind, pane.connection))
            pane.overview.sign_in_wanted.connect(
                lambda: self._open_form(connection.kind, pane.connection, signing_in=True)
            )
            self._panes[connection.id] = pane
            self._stack.addWidget(pane)
        self.pane.show_connection(connection)
        _turn_to(self._stack, self.pane)

    def _choose(self, connection_id: str) -> None:
        self._chosen = connection_id
        self.refresh()

    def _changed(self) -> None:
        self.refresh()
        self.changed.emit()

    def _offer_systems(self) -> None:
        self._adding = True
        self.refresh()

    def _go_back(self) -> None:
        self._adding = False
        self._close_form()

    def _open_form(self, kind: str, old: Connection | None = None, *, signing_in: bool = False) -> ConnectionForm:
        self._close_form()
        form = ConnectionForm(self._connections, kind, self._kinds[kind], self._tasks, old, signing_in=signing_in)
        form.saved.connect(self._saved)
        form.cancelled.connect(self._close_form)
        self._form = form
        self.addWidget(form)
        self.refresh()
        form.focus_first()
        return form

    def _close_form(self) -> None:
        if self._form:
            discard(self._form)
        self._form = None
        self.refresh()

    def _saved(self, name: str) -> None:
        self._chosen = self._connections.get(name).id
        # Its pane may hold a list of data from another address or account.
        if old := self._panes.pop(self._chosen, None):
            discard(old)
        self._go_back()
        self.pane.test()
        self.changed.emit()

    def _import_tools(self) -> None:
        dialog = ImportDialog(self._workspace, self._tasks, self)
        dialog.finished.connect(partial(self._imported, set(self._tiles)))
        dialog.open()

    def _imported(self, before: set[str], _result: int) -> None:
        if new := [each.id for each in self._connections.all() if each.id not in before]:
            self._chosen = new[0]
            self._go_back()
        self.changed.emit()


def _turn_to(stack: QStackedWidget, view: QWidget) -> None:
    """Qt would hand the focus to the view's first button, where an Enter meant for another could press it."""
    focused = stack.window().focusWidget()
    moving = stack.currentWidget() is not view and focused is not None and stack.isAncestorOf(focused)
    stack.setCurrentWidget(view)
    if moving:
        view.setFocus()
