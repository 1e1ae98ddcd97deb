"""The Models page: which model is in use, and adding others."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from connectors import tr
from connectors.base.i18n import sentences
from connectors.central_policy import managed
from desktop.models.allowed import provided_model, why_not
from desktop.models.base import ModelInfo
from desktop.models.catalog import ModelCatalog, ModelEntry
from desktop.ui.kit.controls import Button, Confirmation
from desktop.ui.kit.layout import Scroller, Surface, add, clear, column, row
from desktop.ui.kit.locked import locked
from desktop.ui.kit.states import Placeholder
from desktop.ui.kit.tasks import Task, Tasks, in_words
from desktop.ui.kit.text import Chip, Elided, Label, Notice
from desktop.ui.kit.tokens import GAP
from desktop.ui.kit.usage import where_data_goes
from desktop.ui.models.local import LocalModels
from desktop.ui.models.prices import Prices
from desktop.ui.models.server import ServerForm
from desktop.ui.models.usage import UsageSection


class ModelsPage(Scroller):
    changed = Signal()

    def __init__(
        self,
        catalog: ModelCatalog,
        chosen: Callable[[], str | None],
        use: Callable[[str | None], None],
        usage: UsageSection,
        prices: Prices,
        kept: QWidget,
        tasks: Tasks,
    ) -> None:
        super().__init__()
        self._catalog, self._chosen, self._use, self._tasks = catalog, chosen, use, tasks
        self._last: Task | None = None
        self._shown: object = None
        self.usage, self.prices = usage, prices
        self._in_use: list[str] = []
        self.problem, self._override, self._list = Notice(), Notice(), column()
        add(self._list, waiting := Placeholder("card"))
        waiting.loading(tr("Looking for your models…"))
        self.server, self.local = ServerForm(catalog, tasks), LocalModels(catalog, tasks)
        self.server.added.connect(self._choose)
        self.local.added.connect(self._choose)
        role = tr(
            "A model works out what a freely worded request needs. With any model, Countersign computes every "
            "figure itself, and nothing changes without a signature."
        )
        add(self.body, Label(tr("Models"), "title"), Label(role, "muted"), self._override, self.problem, self._list)
        self.body.addSpacing(GAP)
        # With a model that IT has set, there is none to add.
        for adding in (self.server, self.local):
            add(self.body, adding)
            adding.setHidden(managed().locks("model_file"))
        add(self.body, kept, usage, prices)

    def refresh(self) -> None:
        self.usage.refresh()
        self._tasks.start(self, lambda _: self._catalog.entries(), self._show, self._not_listed)

    def show_in_use(self, info: ModelInfo | None) -> None:
        overridden = info is not None and info.name != self._chosen()
        told = tr("{name} is in use, because it was set for Countersign when it started.")
        self._override.say(told.format(name=info.name) if info and overridden else "", "warn")
        self._in_use = [info.name] if info else []
        self.refresh()

    def _failed(self, error: Exception) -> None:
        self.problem.say(in_words(error))

    def _not_listed(self, error: Exception) -> None:
        self._shown = None
        clear(self._list)
        add(self._list, fault := Placeholder("card"))
        fault.failed(error, self.refresh)

    def _show(self, models: tuple[ModelEntry, ...]) -> None:
        self.prices.show_models(list(dict.fromkeys([*(entry.name for entry in models), *self._in_use])))
        if self._shown != (shown := (models, self._chosen())):
            self._shown = shown
            clear(self._list)
            add(self._list, self._card(None), *map(self._card, models))

    def _card(self, entry: ModelEntry | None) -> Surface:
        info, name, refusal = (entry.info, entry.name, why_not(entry)) if entry else (None, None, None)
        plain = tr("Understands plain requests in your data's own words: totals, breakdowns, rankings and changes.")
        where = tr("{first}.").format(first=where_data_goes(info))
        about = refusal.message if refusal else sentences(where, "" if info else plain)
        line = row(column(Elided(name or tr("No model"), "strong"), Label(about, "small"), gap=2))
        line.setStretch(0, 1)
        in_use, card = name == self._chosen(), Surface(line, gap=GAP)
        card.setProperty("chosen", in_use)
        use = Chip(tr("In use"), "good") if in_use else Button(tr("Use"), partial(self._choose, name))
        fixed: list[QWidget] = [use] if not in_use and (refusal or managed().locks("model_file")) else []
        add(line, use)
        if name:
            outcome = Notice()
            question = tr("Remove this model, with its key or its downloaded file?")
            confirmation = Confirmation(question, tr("Remove the model"), partial(self._remove, name))
            test = Button(tr("Test"))
            test.clicked.connect(lambda: self._test(name, test, outcome))
            remove = Button(tr("Remove"), confirmation.show)
            add(line, test, remove)
            add(card.body, outcome, confirmation)
            fixed += [test] if refusal else [remove] if entry == provided_model() else []
        if fixed:
            line.insertWidget(1, locked(*fixed))
        return card

    def _test(self, name: str, button: Button, outcome: Notice) -> None:
        def ended(said: str, passed: bool) -> None:
            button.setEnabled(True)
            outcome.say(said, "good" if passed else "bad")

        button.setEnabled(False)
        outcome.say(tr("Trying the model…"), "plain")
        self._tasks.start(
            outcome,
            lambda task: self._catalog.test_saved(name, task.stop),
            lambda sentence: ended(sentence, True),
            lambda error: ended(in_words(error), False),
        )

    def _choose(self, name: str | None) -> None:
        self._change(lambda: self._use(name))

    def _remove(self, name: str) -> None:
        def remove() -> None:
            if name == self._chosen():
                self._use(None)
            self._catalog.remove(name)

        self._change(remove)

    def _change(self, work: Callable[[], None]) -> None:
        def failed(error: Exception) -> None:
            self._failed(error)
            self.changed.emit()

        self.problem.say("")
        self._last = self._tasks.start(self, lambda _: work(), lambda _: self.changed.emit(), failed, after=self._last)
