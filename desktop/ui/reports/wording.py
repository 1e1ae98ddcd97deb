"""A report's sections and sentences, to be dropped and reworded. Figures cannot be typed over."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from connectors import InvalidInput, tr
from connectors.base.i18n import sentences
from desktop.ui.kit.controls import is_enter, literal
from desktop.ui.kit.layout import add, column
from desktop.ui.kit.text import Label, Notice
from desktop.ui.kit.tokens import GAP, TIGHT, WIDE
from role_templates.document import Document, Edits, Text


class SentenceBox(QPlainTextEdit):
    """As high as its text."""

    def __init__(self, name: str, text: str) -> None:
        super().__init__(text)
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not is_enter(event):
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        text = self.document().documentLayout().blockBoundingRect(self.document().firstBlock()).height()
        frame = self.contentsMargins().top() + self.contentsMargins().bottom()
        self.setFixedHeight(int(text + self.document().documentMargin()) + frame + 2)


class WordingColumn(QWidget):
    edited = Signal()

    def __init__(self, document: Document, edits: Edits) -> None:
        super().__init__()
        self._boxes: list[tuple[Text, SentenceBox, Notice]] = []
        self._kept: dict[str, QCheckBox] = {}
        self._edits = edits
        hint = Label(tr("Reword any sentence, or untick a section. The figures stay as they were read."), "small")
        body = column(hint, Label(tr("Title"), "field"), self._sentence(document.title, tr("Title")), gap=GAP, on=self)
        for section in document.sections:
            kept = self._kept[section.key] = QCheckBox(literal(section.title))
            kept.setAccessibleName(section.title)
            kept.setMinimumWidth(1)
            sentences = QWidget()
            names = (f"{section.title} {place}" for place in range(1, len(section.texts) + 1))
            column(*map(self._sentence, section.texts, names), gap=TIGHT, on=sentences)
            body.addSpacing(TIGHT)
            add(body, kept, sentences)
            kept.setChecked(section.key not in edits.dropped)
            sentences.setVisible(kept.isChecked())
            kept.toggled.connect(sentences.setVisible)
            kept.toggled.connect(self.edited)
        if document.left_out:
            body.addSpacing(WIDE)
            add(body, Label(tr("Left out, because the data cannot support it"), "field"))
            add(body, *(Label(f"{each.title} · {each.reason}", "small") for each in document.left_out))

    def edits(self) -> Edits:
        """Raises `InvalidInput` while a sentence has a figure typed over."""
        dropped = tuple(key for key, kept in self._kept.items() if not kept.isChecked())
        shown = [(text, box) for text, box, _ in self._boxes if text.key.partition("/")[0] not in dropped]
        typed = {text: text.reworded(box.toPlainText()).text for text, box in shown}
        return Edits(wording={text.key: new for text, new in typed.items() if new != text.text}, dropped=dropped)

    def _sentence(self, text: Text, name: str) -> QWidget:
        box, refusal, holder = SentenceBox(name, self._edits.wording.get(text.key, text.text)), Notice(), QWidget()
        column(box, refusal, gap=TIGHT, on=holder)
        self._boxes.append((text, box, refusal))
        box.textChanged.connect(partial(self._typed, text, box, refusal))
        return holder

    def _typed(self, text: Text, box: SentenceBox, refusal: Notice) -> None:
        try:
            text.reworded(box.toPlainText())
            refusal.say("")
        except InvalidInput as error:
            refusal.say(sentences(str(error), tr("It was: {text}").format(text=text.text)))
        self.edited.emit()
