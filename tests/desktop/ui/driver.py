"""A person at the real window: finds things by what they say, and uses the mouse and the keyboard."""

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPlainTextEdit, QPushButton, QTextEdit

from desktop.ui.kit.layout import reveal
from desktop.ui.kit.picker import Picker
from desktop.ui.shell.sidebar import settings_names
from desktop.ui.shell.window import MainWindow

Key = Qt.Key


class Driver:
    def __init__(self, workspace, wait_until):
        self.workspace, self._wait_until = workspace, wait_until
        self.window = MainWindow(workspace)
        self.window.painted.connect(self.window.wake)
        self._show()
        self.until_ready()

    def _show(self):
        self.window.resize(1280, 720)
        self.window.show()
        self.window.activateWindow()

    def until_ready(self):
        self.until(lambda: "Checking" not in self.window.sidebar.privacy.text())
        self.settle()

    @property
    def page(self):
        return self.window.pages.ask

    @property
    def last(self):
        return self.page.current.views[-1]

    @property
    def box(self):
        return self.window.composer.box

    def until(self, condition):
        self._wait_until(lambda: bool(condition()), timeout=60_000)

    def settle(self):
        """Until no work runs, and what it led to has been laid out."""
        for _ in range(3):
            self.until(lambda: self.window.tasks.idle and self.window.loader.idle)
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def close(self):
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.workspace.close()

    def all(self, kind, within=None):
        return [each for each in (within or self.window).findChildren(kind) if each.isVisible()]

    def named(self, kind, name, within=None):
        found = [each for each in self.all(kind, within) if each.accessibleName() == name]
        assert found, f"no {name!r} among {[each.accessibleName() for each in self.all(kind, within)]}"
        return found[-1]

    def text(self, within=None):
        labels = [label.text() for label in self.all(QLabel, within)]
        prose = [each.toPlainText().replace("\u00a0", "") for each in self.all(QTextEdit, within)]
        return "\n".join([*labels, *prose])

    def click(self, button, within=None, *, settle=True):
        if button in settings_names().values() and not any(b.accessibleName() == button for b in self.all(QPushButton)):
            self.click(self.window.sidebar.pages["settings"])
        button = self.named(QPushButton, button, within) if isinstance(button, str) else button
        assert button.isEnabled()
        reveal(button)
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)
        if settle:
            self.settle()

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick((QApplication.activePopupWidget() or self.window).focusWidget(), key, modifier)

    def type(self, control, text):
        control.setFocus()
        control.selectAll()
        QTest.keyClick(control, Key.Key_Delete)
        for character in text:
            QApplication.sendEvent(
                control, QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, character)
            )

    def fill(self, name, text, within=None):
        lines = [each for each in self.all(QLineEdit, within) if each.accessibleName() == name]
        self.type(lines[-1] if lines else self.named(QPlainTextEdit, name, within), text)

    def ask(self, request, *, settle=True):
        self.type(self.box, request)
        QTest.keyClick(self.box, Key.Key_Return)
        if settle:
            self.settle()

    def answer(self, request):
        self.ask(request)
        assert self.last.form, self.text(self.last)
        self.click("Run")

    def choose(self, name, *labels, within=None):
        """In a list of several choices, this ticks or unticks each label."""
        self.named(Picker, name, within).showPopup()
        self.choose_in_popup(*labels)

    def choose_in_popup(self, *labels):
        popup = QApplication.activePopupWidget()
        for label in labels:
            if popup.search.isVisible():
                self.type(popup.search, label)
            model = popup.list.model()
            index = next(i for i in map(model.index, range(model.rowCount())) if label in i.data())
            popup.list.scrollTo(index)
            QTest.mouseClick(
                popup.list.viewport(), Qt.MouseButton.LeftButton, pos=popup.list.visualRect(index).center()
            )
        popup.close()
        self.settle()

    def click_cell(self, table, row, column, *, box=False):
        cell = table.visualRect(table.model().index(row, column))
        place = QPoint(cell.left() + 15, cell.center().y()) if box else cell.center()
        QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=place)
        self.settle()

    def drop(self, *paths, onto=None, settle=True):
        """Through the window system's side of Qt, which finds the widget that takes it."""
        dragged = QMimeData()
        dragged.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        onto = onto or self.window
        place = onto.mapTo(self.window, onto.rect().center()).toPointF()
        how = (Qt.DropAction.CopyAction, dragged, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(self.window.windowHandle(), QDragEnterEvent(place, *how))
        QApplication.sendEvent(self.window.windowHandle(), QDropEvent(place, *how))
        if settle:
            self.settle()

    def view_as(self, title):
        self.from_menu(self.window.sidebar.person, title)

    def from_menu(self, button, text):
        self.click(button)
        self.pick_from_menu(text)

    def pick_from_menu(self, text):
        menu = QApplication.activePopupWidget()
        entry = next(action for action in menu.actions() if text in action.text())
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(entry).center())
        self.settle()


class EarlyDriver(Driver):
    """At a window that has painted, and whose workspace does not load until `load`."""

    def __init__(self, open_workspace, cached, wait_until):
        self.workspace, self._wait_until = None, wait_until

        def opened():
            self.workspace = open_workspace()
            return self.workspace

        self.window = MainWindow(opened, cached)
        self._show()
        self.until(self.window.isActiveWindow)

    def load(self):
        self.window.wake()
        self.until_ready()

    def close(self):
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def cells(table):
    model = table.model()
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]
