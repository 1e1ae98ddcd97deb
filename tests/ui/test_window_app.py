"""Starting the window, its Data page, and what holds on every page."""

import json
import subprocess
import sys

from desktop.ui.answer.marks import Mark
from desktop.ui.kit.layout import in_reading_order

SMOKE_TEST = """
import sys
from pathlib import Path
from desktop.ui.app import run
from desktop.workspace import Workspace
status = run(lambda: Workspace(Path(sys.argv[1])), smoke_test=True)
assert not {"duckdb", "pydantic_ai", "httpx", "keyring"} & sys.modules.keys()
sys.exit(status)
"""


def smoke_test(folder):
    ran = subprocess.run([sys.executable, "-c", SMOKE_TEST, folder], capture_output=True, text=True, timeout=120)
    assert "Traceback" not in ran.stderr
    return ran.returncode, json.loads(ran.stdout)


def test_the_smoke_test_opens_a_used_workspace_and_leaves_it_as_it_was(with_deals, start):
    with_deals.answer("Amount by region")
    with_deals.ask("Amount in the North")
    with_deals.type(with_deals.box, "Half typed")
    status, line = smoke_test(start().workspace.folder)
    assert (status, line["ok"]) == (0, True)
    assert start().box.toPlainText() == "Half typed"


def test_a_workspace_that_cannot_open_is_said_plainly(deals):
    status, line = smoke_test(deals)
    assert (status, line["ok"]) == (1, False)
    assert "could not use its files" in line["error"]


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
