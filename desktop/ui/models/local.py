"""Getting a model that runs on this computer: a download, or a file."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from connectors import Stopped, tr
from desktop.models.allowed import why_not_download
from desktop.models.catalog import Downloadable, ModelCatalog, ModelEntry, downloadable
from desktop.ui.kit.controls import Button, progress_bar
from desktop.ui.kit.layout import Surface, add, column, row, rule
from desktop.ui.kit.locked import locked
from desktop.ui.kit.tasks import Task, Tasks, in_words
from desktop.ui.kit.text import Chip, Label, Notice
from desktop.ui.kit.tokens import GAP, TIGHT

_BAR_STEPS = 1000


def _size(count: int) -> str:
    if count >= 1e9:
        return tr("{size:.1f} GB").format(size=count / 1e9)
    return tr("{size:.0f} MB").format(size=count / 1e6)


class DownloadRow(QWidget):
    added = Signal(str)

    def __init__(self, model: Downloadable, catalog: ModelCatalog, tasks: Tasks) -> None:
        super().__init__()
        self._model, self._catalog, self._tasks = model, catalog, tasks
        self._task: Task | None = None
        self._offer = tr("Download {size}").format(size=_size(model.download_bytes))
        self.button = Button(self._offer, self._pressed)
        self.button.setAccessibleDescription(model.name)
        self.bar, self.outcome = progress_bar(tr("Download of {name}").format(name=model.name)), Notice()
        name = row(Label(model.name, "strong", wrap=False))
        add(name, *([Chip(tr("recommended"), "accent")] if model.recommended else []), None)
        line = row(column(name, Label(model.description, "small"), gap=2), self.button)
        if why_not_download(model):
            line.insertWidget(1, locked(self.button))
        line.setStretch(0, 1)
        column(line, self.bar, self.outcome, on=self)
        self.bar.hide()

    @property
    def is_running(self) -> bool:
        return self._task is not None

    def _pressed(self) -> None:
        if self._task:
            self._task.stop.stop()
            return
        name = self._model.name
        self.button.say(tr("Stop"))
        self.bar.setRange(0, 0)
        self.bar.show()
        self.outcome.say(tr("Starting the download…"), "plain")
        self._task = self._tasks.start(
            self,
            lambda task: self._catalog.download(name, lambda *news: task.report(news), task.stop),
            self._done,
            self._failed,
            progress=self._progressed,
        )

    def _progressed(self, news: tuple[int, int, str]) -> None:
        done, whole, doing = news
        self.bar.setRange(0, _BAR_STEPS if whole else 0)
        self.bar.setValue(_BAR_STEPS * done // max(whole, 1))
        amount = tr("{done} of {whole}").format(done=_size(done), whole=_size(whole)) if whole else ""
        self.outcome.setText(f"{doing}  {amount}")

    def _rest(self, offer: str) -> None:
        self._task = None
        self.bar.hide()
        self.button.say(offer)

    def _done(self, entry: ModelEntry) -> None:
        self._rest(self._offer)
        self.outcome.say(tr("Downloaded, and now in use."), "good")
        self.added.emit(entry.name)

    def _failed(self, error: Exception) -> None:
        self._rest(tr("Resume") if isinstance(error, Stopped) else self._offer)
        if isinstance(error, Stopped):
            self.outcome.say(tr("Stopped. What has arrived is kept."), "plain")
        else:
            self.outcome.say(in_words(error))


class LocalModels(Surface):
    added = Signal(str)

    def __init__(self, catalog: ModelCatalog, tasks: Tasks) -> None:
        super().__init__(gap=GAP + 2)
        self._catalog, self._tasks = catalog, tasks
        told = tr("Nothing leaves this computer. It is slower than a service, and more often needs correcting.")
        add(self.body, column(Label(tr("Run a model on this computer"), "heading"), Label(told, "small"), gap=TIGHT))
        for model in downloadable():
            download = DownloadRow(model, catalog, tasks)
            download.added.connect(self.added)
            add(self.body, rule(), download)
        self.outcome = Notice()
        own = row(
            Label(tr("A model file that you already have"), "strong"), Button(tr("Choose a model file…"), self._choose)
        )
        own.setStretch(0, 1)
        add(self.body, rule(), own, self.outcome)

    def _choose(self) -> None:
        chosen, _ = QFileDialog.getOpenFileName(self, tr("Choose a model"), "", tr("Model files (*.gguf)"))
        if chosen:
            self.outcome.say("")
            self._tasks.start(
                self,
                lambda _: self._catalog.add_file(Path(chosen)),
                lambda entry: self.added.emit(entry.name),
                lambda error: self.outcome.say(in_words(error)),
            )
