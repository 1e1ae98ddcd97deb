"""What a request means where it does not say: the usual figure, date and conditions of each dataset."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from connectors import Dataset, tr
from desktop.assistant import Assistant, DatasetDefaults, Materials, formatting
from desktop.ui.dictionary.conditions import ConditionList
from desktop.ui.dictionary.per_dataset import PerDataset, side_by_side
from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import add, column
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.section import entry, labelled
from desktop.ui.kit.tasks import Tasks
from desktop.ui.kit.tokens import GAP


class OwnDefaults(PerDataset):
    def __init__(self, assistant: Assistant, tasks: Tasks) -> None:
        purpose = tr("What a request means where it does not say. The form marks each as the usual choice.")
        super().__init__(tr("Your usual choices"), purpose, assistant, tasks)
        self._figure, self._date = (
            Picker(name, {}, empty=tr("None")) for name in (tr("Usual figure"), tr("Usual date"))
        )
        self._conditions = ConditionList(tr("+ Add a usual condition"))
        add(self.top, side_by_side(labelled(tr("In"), self.data), QWidget()))
        pickers = side_by_side(*(labelled(each.accessibleName(), each) for each in (self._figure, self._date)))
        conditions = labelled(tr("Usual conditions, unless a request names the column itself"), self._conditions)
        column(pickers, conditions, gap=GAP + 2, on=self.details)
        add(self.head, Button(tr("Set usual choices"), partial(self.open_editor, None, self.data)))

    def list_entries(self, known: list[tuple[DatasetDefaults, Dataset | None]]) -> None:
        for habits, dataset in (each for each in known if each[0].has_defaults):
            reset = partial(self.assistant.definitions.reset_defaults, habits.connection, habits.dataset)
            buttons = [Button(tr("Edit"), partial(self.open_editor, habits, self.data))] if dataset else []
            buttons.append(Button(tr("Forget"), partial(self.take_back, reset)))
            name = formatting.dataset(dataset) if dataset else habits.dataset
            for button in buttons:
                button.setAccessibleDescription(name)
            told = _told(habits.applied_to(dataset)) if dataset else tr("Not in use: this data is no longer here.")
            add(self.entries, entry(name, told, *buttons))
        if not self.entries.count():
            add(self.entries, entry(tr("None yet. The data's own are used.")))

    def fill(self, materials: Materials) -> None:
        dataset = materials.habits.applied_to(materials.dataset)
        for picker, role, chosen in (
            (self._figure, "measure", dataset.main_measure),
            (self._date, "date", dataset.date_field),
        ):
            picker.labels = {each.name: each.shown for each in dataset.own_fields if each.role == role}
            picker.set_chosen([chosen] if chosen else [])
            picker.setEnabled(bool(picker.labels))
        self._conditions.show_filters(materials.conditions, [usual.filter for usual in dataset.usual_filters])

    def storing(self, materials: Materials) -> Callable[[], object]:
        return partial(
            self.assistant.definitions.set_defaults,
            materials.habits.connection,
            materials.habits.dataset,
            date_field=next(iter(self._date.chosen), None),
            main_measure=next(iter(self._figure.chosen), None),
            filters=self._conditions.filters(),
        )


def _told(dataset: Dataset) -> str:
    chosen = ((tr("Usual figure"), dataset.main_measure), (tr("Usual date"), dataset.date_field))
    parts = [
        tr("{field}: {values}").format(field=what, values=formatting.field_name(dataset, name))
        for what, name in chosen
        if name
    ]
    return " · ".join([*parts, *(formatting.condition(dataset, usual.filter) for usual in dataset.usual_filters)])
