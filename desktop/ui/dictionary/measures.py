"""The person's own measures: a figure with conditions, or one figure divided by another."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from connectors import Dataset, InvalidInput, Measure, Metric, tr
from desktop.assistant import LONGEST_MEASURE_NAME, Assistant, DatasetDefaults, Materials, can_work_out, formatting
from desktop.ui.dictionary.conditions import ConditionList
from desktop.ui.dictionary.per_dataset import PerDataset, side_by_side
from desktop.ui.kit.controls import Button, line_edit
from desktop.ui.kit.layout import add, column
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.section import entry, labelled
from desktop.ui.kit.tasks import Tasks
from desktop.ui.kit.text import Label
from desktop.ui.kit.tokens import GAP

_NOTHING = ""


class _Operand(QWidget):
    """A figure, and the rows that it takes in."""

    def __init__(self, name: str, changed: Callable[[], object], *, optional: bool = False) -> None:
        super().__init__()
        self._optional = optional
        self._measures: dict[str, Measure] = {}
        self._picker, self._conditions = Picker(name, {}), ConditionList(tr("+ Count only some rows"))
        self._picker.edited.connect(self._picked)
        for part in (self._picker, self._conditions):
            part.edited.connect(changed)
        column(labelled(name, self._picker), self._conditions, gap=GAP - 2, on=self)
        self._picked()

    def show_measure(self, materials: Materials, measure: Measure | None) -> None:
        self._measures = {str(place): each for place, each in enumerate(materials.measures)}
        labels = {key: formatting.formula(materials.dataset, each) for key, each in self._measures.items()}
        self._picker.labels = ({_NOTHING: tr("Nothing")} if self._optional else {}) | labels
        chosen = [key for key, each in self._measures.items() if measure and each == measure.but(only=(), per=None)]
        self._picker.set_chosen(chosen or ([_NOTHING] if self._optional else []))
        self._conditions.show_filters(materials.conditions, measure.only if measure else ())
        self._picked()

    def measure(self) -> Measure | None:
        chosen = self._measures.get("".join(self._picker.chosen))
        return chosen.but(only=self._conditions.filters()) if chosen else None

    def _picked(self) -> None:
        self._conditions.setVisible(any(self._picker.chosen))


class OwnMeasures(PerDataset):
    def __init__(self, assistant: Assistant, tasks: Tasks) -> None:
        purpose = tr("Figures that you ask for by a name of your own, such as profit ÷ sales. They apply to you only.")
        super().__init__(tr("Your measures"), purpose, assistant, tasks)
        self._editing: Metric | None = None
        self._name = line_edit(tr("Name of the measure"))
        self._name.setMaxLength(LONGEST_MEASURE_NAME)
        self._figure = _Operand(tr("Figure"), self._preview)
        self._divisor = _Operand(tr("Divided by"), self._preview, optional=True)
        self._formula = Label("", "muted")
        add(self.top, side_by_side(labelled(self._name.accessibleName(), self._name), labelled(tr("In"), self.data)))
        column(side_by_side(self._figure, self._divisor), self._formula, on=self.details)
        add(self.head, Button(tr("Define a measure"), partial(self._edit, None, None)))

    def list_entries(self, known: list[tuple[DatasetDefaults, Dataset | None]]) -> None:
        for habits, dataset in known:
            for metric in habits.metrics:
                forget = partial(self.assistant.definitions.forget, habits.connection, habits.dataset, metric.label)
                buttons = [Button(tr("Forget"), partial(self.take_back, forget))]
                told = tr("Not in use: what it is worked out from is no longer in {data}.").format(data=habits.dataset)
                if dataset and can_work_out(dataset, metric.measure):
                    told = f"{formatting.formula(dataset, metric.measure)} · {formatting.dataset(dataset)}"
                    buttons.insert(0, Button(tr("Edit"), partial(self._edit, habits, metric)))
                for button in buttons:
                    button.setAccessibleDescription(metric.label)
                add(self.entries, entry(metric.label, told, *buttons))
        if not self.entries.count():
            add(self.entries, entry(tr("None yet. Define one, and use its name in any request.")))

    def fill(self, materials: Materials) -> None:
        measure = self._editing.measure if self._editing else None
        self._figure.show_measure(materials, measure)
        self._divisor.show_measure(materials, measure.per if measure else None)
        self._preview()

    def storing(self, materials: Materials) -> Callable[[], object]:
        habits, metric = materials.habits, Metric(label=self._name.text(), measure=self._measure())
        replaces = self._editing.label if self._editing else ""
        return partial(self.assistant.definitions.define, habits.connection, habits.dataset, metric, replaces=replaces)

    def _edit(self, habits: DatasetDefaults | None, metric: Metric | None) -> None:
        self._editing = metric
        self._name.setText(metric.label if metric else "")
        self.data.setEnabled(metric is None)
        self.open_editor(habits, self._name)

    def _measure(self) -> Measure:
        if (measure := self._figure.measure()) is None:
            raise InvalidInput(tr("Choose which figure to work out."))
        return measure.but(per=self._divisor.measure())

    def _preview(self) -> None:
        try:
            measure = self._measure()
        except InvalidInput:
            self._formula.setText("")
            return
        if self.materials:
            dataset = self.materials.dataset
            told = (
                tr("= {formula}, shown as a percentage")
                if formatting.unit_of(dataset, measure) == "%"
                else "= {formula}"
            )
            self._formula.setText(told.format(formula=formatting.formula(dataset, measure)))
