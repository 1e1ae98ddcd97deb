"""A connection's settings and sign-in. Nothing is kept until the system has taken them, or the person says so."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import count

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QLineEdit, QWidget

from connectors import CountersignError, Unavailable, tr
from connectors.base.errors import SignInNeeded
from connectors.base.i18n import sentences
from connectors.kinds import TOKEN, Kind, Setting
from desktop.connections.connection import LONGEST_NAME, Connection
from desktop.connections.proposal import Proposal, leads_elsewhere
from desktop.connections.registry import Connections
from desktop.connections.transport import is_unencrypted, unencrypted_warning
from desktop.ui.connections.work import Work
from desktop.ui.kit.controls import Button, Disclosure, line_edit
from desktop.ui.kit.layout import Scroller, Surface, add, centred, column, in_reading_order, reveal, row, rule
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.tasks import Task, Tasks
from desktop.ui.kit.text import Label, Notice
from desktop.ui.kit.tokens import MARGIN, PAD, TIGHT, WIDE

_WIDTH, _SIGN_IN_WIDTH = 820, 600


class ConnectionForm(Scroller):
    """With no `old` it makes a new connection. With `signing_in` it shows only what a sign-in needs."""

    # The connection's name.
    saved = Signal(str)
    cancelled = Signal()

    def __init__(
        self,
        connections: Connections,
        kind_name: str,
        kind: Kind,
        tasks: Tasks,
        old: Connection | None = None,
        *,
        signing_in: bool = False,
    ) -> None:
        super().__init__()
        self._connections, self._kind_name, self._kind = connections, kind_name, kind
        self._old, self._changing = old, old is not None and not signing_in
        shown = [setting for setting in kind.settings if setting.secret or not signing_in]
        self._controls = {setting.key: self._control(setting) for setting in shown}
        self._name = line_edit(tr("Name in Countersign"))
        self._name.setMaxLength(LONGEST_NAME)
        self._name.setText(old.name if old else self._free_name())
        self._name.returnPressed.connect(self._connect)
        self._warning, self._work = Notice(), Work(tasks)
        self._go = Button("", self._connect, "primary")
        self._anyway = Button(tr("Save it anyway"), partial(self._connect, trying=False))
        self._fields = self._laid_out(shown)

        kept = tr("Passwords and tokens are kept in this computer's password store, and never shown to a model.")
        buttons = row(None, self._anyway, Button(tr("Cancel"), self.cancelled.emit), self._go)
        foot = column(rule(), self._warning, self._work, Label(kept, "small"), buttons, gap=WIDE)
        card = Surface(self._head(), self._fields, foot, gap=PAD, pad=(MARGIN, MARGIN - 4))
        add(self.body, centred(card))
        card.setMaximumWidth(_SIGN_IN_WIDTH if signing_in else _WIDTH)
        self.verticalScrollBar().rangeChanged.connect(self._keep_outcome_in_sight)
        self._work.busy_changed.connect(self._show_busy)
        self._edited()

    def focus_first(self) -> None:
        lines = [each for each in in_reading_order(self._fields) if isinstance(each, QLineEdit)]
        empty = [] if self._uses_browser() else [each for each in lines if not each.text()]
        (lines[0] if lines and self._changing else empty[0] if empty else self._go).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.matches(QKeySequence.StandardKey.Cancel):
            super().keyPressEvent(event)
        elif self._work.busy:
            self._work.stop()
        else:
            self.cancelled.emit()

    def _head(self) -> QBoxLayout:
        if self._old is None:
            title, told = tr("Connect {system}").format(system=self._kind.label), self._kind.summary
        elif self._changing:
            title = tr("Change “{name}”").format(name=self._old.name)
            told = tr("If you change where it leads, you sign in again. The old settings hold until the new ones work.")
        else:
            title = tr("Sign in to “{name}”").format(name=self._old.name)
            told = tr("Its data, your words for it and your drafts stay as they are.")
        return column(Label(title, "title"), Label(told, "muted"), gap=TIGHT)

    def _laid_out(self, shown: Sequence[Setting]) -> QWidget:
        # With no other way to sign in, no secret is tucked away.
        all_needed = self._old is not None and not self._changing and not self._uses_browser()
        usual: list[QBoxLayout] = []
        rare: list[QBoxLayout] = []
        for each in shown:
            group = rare if each.advanced and not all_needed else usual
            group.append(_field(_caption(each), self._controls[each.key], each.help))
        if self._old is None:
            usual.append(_field(self._name.accessibleName(), self._name, tr("Shown beside each figure from it.")))
        whole, more = QWidget(), QWidget()
        body = column(_in_pairs(usual), gap=WIDE, on=whole)
        if rare:
            column(_in_pairs(rare), on=more)
            add(body, row(Disclosure(tr("More settings"), more), None), more)
        return whole

    def _control(self, setting: Setting) -> Picker | QLineEdit:
        value = self._old.settings.get(setting.key, setting.default) if self._old else setting.default
        if setting.choices:
            picker = Picker(setting.label, setting.choices, [value] if value else [])
            picker.edited.connect(self._edited)
            return picker
        line = line_edit(setting.label, setting.example)
        line.setMaxLength(1_000_000)
        line.setText(value)
        line.setCursorPosition(0)
        line.setEchoMode(QLineEdit.EchoMode.Password if setting.secret else QLineEdit.EchoMode.Normal)
        line.textEdited.connect(self._edited)
        line.returnPressed.connect(self._connect)
        return line

    def _free_name(self) -> str:
        taken = {each.name.casefold() for each in self._connections.all()}
        label = self._kind.label.replace("/", " ")
        names = (label if number == 1 else f"{label} {number}" for number in count(1))
        return next(name for name in names if name.casefold() not in taken)

    def _typed(self) -> dict[str, str]:
        return {
            key: "".join(control.chosen) if isinstance(control, Picker) else control.text()
            for key, control in self._controls.items()
        }

    def _values(self) -> dict[str, str]:
        defaults = {setting.key: setting.default for setting in self._kind.settings}
        return defaults | (self._old.settings if self._old else {}) | self._typed()

    def _uses_browser(self) -> bool:
        values = self._values()
        with suppress(CountersignError, LookupError, ValueError):  # Half typed.
            return not values.get(TOKEN) and self._kind.browser_sign_in(values) is not None
        return False

    def _edited(self) -> None:
        self._warning.say(unencrypted_warning() if is_unencrypted(self._kind, self._values()) else "", "warn")
        self._anyway.hide()
        if not self._work.busy:
            self._work.say("")
        if self._changing:
            self._say_whether_secrets_stay()
            self._go.say(tr("Test and save"))
        elif self._uses_browser():
            self._go.say(tr("Sign in with browser"))
        else:
            self._go.say(tr("Sign in") if self._old else tr("Connect"))

    def _say_whether_secrets_stay(self) -> None:
        secret = [setting.key for setting in self._kind.settings if setting.secret]
        settings = {key: value for key, value in self._values().items() if key not in secret}
        moved = self._old and leads_elsewhere(self._old.settings, settings)
        for key in secret:
            self._controls[key].setPlaceholderText(tr("Enter it again") if moved else tr("Leave it empty to keep it"))

    def _keep_outcome_in_sight(self) -> None:
        if self._work.isVisible():
            reveal(self._go)

    def _show_busy(self, busy: bool) -> None:
        if busy:
            self.setFocus(Qt.FocusReason.OtherFocusReason)
        self._fields.setEnabled(not busy)
        self._go.setEnabled(not busy)
        self._anyway.hide()
        self._keep_outcome_in_sight()

    def _connect(self, *, trying: bool = True) -> None:
        connections, kind, old, changing = self._connections, self._kind_name, self._old, self._changing
        name, typed = self._name.text(), self._typed()

        def connect(task: Task) -> str:
            proposal = Proposal(connections.get(old.name) if old else connections.new(kind, name), typed)
            if trying and (proposal.moved or proposal.secrets or not changing):
                if TOKEN not in proposal.secrets and proposal.can_use_browser:
                    proposal.sign_in(lambda address: task.report(QUrl(address)), task.stop)
                proposal.check(connections.secrets(proposal.connection), task.stop)
            task.stop.check()
            return connections.accept(proposal).name

        self._work.start(tr("Connecting…"), connect, self.saved.emit, self._failed)

    def _failed(self, error: Exception) -> None:
        if isinstance(error, SignInNeeded):
            usual = error.next_step == SignInNeeded(error.connection).next_step
            self._work.say(sentences(error.message, tr("Check what you entered.") if usual else error.next_step))
        # The system may only be out of reach for now.
        self._anyway.setVisible(isinstance(error, Unavailable) and not isinstance(error, SignInNeeded))
        self._go.setFocus()


def _caption(setting: Setting) -> str:
    """Many a setting is needed in one case and not in another, which its help says better."""
    optional = not (setting.required or setting.secret or setting.default or setting.help)
    return tr("{field} (optional)").format(field=setting.label) if optional else setting.label


def _field(caption: str, control: QWidget, hint: str) -> QBoxLayout:
    label = Label(caption, "field")
    # A Chinese caption is taller than an English one beside it.
    label.setMinimumHeight(20)
    control.setAccessibleDescription(hint)
    return column(label, control, *([Label(hint, "small")] if hint else []), None, gap=TIGHT)


def _in_pairs(fields: Sequence[QBoxLayout]) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(PAD)
    grid.setVerticalSpacing(WIDE + 2)
    for place, field in enumerate(fields):
        grid.addLayout(field, place // 2, place % 2, 1, 1 if len(fields) > 1 else 2)
    grid.setColumnStretch(0, 1)
    grid.setColumnStretch(1, 1)
    return grid
