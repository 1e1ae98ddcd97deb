"""The person's own words for things in the data: seeing, forgetting and adding them."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from connectors import tr
from desktop.approvals.access import Access
from desktop.assistant import Assistant, Synonym, formatting
from desktop.ui.dictionary.per_dataset import Datasets
from desktop.ui.kit.controls import Button, line_edit
from desktop.ui.kit.layout import add, clear, column, row, rule
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.section import Section, entry, labelled
from desktop.ui.kit.tasks import Tasks
from desktop.ui.kit.tokens import GAP

_WHOLE_COLUMN = ""


class OwnWords(Section):
    def __init__(self, assistant: Assistant, access: Mapping[str, Access], tasks: Tasks) -> None:
        super().__init__(tr("Your words"), tr("What you mean by words such as “our region”. They apply to you only."))
        self._assistant, self._access, self._tasks = assistant, access, tasks
        self._datasets: Datasets = {}
        self._list = column(gap=GAP + 2)
        self._word = line_edit(tr("When I say"))
        self._data, self._field = Picker(tr("In"), {}), Picker(tr("I mean the column"), {})
        self._value = Picker(tr("With the value"), {}, open_ended=True, empty=tr("Any"))
        self._word.returnPressed.connect(self._teach)
        self._data.edited.connect(self._offer_fields)
        self._field.edited.connect(self._offer_values)
        controls = (self._word, self._data, self._field, self._value)
        line = row(*(labelled(control.accessibleName(), control) for control in controls))
        for place in range(len(controls)):
            line.setStretch(place, 1)
        buttons = row(None, Button(tr("Cancel"), self._close), Button(tr("Remember"), self._teach, "primary"))
        self._adding = QWidget()
        column(rule(), line, buttons, gap=GAP + 2, on=self._adding)
        add(self.head, Button(tr("Add a word"), self._begin))
        add(self.body, self._list, self._adding, self.outcome)
        self._adding.hide()

    def show_datasets(self, datasets: Datasets) -> None:
        self._datasets = datasets
        self._data.labels = {key: formatting.dataset(dataset) for key, (_, dataset) in datasets.items()}
        if not set(self._data.chosen) <= datasets.keys():
            for picker in (self._data, self._field, self._value):
                _offer(picker, picker.labels if picker is self._data else {})
        self.refresh()

    def refresh(self) -> None:
        clear(self._list)
        for synonym in self._assistant.glossary.synonyms:
            forget = Button(tr("Forget"), partial(self._forget, synonym.word))
            forget.setAccessibleDescription(synonym.word)
            add(self._list, entry(f"“{synonym.word}”", self._meaning(synonym), forget))
        if not self._list.count():
            add(self._list, entry(tr("None yet. When Countersign asks what you mean, your answer is kept here.")))

    def _meaning(self, synonym: Synonym) -> str:
        dataset = next((each for _, each in self._datasets.values() if each.name == synonym.dataset), None)
        field = dataset.find(synonym.field) if dataset else None
        names = {
            "data": dataset.shown if dataset else synonym.dataset,
            "field": field.shown if field else synonym.field,
        }
        if synonym.value is None:
            return tr("means the column {field}, in {data}").format(**names)
        value = field.shown_value(synonym.value) if field else synonym.value
        return tr("means {value} ({field}, in {data})").format(value=value, **names)

    def _begin(self) -> None:
        self._adding.show()
        self._word.setFocus()

    def _offer_fields(self) -> None:
        _, dataset = self._datasets[self._data.chosen[0]]
        _offer(self._field, {field.name: field.shown for field in dataset.own_fields})
        _offer(self._value, {})

    def _offer_values(self) -> None:
        asked = key, name = self._data.chosen[0], self._field.chosen[0]
        connection, dataset = self._datasets[key]

        def offer(values: tuple[str, ...]) -> None:
            if asked == (*self._data.chosen, *self._field.chosen):
                shown = {value: dataset.field(name).shown_value(value) for value in sorted(values)}
                _offer(self._value, {_WHOLE_COLUMN: tr("Any")} | shown)

        _offer(self._value, {})
        access = self._access[connection]
        self._tasks.start(self, lambda _: access.visible_values(dataset.name, name), offer, self.show_failure)

    def _teach(self) -> None:
        word = " ".join(self._word.text().split())
        if not (word and self._field.chosen):
            self.outcome.say(tr("Type your word, then choose the data and the column that it stands for."))
            return
        connection, dataset = self._datasets[self._data.chosen[0]]
        value = "".join(self._value.chosen) or None
        synonym = Synonym(word=word, dataset=dataset.name, field=self._field.chosen[0], value=value)
        self._tasks.start(
            self, lambda _: self._assistant.teach({connection: ()}, synonym), lambda _: self._close(), self.show_failure
        )

    def _close(self) -> None:
        self._word.clear()
        self.outcome.say("")
        self.setFocus()
        self._adding.hide()
        self.refresh()

    def _forget(self, word: str) -> None:
        def forget(_: object) -> None:
            self._assistant.glossary = self._assistant.glossary.without(word)

        self._tasks.start(self, forget, lambda _: self.refresh(), self.show_failure)


def _offer(picker: Picker, labels: dict[str, str]) -> None:
    picker.labels = labels
    picker.set_chosen([])
