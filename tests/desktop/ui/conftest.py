import gc
import shutil
import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from desktop.preferences import Preferences
from desktop.ui.kit import language, theme
from desktop.workspace import Workspace
from tests.desktop.ui.driver import Driver
from tests.support import SAMPLE_DAY

TODAY = SAMPLE_DAY
DEALS = """Deal,Region,Stage,Closed,Amount,Discount
Alder,North,Open,2025-01-15,100.50,15%
Birch,North,Won,2025-03-20,200,5%
Cedar,South,Open,2025-04-25,400,0%
Dogwood,South,Won,2024-06-30,800,10%
Elm,West,Open,2024-07-14,-50,0%
"""


def pytest_itemcollected(item):
    # The screenless platform has no window manager, and says so whenever a window asks for one.
    item.add_marker(pytest.mark.qt_log_ignore("This plugin does not support", extend=True))


@pytest.fixture(scope="session")
def themed(qapp):
    theme.follow_system(qapp)


@pytest.fixture(autouse=True)
def nothing_left_behind(themed, qtbot, caplog):
    """A widget or a thread that outlives its test fails it, and so does an error that the window only logged."""
    threads = set(threading.enumerate())
    yield
    gc.collect()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert QApplication.topLevelWidgets() == []
    assert {thread for thread in threading.enumerate() if thread.name == "task" or not thread.daemon} <= threads
    assert [record.exc_info for record in caplog.get_records("call") if record.name.startswith("desktop.ui")] == []


@pytest.fixture
def own_preferences(themed, qapp, monkeypatch):
    """For a test that changes the language or the theme, which hold for the whole process."""
    monkeypatch.delenv("COUNTERSIGN_LANGUAGE", raising=False)
    yield
    language.speak(qapp, Preferences("en"))
    theme.choose(qapp, "light")


@pytest.fixture
def workspace_at(tmp_path, generated_sample):
    shutil.copytree(generated_sample, tmp_path / "workspace" / "sample")
    return lambda **options: Workspace(tmp_path / "workspace", today=TODAY, **options)


@pytest.fixture
def start(nothing_left_behind, qtbot, workspace_at):
    """Opens the window. Calling it again closes it and opens another on the same workspace."""
    opened = []

    def start(**options):
        if opened:
            opened.pop().close()
        opened.append(Driver(workspace_at(**options), qtbot.waitUntil))
        return opened[0]

    yield start
    if opened:
        opened.pop().close()


@pytest.fixture
def deals(tmp_path):
    path = tmp_path / "deals.csv"
    path.write_text(DEALS)
    return path


@pytest.fixture
def with_deals(start, deals):
    user = start()
    user.drop(deals)
    return user
