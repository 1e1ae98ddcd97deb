import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QFileDialog, QPushButton

from desktop.ui.kit import theme
from desktop.ui.reports.preview import Picture
from desktop.workspace import Workspace
from tests.desktop.reports import readers
from tests.desktop.reports.making import TODAY
from tests.desktop.ui.driver import Driver

pytestmark = pytest.mark.qt_log_ignore("This plugin does not support", extend=True)


@pytest.fixture
def user(qapp, qtbot, folder, takings, tmp_path, monkeypatch, caplog):
    """At the preview of a manager's report."""
    theme.follow_system(qapp)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "out"))
    user = Driver(Workspace(folder, today=TODAY), qtbot.waitUntil)
    try:
        user.drop(takings)
        user.answer("Amount by team in 2025")
        user.click("Manager report")
        assert "Here is what the report will read" in user.text()
        user.click("Run")
        yield user
    finally:
        user.close()
    assert [record for record in caplog.get_records("call") if record.name.startswith("desktop.ui")] == []


def test_reword_drop_save_and_run_again(user, tmp_path):
    assert user.all(Picture)
    assert "There is no target for this figure." in user.text()
    user.fill("The result 1", "Amount grew 52.0% to 750")
    user.click("Save in…")
    assert "cannot be typed over" in user.text()
    assert not (tmp_path / "out").exists()

    user.fill("The result 1", "Our best year: up 25.0%")
    data = user.named(QCheckBox, "Data")
    QTest.mouseClick(data, Qt.MouseButton.LeftButton, pos=QPoint(8, data.height() // 2))
    user.click("Save in…")
    book = next((tmp_path / "out").glob("*.xlsx")).read_bytes()
    assert "Our best year: up 25.0%" in readers.text_of("xlsx", book)
    assert "Data" not in readers.workbook(book).sheetnames

    user.click("3 slides")
    assert len(user.all(Picture)) == 3
    user.click("Save")
    assert len(list((tmp_path / "out").glob("*.pptx"))) == 1

    user.click("Run for another period")
    user.choose("Period", "2024")
    user.click("Run")
    user.click("All reports")
    assert "Amount by team · 2024" in user.text()
    assert "Amount by team · 2025" in user.text()


def test_sending_opens_a_draft_with_the_files(user, tmp_path):
    user.click("Send…")
    user.fill("To", "not an address")
    user.click("Draft the mail")
    assert "is not a mail address" in user.text()
    user.fill("To", "li.wei@qinglan.example")
    user.click("Draft the mail")
    assert "Amount by team - 2025 - Manager report.xlsx" in user.text()
    user.click(user.named(QPushButton, "Save a copy…"))
    (draft,) = user.workspace.desk.drafts()
    assert draft.state == "draft"
    assert next((tmp_path / "out").iterdir()).read_bytes() == draft.change.rows[0].attachments[-1].content


def test_the_companys_look_is_set_in_the_window(user):
    user.click("All reports")
    user.fill("Colour", "teal")
    user.click("Use this look")
    assert "“teal” is not a colour" in user.text()
    user.fill("Colour", "#007766")
    user.click("Use this look")
    assert user.workspace.reports.look().colour == "#007766"


def test_the_keyboard_reaches_each_report_and_nothing_is_read_twice(user):
    user.click("Ask")
    user.named(QPushButton, "Field brief").setFocus()
    user.press(Qt.Key.Key_Left)
    user.press(Qt.Key.Key_Return)
    user.settle()
    assert len(user.all(Picture)) == 3
    assert [report.role for report in user.workspace.reports.all()] == ["executive"]
