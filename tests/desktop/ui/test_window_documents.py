import pytest
from PySide6.QtWidgets import QPushButton

from connectors.documents import Document
from desktop.ui.answer.marks import Mark
from desktop.ui.files.document_card import DocumentCard


@pytest.fixture
def leave(tmp_path):
    path = tmp_path / "leave.md"
    path.write_text("# Leave\n\n## Holidays\n\nEveryone has 25 days of holiday.\n\n## Sickness\n\nTell your boss.\n")
    return path


def card_of(user, name):
    return next(card for card in user.all(DocumentCard) if name in user.text(card))


def test_a_dropped_document_is_asked_about_and_quoted(start, leave):
    user = start()
    user.drop(leave)
    assert user.page.current.conversation.about == {"documents": ("leave.md",)}
    assert "Leave\nleave.md · 2 passages" in user.text()
    user.answer("How many days of holiday?")
    user.click(user.all(Mark)[0])
    assert "Where 25 days comes from" in user.text(user.page.panel)
    assert "Everyone has 25 days of holiday." in user.text(user.page.panel)


def test_text_is_a_table_or_a_document_by_its_content(start, deals, tmp_path):
    table, notes = deals.rename(tmp_path / "deals.txt"), tmp_path / "notes.txt"
    notes.write_text("Lunch is free on Fridays.\nParking, however, is not.\nAsk at the desk.\n")
    user = start()
    user.drop(table, notes)
    assert user.page.current.conversation.about == {"files": ("deals",), "documents": ("notes.txt",)}
    assert "5 rows" in user.text() and "notes.txt · 1 passage" in user.text()


def test_a_broken_document_is_refused_in_words(start, tmp_path):
    (broken := tmp_path / "broken.docx").write_bytes(b"not a document")
    user = start()
    user.drop(broken)
    assert "“broken.docx”" in user.text(user.page.imports[0])
    assert user.page.current.conversation.about == {"sample": ()}


def test_documents_are_chosen_listed_and_removed(start, leave):
    start().drop(leave)
    user = start()
    user.from_menu(user.page.composer.subject, "Sample company")
    user.from_menu(user.page.composer.subject, "leave.md")
    assert user.page.current.conversation.about == {"documents": ("leave.md",)}
    user.click("Data")
    [only] = user.all(QPushButton, card_of(user, "Travel policy"))
    assert only.text() == "Ask in the sample"
    user.click("Remove", card_of(user, "leave.md"))
    user.click("Remove the document")
    assert "No documents yet" in user.text() and leave.exists()
    assert user.page.current.conversation.about == {"sample": ()}


def test_pages_without_text_are_named(start):
    user = start()
    card = DocumentCard(Document(name="a.pdf", title="A", passages=3, unread_pages=(2, 5)))
    card.setParent(user.window)
    card.show()
    assert "Pages 2, 5 have no text" in user.text(card)
