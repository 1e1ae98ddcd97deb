"""Inputs for the conditions that limit someone to certain rows."""

from collections.abc import Mapping, Sequence
from typing import get_args

from PySide6.QtWidgets import QWidget

from connectors import Filter, InvalidInput, tr
from connectors.contract.operators import Operator
from desktop.assistant import formatting
from desktop.ui.kit.controls import Button, close_button, line_edit
from desktop.ui.kit.layout import add, column, discard, row
from desktop.ui.kit.picker import Picker

# A condition, and the datasets that it is for.
Condition = tuple[Filter, list[str]]


class RowConditions(QWidget):
    """Without `datasets` to choose from, the conditions are for whatever the form is about."""

    def __init__(
        self, given: Sequence[Condition], fields: Mapping[str, str], datasets: Mapping[str, str] | None = None
    ) -> None:
        super().__init__()
        self._fields, self._datasets = fields, datasets
        self._lines: list[_Line] = []
        self._list = column()
        another = Button(tr("+ Add a condition"), lambda: self._add((Filter(field=""), [])), "link")
        column(self._list, row(another, None), on=self)
        for condition in given:
            self._add(condition)

    def value(self) -> list[Condition]:
        return [line.value() for line in self._lines]

    def _add(self, condition: Condition) -> None:
        line = _Line(condition, self._fields, self._datasets)
        add(line.box, close_button(tr("Remove the condition"), lambda: self._remove(line)))
        self._lines.append(line)
        add(self._list, line)

    def _remove(self, line: "_Line") -> None:
        self._lines.remove(line)
        discard(line)


class _Line(QWidget):
    def __init__(self, given: Condition, fields: Mapping[str, str], datasets: Mapping[str, str] | None) -> None:
        super().__init__()
        self._given, names = given
        self._field = Picker(tr("Field"), fields, [self._given.field] if self._given.field else [], open_ended=True)
        self._op = Picker(tr("Test"), {op: formatting.operator(op) for op in get_args(Operator)}, [self._given.op])
        self._values = line_edit(tr("Values"), tr("Values, with ; between them"))
        self._shown = "; ".join(map(str, self._given.values))
        self._values.setText(self._shown)
        self.box = row(self._field, self._op, self._values, on=self)
        self._datasets = None
        if datasets is not None:
            self._datasets = Picker(
                tr("In"), datasets, names, several=True, open_ended=True, empty=tr("In which data?")
            )
            add(self.box, self._datasets)

    def value(self) -> Condition:
        if self._datasets is not None and not self._datasets.chosen:
            raise InvalidInput(tr("Choose the data that each condition is for."))
        typed = tuple(filter(None, map(str.strip, self._values.text().split(";"))))
        values = self._given.values if self._values.text() == self._shown else typed
        item = Filter.model_validate({"field": "".join(self._field.chosen), "op": self._op.chosen[0], "values": values})
        return item, [] if self._datasets is None else self._datasets.chosen
