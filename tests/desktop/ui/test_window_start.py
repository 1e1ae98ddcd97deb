"""The first moments of the window, the smoke test, and a second start."""

import json
import re
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import ExitStack, closing
from importlib.metadata import packages_distributions

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from connectors import Unavailable
from desktop import installation
from desktop.store.startup_cache import read_startup_cache
from desktop.ui.shell.single_instance import SingleInstance
from desktop.ui.shell.window import MainWindow
from tests.desktop.ui.driver import EarlyDriver, Key
from tests.support import ROOT

START = """
import sys
from desktop.cli import main
for name in sys.argv[2].split():
    sys.modules[name] = None
status = main(["--workspace", sys.argv[1], *sys.argv[3:]])
print(*(name for name, module in sys.modules.items() if module), file=sys.stderr)
sys.exit(status)
"""


def command(folder, *arguments, without=""):
    return [sys.executable, "-c", START, folder, without, *arguments]


def smoke_test(folder, *arguments, without=""):
    ran = subprocess.run(
        command(folder, "--smoke-test", *arguments, without=without), capture_output=True, text=True, timeout=120
    )
    assert "Traceback" not in ran.stderr
    line = json.loads(ran.stdout)
    assert ran.returncode == (not line["ok"])
    return line, set(ran.stderr.split())


@pytest.fixture
def used(start, deals):
    """The folder of a workspace whose window was closed in mid-sentence."""
    user = start()
    user.drop(deals)
    user.answer("Amount by region")
    user.type(user.box, "Amount in")
    user.window.close()
    return user.workspace.folder


@pytest.fixture
def early(nothing_left_behind, workspace_at, tmp_path, qtbot):
    with ExitStack() as windows:
        yield lambda opening=workspace_at: windows.enter_context(
            closing(EarlyDriver(opening, read_startup_cache(tmp_path / "workspace"), qtbot.waitUntil))
        )


def place(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def test_nothing_moves_when_the_workspace_has_loaded(used, early):
    user = early()
    sidebar = user.window.sidebar

    def seen():
        composer = user.window.composer
        parts = (composer.box, composer.send, composer.subject, sidebar.recent, sidebar.model, sidebar.person)
        said = (user.box.toPlainText(), composer.subject.text(), sidebar.person.text())
        return [*map(place, parts), *said, sidebar.recent.currentIndex().data(), user.box.hasFocus()]

    before = seen()
    assert before[-5:] == ["Amount in", "deals", "Wang Fang", "Amount by region", True]
    assert "Nothing leaves" not in user.text(), "where data goes is not said from memory"
    user.load()
    assert seen() == before


def test_what_is_sent_and_typed_before_the_load_is_asked_and_kept(used, early):
    user = early()
    user.ask("Amount in the North")
    assert "Amount in the North" in user.text()
    user.type(user.box, "and the Soth")
    user.press(Key.Key_Left)
    user.press(Key.Key_Left)
    user.load()
    assert [view.request for view in user.page.current.views] == ["Amount by region", "Amount in the North"]
    assert user.last.form
    user.box.setFocus()
    user.press("u")
    assert user.box.toPlainText() == "and the South"


def test_a_file_and_a_page_chosen_before_the_load_are_acted_on(early, deals):
    user = early()
    user.drop(deals, settle=False)
    user.click("Activity", settle=False)
    user.load()
    assert user.page.current.conversation.about == {"files": ("deals",)}
    assert user.window.pages.activity.isVisible()


def test_an_input_method_is_not_interrupted_by_the_load(early):
    user = early()
    QApplication.sendEvent(user.box, QInputMethodEvent("huadong", []))
    user.window.wake()
    user.until(lambda: user.window.loader.idle)
    assert user.window.session is None
    chosen = QInputMethodEvent()
    chosen.setCommitString("华东")
    QApplication.sendEvent(user.box, chosen)
    user.until_ready()
    assert user.page.composer.box.toPlainText() == "华东"


def test_closing_before_the_load_loses_nothing(used, early):
    user = early()
    user.ask("Sent too early", settle=False)
    user.type(user.box, "Half typed")
    user.window.close()
    assert read_startup_cache(used).typed == "Sent too early\nHalf typed"


def test_a_workspace_that_does_not_open_says_why_and_can_be_tried_again(early, workspace_at):
    faults = [Unavailable("The disk is full.", "Make room.")]

    def opening():
        if faults:
            raise faults.pop()
        return workspace_at()

    user = early(opening)
    user.type(user.box, "Still here")
    user.window.wake()
    user.until(lambda: "The disk is full. Make room." in user.text())
    user.click("Try again", settle=False)
    user.until_ready()
    assert user.page.composer.box.toPlainText() == "Still here"


def test_size_and_place_are_remembered(start):
    user = start()
    user.window.setGeometry(0, 60, 1100, 640)
    user.window.close()
    with closing(MainWindow(user.workspace)) as again:
        # The screen of the tests is narrower than the window, so Qt corrects the width.
        assert (again.geometry().top(), again.height()) == (60, 640)
        again.deleteLater()


def test_the_smoke_test_loads_nothing_slow_and_leaves_a_used_workspace_as_it_was(used):
    before = (used / "workspace.sqlite").read_bytes()
    line, modules = smoke_test(used)
    assert (line["ok"], line["loaded"]) == (True, False)
    assert "PySide6.QtWidgets" in modules
    assert not {"duckdb", "pydantic", "sqlite_utils", "httpx", "desktop.workspace", "role_templates"} & modules
    assert (used / "workspace.sqlite").read_bytes() == before

    assert "missing from this computer: duckdb" in smoke_test(used, without="duckdb")[0]["error"]
    assert not smoke_test(used, "--as", "nobody")[0]["ok"]
    (used / "files" / "tables.sqlite").write_text("damaged" * 100)
    assert "could not use its files" in smoke_test(used)[0]["error"]


def test_the_smoke_test_waits_for_a_new_workspace_and_fails_on_one_that_cannot_be_used(tmp_path, deals):
    line, _ = smoke_test(tmp_path / "new")
    assert (line["ok"], line["loaded"]) == (True, True)
    with closing(sqlite3.connect(tmp_path / "new" / "workspace.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    assert "newer version" in smoke_test(tmp_path / "new")[0]["error"]
    assert "could not use its files" in smoke_test(deals)[0]["error"]


def test_every_library_that_the_start_looks_for_is_a_dependency():
    def plain(name):
        return re.match(r"[\w.-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    asked_for, made_by = {*map(plain, project["dependencies"]), "pydantic-core"}, packages_distributions()
    libraries = [name for name in installation.NEEDED if not name.startswith(("desktop", "connectors", "role_"))]
    assert [name for name in libraries if not asked_for & {*map(plain, made_by[name])}] == []


def test_a_second_start_calls_the_first_window_and_ends(tmp_path, qtbot):
    first, elsewhere = SingleInstance(tmp_path / "one"), SingleInstance(tmp_path / "other")
    assert first.claim()
    assert elsewhere.claim()
    with subprocess.Popen(command(tmp_path / "one"), stderr=subprocess.DEVNULL) as second:
        try:
            qtbot.waitSignal(first.called, timeout=60_000).wait()
            assert second.wait(60) == 0
        finally:
            second.kill()
    assert not (tmp_path / "one" / "workspace.sqlite").exists()
    first.release()
    next_one = SingleInstance(tmp_path / "one")
    assert next_one.claim()
    for each in (next_one, elsewhere):
        each.release()
