"""A list of conditions on one dataset, edited as on the review form."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from connectors import Cell, Filter, InvalidInput, tr
from connectors.contract.operators import WITHOUT_VALUES
from desktop.assistant import FormField
from desktop.ui.form.editors import ConditionEditor
from desktop.ui.kit.controls import Button, close_button
from desktop.ui.kit.layout import add, column, discard, in_reading_order, row
from desktop.ui.kit.picker import ChoiceList, Picker
from desktop.ui.kit.text import Elided
from desktop.ui.kit.tokens import GAP, TIGHT

_NAME_WIDTH = 110


class ConditionList(QWidget):
    edited = Signal()

    def __init__(self, invitation: str) -> None:
        super().__init__()
        self._blank: Mapping[str, FormField] = {}
        self._lines: dict[QWidget, tuple[str, ConditionEditor]] = {}
        self._list = column(gap=GAP - 2)
        self._add = Button(invitation, self._offer, "link")
        self._additions = Picker(tr("Add a field"), {})
        self._additions.setParent(self)
        self._additions.hide()
        self._additions.edited.connect(self._add_chosen)
        column(self._list, row(self._add, None), gap=TIGHT, on=self)

    def show_filters(self, blank: Mapping[str, FormField], filters: Sequence[Filter]) -> None:
        """`blank` has an empty condition for each field."""
        self._blank = blank
        while self._lines:
            discard(self._lines.popitem()[0])
        for item in (each for each in filters if each.field in blank):
            self._append(item.field, blank[item.field].but(op=item.op, value=list(item.values)))

    def filters(self) -> tuple[Filter, ...]:
        """Raises `InvalidInput` while one is unfinished."""
        found = []
        for name, editor in self._lines.values():
            edit = editor.edit()
            if not edit.value and edit.op not in WITHOUT_VALUES:
                raise InvalidInput(
                    tr("The condition on {field} is missing a value.").format(field=self._blank[name].label)
                )
            found.append(Filter(field=name, op=edit.op or "is", values=tuple(cast(list[Cell], edit.value))))
        return tuple(found)

    def _offer(self) -> None:
        self._additions.labels = {name: field.label for name, field in self._blank.items()}
        self._additions.set_chosen([])
        ChoiceList(self._additions, self).open_under(self._add)

    def _add_chosen(self) -> None:
        name = self._additions.chosen[0]
        line = self._append(name, self._blank[name])
        line.show()
        for control in list(in_reading_order(self._lines[line][1]))[-1:]:
            control.setFocus()

    def _append(self, name: str, field: FormField) -> QWidget:
        line, editor, label = QWidget(), ConditionEditor(field, mapped=False), Elided(field.label, "small")
        label.setFixedWidth(_NAME_WIDTH)
        remove = close_button(tr("Remove {field}").format(field=field.label), partial(self._remove, line))
        row(label, editor, remove, on=line).setStretch(1, 1)
        editor.edited.connect(self.edited)
        self._lines[line] = name, editor
        add(self._list, line)
        return line

    def _remove(self, line: QWidget) -> None:
        del self._lines[line]
        self._add.setFocus()
        discard(line)
        self.edited.emit()
