"""Switching the subject, and what holds on every page."""

from desktop.ui.answer.marks import Mark
from desktop.ui.kit.layout import in_reading_order


def test_the_subject_is_switched_and_a_file_is_removed(with_deals, deals):
    user = with_deals
    user.from_menu(user.page.composer.subject, "Sample company")
    assert user.window.sidebar.view_as.isVisible()
    user.click("Data")
    user.click("Ask about it")
    assert user.page.current.conversation.about == {"files": ("deals",)}
    user.click("Data")
    user.click("Remove")
    assert user.workspace.files.describe()
    user.click("Remove the copy")
    assert "No files yet" in user.text()
    assert user.page.current.conversation.about == {"sample": ()}
    assert deals.exists()


def test_every_control_has_a_name_and_fits_a_small_screen(with_deals):
    user = with_deals

    def check():
        assert (user.window.width(), user.window.height()) == (1280, 720)
        for control in in_reading_order(user.window):
            assert control.accessibleName() or control.text(), control
            assert control.mapTo(user.window, control.rect().topRight()).x() < 1280, control

    check()
    user.answer("Amount by region")
    user.click(user.all(Mark)[0])
    user.ask("Amount in the North in 2025")
    check()
    user.answer("Set the stage of Alder to Won")
    user.click("Review")
    user.click("Edit")
    for page in ("Ask", "Approvals", "Data", "Models"):
        user.click(page)
        check()
