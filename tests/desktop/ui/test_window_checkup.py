import threading
import zipfile
from contextlib import closing

from PySide6.QtWidgets import QDialog, QFileDialog

from desktop.store.startup_cache import StartupCache
from desktop.ui.shell.window import MainWindow
from desktop.workspace import Workspace
from tests.desktop.connections.conftest import depot
from tests.desktop.models.conftest import vault
from tests.desktop.ui.driver import EarlyDriver

__all__ = ["depot", "vault"]


def test_the_checks_run_when_asked_can_be_stopped_and_are_saved(start, depot, tmp_path, monkeypatch):
    user = start()
    user.workspace.connections.add("depot", "Stock", {"url": depot.url, "token": "lapsed"})
    user.click("Check-up")
    assert depot.requests == []

    depot.held = threading.Event()
    user.click("Run the checks", settle=False)
    user.until(lambda: "Certificates" in user.text())
    user.click("Stop")
    assert "Stopped." in user.text()
    assert "Connection · Stock" not in user.text()

    depot.held.set()
    user.click("Run the checks")
    assert "Failed: 1." in user.text()
    assert "Sign in again." in user.text()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "支持 包.zip"), ""))
    user.click("Save a support bundle…")
    with zipfile.ZipFile(tmp_path / "支持 包.zip") as bundle:
        assert b"SignInNeeded" in bundle.read("checks.json")


def test_a_workspace_that_does_not_open_can_be_checked(qtbot, tmp_path, monkeypatch):
    (folder := tmp_path / "workspace").mkdir()
    (folder / "workspace.sqlite").write_text("damaged" * 100)
    monkeypatch.setattr("tests.desktop.ui.driver.MainWindow", lambda *given: MainWindow(*given, folder))
    with closing(EarlyDriver(lambda: Workspace(folder), StartupCache(), qtbot.waitUntil)) as user:
        user.window.wake()
        user.settle()
        user.click("Check-up")
        [dialog] = user.all(QDialog)
        assert "workspace.sqlite is damaged." in user.text(dialog)
        dialog.close()
