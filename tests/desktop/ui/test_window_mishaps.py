"""What the window does when something goes wrong."""

import logging
import sys

import pytest
from PySide6.QtWidgets import QFileDialog

from connectors import Unavailable
from desktop.approvals.activity import Activity
from desktop.approvals.approvals import Approvals
from desktop.reports.reports import Reports
from desktop.store.startup_cache import read_startup_cache


def test_an_unexpected_error_is_calm_keeps_the_typing_and_reports_no_data(with_deals, monkeypatch, tmp_path, caplog):
    user, report = with_deals, tmp_path / "report.txt"

    def breaks(*_, **__):
        try:
            (tmp_path / "Harbour General.xlsx").read_text()
        except OSError as error:
            raise KeyError("Harbour General owes 420000") from error

    monkeypatch.setattr(Activity, "entries", breaks)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(report), ""))
    caplog.set_level(logging.CRITICAL, "desktop.ui.kit.tasks")
    user.type(user.box, "Half typed about Alder")
    user.click("Activity")
    assert "Your work is kept" in user.text(user.window.banner)
    assert "Harbour" not in user.text()
    assert read_startup_cache(user.workspace.folder).typed == "Half typed about Alder"
    user.click("Save a report for IT…")
    written = report.read_text("utf-8")
    for useful in ("builtins.KeyError", "FileNotFoundError (errno 2)", "desktop.ui.activity.page, line", "duckdb "):
        assert useful in written
    for private in ("Harbour", "420000", "Alder", "deals", "Wang", str(tmp_path), sys.prefix):
        assert private not in written


@pytest.mark.parametrize(
    ("page", "source", "method", "empty"),
    [
        ("Approvals", Approvals, "drafts", "Nothing is waiting for you"),
        ("Activity", Activity, "entries", "Nothing has happ"),
        ("Reports", Reports, "all", "No reports yet"),
    ],
)
def test_a_page_that_cannot_be_read_says_why_and_tries_again(start, monkeypatch, page, source, method, empty):
    def out_of_reach(*_, **__):
        raise Unavailable("It is out of reach.")

    user = start()
    with monkeypatch.context() as patch:
        patch.setattr(source, method, out_of_reach)
        user.click(page)
    assert "It is out of reach." in user.text()
    user.click("Try again")
    assert empty in user.text()
