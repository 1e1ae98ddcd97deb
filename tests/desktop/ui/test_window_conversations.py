"""The sidebar: searching, renaming, pinning and deleting conversations, and whom the sample is viewed as."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.desktop.ui.driver import Key, cells

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def user(with_deals):
    with_deals.answer("Amount by region")
    with_deals.answer("Amount in the South")
    with_deals.click("+ New conversation")
    with_deals.answer("Set the stage of Alder to Won")
    return with_deals


def titles(user):
    user.settle()
    model = user.window.sidebar.recent.model()
    return [model.index(place).data() for place in range(model.rowCount())]


def from_its_menu(user, place, entry):
    recent = user.window.sidebar.recent
    line = recent.visualRect(recent.model().index(place))
    QTest.mouseClick(recent.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(line.right() - 10, line.center().y()))
    user.pick_from_menu(entry)


def test_a_conversation_is_found_by_any_of_its_requests(user):
    user.press(Key.Key_K, CONTROL)
    user.type(user.window.focusWidget(), "south AMOUNT")
    assert titles(user) == ["Amount by region"]
    user.press(Key.Key_Return)
    user.press(Key.Key_Return)
    user.settle()
    assert user.last.request == "Amount in the South"
    user.fill("Search the conversations", "%")
    assert (titles(user), "Nothing matches." in user.text(user.window.sidebar)) == ([], True)
    user.press(Key.Key_Escape)
    assert len(titles(user)) == 2


def test_a_name_and_a_pin_outlast_more_requests_and_a_restart(user, start):
    from_its_menu(user, 1, "Pin to the top")
    from_its_menu(user, 0, "Rename")
    user.type(user.window.focusWidget(), "<b>区域</b> & more")
    user.press(Key.Key_Return)
    assert titles(user) == ["<b>区域</b> & more", "Set the stage of Alder to Won"]
    user.click_cell(user.window.sidebar.recent, 0, 0)
    user.answer("Amount in the North")
    user.click_cell(user.window.sidebar.recent, 1, 0)
    user.answer("Amount in the West")
    user = start()
    assert titles(user) == ["<b>区域</b> & more", "Set the stage of Alder to Won"]
    from_its_menu(user, 0, "Unpin")
    assert titles(user)[0] == "Set the stage of Alder to Won"


def test_deleting_asks_first_is_logged_and_keeps_the_draft(user):
    for answer in ("Keep it", "Delete"):
        assert len(titles(user)) == 2
        user.window.sidebar.recent.setFocus()
        user.press(Key.Key_Delete)
        user.click(answer, QApplication.activePopupWidget())
    assert (titles(user), user.page.current.views) == (["Amount by region"], [])
    user.click("Approvals")
    user.click("Sign and apply")
    assert "Done." in user.text()
    user.click("Activity")
    said = [row[2] for row in cells(user.window.pages.activity.table)]
    assert "Deleted the conversation “Set the stage of Alder to Won”" in said
    assert user.workspace.store.log.verify().fault is None


def test_view_as_stays_for_an_own_file_and_ticks_the_person(with_deals):
    with_deals.click(with_deals.window.sidebar.person)
    menu = QApplication.activePopupWidget()
    assert [entry.text() for entry in menu.actions() if entry.isChecked()] == ["Wang Fang · Sales manager"]
    menu.close()
