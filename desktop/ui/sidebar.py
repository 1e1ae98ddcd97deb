"""The pages, recent conversations, the model in use and, for the sample, whose eyes it is seen through."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from connectors import Person, tr
from desktop.assistant.turn import Conversation
from desktop.ui.kit.controls import Button, MenuButton
from desktop.ui.kit.layout import Surface, add, column, row, rule
from desktop.ui.kit.text import Label, tip
from desktop.ui.tokens import GAP, SIDEBAR_WIDTH, TIGHT, WIDE

_INDENT = 10


def _indented(text: str, look: str = "small") -> Label:
    label = Label(text, look)
    label.setIndent(_INDENT)
    return label


class Sidebar(Surface):
    page_chosen = Signal(str)
    new_requested = Signal()
    conversation_chosen = Signal(object)
    person_chosen = Signal(str)

    def __init__(self, people: Callable[[], Sequence[Person]]) -> None:
        super().__init__(look="", gap=2, pad=(WIDE, WIDE + 6))
        self.setObjectName("navigation")
        self.setFixedWidth(SIDEBAR_WIDTH)
        self._people = people
        self._conversations: list[Conversation] = []
        names = {
            "ask": tr("Ask"),
            "approvals": tr("Approvals"),
            "reports": tr("Reports"),
            "data": tr("Data"),
            "memory": tr("Memory"),
            "models": tr("Models"),
            "activity": tr("Activity"),
            "team": tr("Team"),
        }
        self.pages = {key: Button(name, partial(self.page_chosen.emit, key)) for key, name in names.items()}
        for button in self.pages.values():
            button.setCheckable(True)
        self.badge = Label("", "badge", wrap=False)
        self.badge.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.badge.setIndent(0)
        row(None, self.badge, on=self.pages["approvals"]).setContentsMargins(0, 0, _INDENT, 0)
        self.recent = QListWidget()
        self.recent.setAccessibleName(tr("Recent conversations"))
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.recent.itemClicked.connect(self._open)
        self.recent.itemActivated.connect(self._open)
        self._recent_heading = _indented(tr("Recent"))
        self.model = Button("", partial(self.page_chosen.emit, "models"), "link")
        self.privacy = _indented("")
        self.person = MenuButton("", self._people_entries)
        self.view_as = QWidget()
        sample = column(rule(), _indented(tr("Sample company · view as")), self.person, gap=0, on=self.view_as)
        sample.insertSpacing(1, GAP + 2)
        sample.setContentsMargins(0, GAP, 0, 0)
        self.signed_in = _indented("")
        self.signed_in.setContentsMargins(0, GAP, 0, 0)

        add(self.body, _indented("Countersign", "heading"))
        self.body.addSpacing(WIDE + 6)
        add(self.body, *self.pages.values())
        self.body.addSpacing(WIDE)
        add(self.body, Button(tr("+ New conversation"), self.new_requested.emit))
        self.body.addSpacing(WIDE)
        add(self.body, self._recent_heading)
        self.body.addSpacing(TIGHT)
        self.body.addWidget(self.recent, 1)
        add(self.body, rule())
        self.body.addSpacing(TIGHT + 2)
        add(self.body, self.model, self.privacy, self.view_as, self.signed_in)

    def show_page(self, shown: str) -> None:
        for key, button in self.pages.items():
            button.setChecked(key == shown)

    def show_waiting(self, count: int) -> None:
        self.badge.setText(str(count))
        self.badge.setVisible(count > 0)
        self.pages["approvals"].setAccessibleDescription(tr("Waiting for you: {count}").format(count=count))

    def show_login(self, name: str | None, connected: bool) -> None:
        said = (
            tr("Signed in as {name}. What you sign goes to the team.")
            if connected
            else tr("{name} · not connected to the team")
        )
        self.signed_in.setText(said.format(name=name))
        self.signed_in.setVisible(name is not None)

    def show_model(self, name: str, privacy: str) -> None:
        self.model.say(name)
        self.privacy.setText(privacy)

    def show_conversations(self, conversations: list[Conversation], current: str) -> None:
        if conversations != self._conversations:
            self._conversations = conversations
            self.recent.clear()
            for conversation in conversations:
                QListWidgetItem(" ".join(conversation.title.split()), self.recent).setToolTip(tip(conversation.title))
        self._recent_heading.setVisible(bool(conversations))
        self.recent.setEnabled(bool(conversations))
        self.recent.setCurrentRow(next((at for at, each in enumerate(conversations) if each.id == current), -1))

    def _open(self, item: QListWidgetItem) -> None:
        self.conversation_chosen.emit(self._conversations[self.recent.row(item)])

    def _people_entries(self) -> list[tuple[str, Callable[[], object]]]:
        return [(person.title.shown, partial(self.person_chosen.emit, person.id)) for person in self._people()]
