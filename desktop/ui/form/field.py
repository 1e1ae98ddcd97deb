"""One field of the form: its name, where its value came from, its editor and its hint."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from connectors import tr
from desktop.assistant import FormField
from desktop.ui.form.editors import ConditionEditor, editor_for
from desktop.ui.kit.controls import close_button
from desktop.ui.kit.layout import add, column, restyle, row
from desktop.ui.kit.text import Chip, Elided, Label
from desktop.ui.kit.tokens import GAP, TIGHT


class FieldView(QWidget):
    removed = Signal()

    def __init__(self, field: FormField, *, added: bool = False) -> None:
        super().__init__()
        self.field = field
        self.editor = editor_for(field)
        self.editor.setEnabled(not field.locked or field.widget == "long_text")
        # What the assistant has been told that this field holds.
        self.told = self.editor.edit()
        guessed = field.origin == "guessed" and not field.edited
        self.setProperty("guessed", guessed)
        self.origin = Chip(field.but(edited=field.edited or added).origin_label, "warn" if guessed else "plain")
        if field.required and field.value in (None, "", []) and not added:
            self.origin.say(tr("please fill in"), "warn")
        head = row(Elided(field.label, "field"), self.origin, None, gap=GAP)
        holds_something = added or field.widget == "condition" or field.value not in (None, "", [])
        if holds_something and not (field.required or field.locked or field.widget == "flag"):
            add(head, close_button(tr("Remove {field}").format(field=field.label), self.removed.emit))
        head.addStrut(20)
        self._hint = Label(field.hint, "small", tone="warn" if guessed else None)
        column(head, self.editor, self._hint, None, gap=TIGHT, on=self)
        self._hint.setVisible(bool(field.hint))
        self.editor.edited.connect(self._touched)

    @property
    def has_map(self) -> bool:
        return isinstance(self.editor, ConditionEditor) and self.editor.map is not None

    def _touched(self) -> None:
        self.origin.say(self.field.but(edited=True).origin_label, "plain")
        if self.property("guessed"):
            restyle(self, "guessed", False)
            self._hint.hide()
