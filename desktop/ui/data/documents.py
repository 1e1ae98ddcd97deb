"""The documents on the Data page: the person's own, and the sample's policies."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from connectors import tr
from connectors.documents import Document, Library
from desktop.ui.ask.subjects import about_document
from desktop.ui.files.document_card import DocumentCard
from desktop.ui.kit.controls import Button, Confirmation
from desktop.ui.kit.layout import add, clear, column
from desktop.ui.kit.states import Placeholder
from desktop.ui.kit.tasks import Tasks, in_words
from desktop.ui.kit.text import Label, Notice
from desktop.ui.kit.tokens import WIDE


class DocumentLists(QObject):
    """`own` and `built_in` are for the page to place."""

    ask_requested = Signal(object)
    removed = Signal(str)

    def __init__(self, library: Library, tasks: Tasks, parent: QObject) -> None:
        super().__init__(parent)
        self._library, self._tasks = library, tasks
        self._shown: tuple[Document, ...] | None = None
        self.own, self.built_in = column(Label(tr("Looking…"), "small"), gap=WIDE), column(gap=WIDE)

    def refresh(self) -> None:
        self._tasks.start(self, lambda _: self._library.documents(), self._show, self._failed)

    def _failed(self, error: Exception) -> None:
        self._shown = None
        clear(self.own)
        add(self.own, Notice(in_words(error), "bad"))

    def _show(self, documents: tuple[Document, ...]) -> None:
        if documents == self._shown:
            return
        self._shown = documents
        clear(self.own)
        clear(self.built_in)
        for document in documents:
            add(self.built_in if document.built_in else self.own, self._card(document))
        if not self.own.count():
            none = tr("No documents yet. Drop a PDF, Word, Markdown or text file anywhere on this window.")
            placeholder = Placeholder("card")
            add(self.own, placeholder)
            placeholder.empty("", none)

    def _card(self, document: Document) -> DocumentCard:
        card = DocumentCard(document)
        ask = tr("Ask in the sample") if document.built_in else tr("Ask about it")
        add(card.head, Button(ask, partial(self.ask_requested.emit, about_document(document))))
        if not document.built_in:
            warning = tr("Stop searching this document? Your own file stays as it is.")
            confirmation = Confirmation(warning, tr("Remove the document"), partial(self._take_away, document.name))
            add(card.head, Button(tr("Remove"), confirmation.show))
            add(card.body, confirmation)
        return card

    def _take_away(self, name: str) -> None:
        self._tasks.start(self, lambda _: self._library.remove(name), lambda _: self.removed.emit(name))
