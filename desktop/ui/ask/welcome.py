"""A conversation before its first request: what it is about, and questions to begin with."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from connectors import Connector, Dataset, tr
from connectors.documents import Document, Library
from desktop.assistant.assistant import Assistant
from desktop.assistant.dictionary.dictionary import DOCUMENTS
from desktop.ui.ask.subjects import SAMPLE, About, covers
from desktop.ui.dataset_card import DatasetCard
from desktop.ui.document_card import DocumentCard
from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import Surface, add, clear, column, row
from desktop.ui.kit.text import Chip, Label, Notice
from desktop.ui.tasks import Tasks, in_words
from desktop.ui.tokens import GAP, MARGIN, TIGHT, WIDE


class Welcome(QWidget):
    asked = Signal(str)
    attach_requested = Signal()
    page_requested = Signal(str)

    def __init__(self, about: About) -> None:
        super().__init__()
        self._about = about
        self.suggestions: list[Button] = []
        self._cards, self._questions = column(gap=WIDE), column(Label(tr("Finding questions to begin with…"), "small"))
        self._documents = column(gap=WIDE)
        box = column(gap=WIDE, on=self)
        if SAMPLE not in about:
            add(box, self._cards, self._documents, self._questions)
            return
        box.setContentsMargins(0, 3 * MARGIN, 0, 0)
        promise = tr(
            "Ask in your own words. You check what was understood, every figure opens to its rows, "
            "and nothing changes until you sign."
        )
        sample = tr("Its data and its people are made up, so try anything.")
        own = column(
            Label(tr("Or use a file of your own"), "strong"),
            Label(
                tr("Drop an Excel, CSV, PDF or Word file anywhere on this window. Your file is never changed."), "small"
            ),
            gap=2,
        )
        offer = row(own, Button(tr("Choose a file…"), self.attach_requested.emit), gap=WIDE)
        offer.setStretch(0, 1)
        add(box, column(Label(tr("What would you like to know?"), "hero"), Label(promise, "muted"), gap=TIGHT + 2))
        box.addSpacing(WIDE)
        label = row(Chip(tr("Sample company"), "accent"), Label(sample, "small"))
        add(box, label, self._questions)
        box.addSpacing(WIDE)
        add(box, Surface(offer))

    def load(self, assistant: Assistant, access: Mapping[str, Connector], library: Library, tasks: Tasks) -> None:
        about = self._about

        def described() -> list[Dataset]:
            own = [connection for connection in about if connection not in (SAMPLE, DOCUMENTS)]
            return [each for name in own for each in access[name].describe() if covers(about, name, each.name)]

        if DOCUMENTS in about:
            tasks.start(self, lambda _: library.documents(), self._show_documents, self._failed)
        tasks.start(self, lambda _: described(), self._show_data, self._failed)
        tasks.start(self, lambda _: assistant.suggestions(about), self._show_questions, self._failed)

    def _failed(self, error: Exception) -> None:
        clear(self._questions)
        add(self._questions, Notice(in_words(error), "bad"))

    def _show_data(self, datasets: list[Dataset]) -> None:
        add(self._cards, *(DatasetCard(dataset, datasets, opened=len(datasets) == 1) for dataset in datasets))

    def _show_documents(self, documents: tuple[Document, ...]) -> None:
        own = [each for each in documents if not each.built_in and covers(self._about, DOCUMENTS, each.name)]
        how = tr("Ask in the words that the document would use. The answer quotes it, and a figure opens its passage.")
        add(self._documents, *map(DocumentCard, own), Label(how, "muted"))

    def _show_questions(self, questions: list[str]) -> None:
        clear(self._questions)
        grid = QGridLayout()
        grid.setSpacing(GAP)
        self.suggestions = [Button(text, partial(self.asked.emit, text), "suggestion") for text in questions]
        for place, button in enumerate(self.suggestions):
            grid.addWidget(button, place // 2, place % 2)
            grid.setColumnStretch(place % 2, 1)
        if questions and SAMPLE not in self._about:
            add(self._questions, Label(tr("Questions to begin with"), "small"))
        add(self._questions, grid)
