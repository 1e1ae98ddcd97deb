"""Choosing the data that hosted models are never sent."""

from functools import partial

from connectors import tr
from connectors.central_policy import managed
from desktop.models import withheld
from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import add, clear, column, row
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.section import Section, entry
from desktop.ui.kit.tasks import Tasks
from desktop.ui.kit.tokens import GAP
from desktop.workspace import Workspace


class WithheldSection(Section):
    def __init__(self, workspace: Workspace, tasks: Tasks) -> None:
        purpose = tr(
            "A hosted model is told nothing of these. Mail addresses, phone numbers and identity numbers are "
            "replaced before they are sent, wherever they are recognised."
        )
        super().__init__(tr("Data kept from hosted models"), purpose)
        self._workspace, self._tasks, self._lines = workspace, tasks, column(gap=GAP + 2)
        add(self.head, Button(tr("Choose data…"), self._offer))
        add(self.body, self.outcome, self._lines)
        self._list()

    def _list(self) -> None:
        clear(self._lines)
        own, fixed = withheld.own_names(self._workspace.store), managed().kept_from_models or ()
        add(self._lines, *(entry(name, tr("Set by your organisation")) for name in fixed))
        for name in own:
            release = Button(tr("Release"), partial(self._change, name, None))
            release.setAccessibleDescription(name)
            add(self._lines, entry(name, tr("Your choice"), release))
        if not (own or fixed):
            add(self._lines, entry(tr("Nothing is kept from hosted models.")))

    def _offer(self) -> None:
        self._tasks.start(self, lambda _: self._workspace.data_names(), self._show_choices, self.show_failure)

    def _show_choices(self, names: list[str]) -> None:
        self._list()
        picker = Picker(tr("Dataset, document or column"), {name: name for name in names}, names[:1])
        line = row(picker, Button(tr("Keep it"), lambda: self._change("".join(picker.chosen), names), "primary"))
        line.setStretch(0, 1)
        add(self._lines, line)

    def _change(self, name: str, choices: list[str] | None) -> None:
        """With no choices, it is released."""
        store = self._workspace.store
        self._tasks.start(
            self,
            lambda _: withheld.release(store, name) if choices is None else withheld.keep(store, name, choices),
            lambda _: self._list(),
            self.show_failure,
        )
