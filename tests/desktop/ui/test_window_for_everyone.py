"""The keyboard, screen readers, contrast and Chinese, on every page."""

import ast
import re
from itertools import product

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QProgressBar, QTableView, QWidget

from desktop.preferences import Preferences
from desktop.ui.answer.marks import Mark
from desktop.ui.kit import language
from desktop.ui.kit.layout import in_reading_order
from desktop.ui.kit.tokens import DARK, LIGHT
from desktop.ui.shell.sidebar import page_names, settings_names
from scripts.tour import Tour
from tests.desktop.ui.driver import Key
from tests.support import ROOT
from tests.translations import translations


class Keyboard:
    """Only key presses, which go wherever the focus is. Each control on the way must show that it has the focus."""

    def __init__(self, user):
        self._user = user

    @property
    def focused(self):
        return QApplication.focusWidget()

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(self._user.window.windowHandle(), key, modifier)
        self._user.settle()

    def write(self, text):
        for character in text:
            QTest.keyClick(self._user.window.windowHandle(), character)
        self.press(Key.Key_Return)

    def tab_to(self, wanted, *, back=False):
        passed = []
        while not (
            self.focused.accessibleName() == wanted if isinstance(wanted, str) else isinstance(self.focused, wanted)
        ):
            assert self.focused not in passed, f"no {wanted} among {[each.accessibleName() for each in passed]}"
            passed.append(left := self.focused)
            before = left.parentWidget().grab().toImage()
            QTest.keyClick(self._user.window.windowHandle(), Key.Key_Backtab if back else Key.Key_Tab)
            assert left.parentWidget().grab().toImage() != before, f"{left.accessibleName()} shows no focus"
            assert not self.focused.visibleRegion().isEmpty(), f"{self.focused.accessibleName()} is out of sight"

    def use(self, wanted, *, back=False):
        self.tab_to(wanted, back=back)
        self.press(Key.Key_Return)


def test_the_main_job_by_keyboard_alone(start, tmp_path):
    user = start()
    user.workspace.store.set_setting("window/manager/report_folder", str(tmp_path))
    keys = Keyboard(user)
    keys.write("Net sales of Drug A in East China last quarter")
    assert "Here is what I understood" in user.text()
    keys.press(Key.Key_Return)
    assert user.last.turn.status == "answered"
    keys.use(Mark, back=True)
    assert "The rows behind it" in user.text()
    keys.press(Key.Key_Escape)

    keys.write("Set the stage of Harbour General: Drug A tender to Negotiation")
    keys.press(Key.Key_Return)
    keys.use("Review", back=True)
    assert "Nothing has changed" in user.text()
    keys.use("Sign and apply")
    assert "Done. Read back" in user.text(user.page.panel)
    keys.press(Key.Key_Escape)

    keys.tab_to("Field brief", back=True)
    keys.press(Key.Key_Right)
    keys.press(Key.Key_Return)
    keys.use("Run")
    keys.use("Save")
    assert list(tmp_path.glob("*.pdf"))
    keys.press(Key.Key_2, Qt.KeyboardModifier.ControlModifier)
    assert user.window.pages.approvals.isVisible()
    keys.tab_to("Settings")


def test_progress_and_outcomes_are_announced(with_deals, monkeypatch):
    heard = []
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: heard.append(event.message()))
    with_deals.answer("Amount in the North")
    assert any(said.startswith("Reading") for said in heard)
    with_deals.answer("Set the stage of Alder to Won")
    with_deals.click("Review")
    with_deals.click("Sign and apply")
    assert any(said.startswith("Done. Read back") for said in heard)


def controls(window):
    """Those that take the focus, and those that are only clicked or watched."""
    others = [each for kind in (QAbstractButton, QProgressBar) for each in window.findChildren(kind)]
    # Qt's own, such as the calendar button in a date, are named by their action.
    return [*in_reading_order(window), *(each for each in others if each.isVisible())]


def spoken_name(control):
    return QAccessible.queryAccessibleInterface(control).text(QAccessible.Text.Name) or control.accessibleName()


def texts(window):
    for widget in window.findChildren(QWidget):
        if widget.isVisible():
            yield from (widget.accessibleName(), widget.accessibleDescription(), widget.property("placeholderText"))
            yield widget.text() if isinstance(widget, QLabel | QAbstractButton) else ""
            if isinstance(widget, QTableView):
                model = widget.model()
                yield from (model.headerData(at, Qt.Orientation.Horizontal) for at in range(model.columnCount()))


def english_in_the_source():
    """Whatever the code could show as it stands: a phrase, or a word with a capital."""
    found = {source for source, chinese in translations().items() if source != chinese}
    for path in (ROOT / "desktop" / "ui").rglob("*.py"):
        constants = (node.value for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Constant))
        found |= {text for text in constants if isinstance(text, str) and re.search(r"[A-Z][a-z]+|[a-z]+ [a-z]+", text)}
    return found - {"Countersign", "English"}


def test_every_page_names_its_controls_fits_a_small_screen_and_is_in_chinese(own_preferences, qapp, start, qtlog):
    language.speak(qapp, Preferences("zh"))
    user, english = start(), english_in_the_source()
    at_start = len(qtlog.records)
    unnamed, outside, untranslated, visited = set(), set(), set(), set()
    for stop in Tour(user.window, user.workspace).stops():
        visited.add(stop)
        assert (user.window.width(), user.window.height()) == (1280, 720), stop
        for control in controls(user.window):
            if not spoken_name(control).strip():
                unnamed.add((stop, type(control).__name__))
            if control.mapTo(user.window, control.rect().topRight()).x() >= 1280:
                outside.add((stop, spoken_name(control)))
        untranslated |= {(stop, text) for text in texts(user.window) if text in english}
    # The screenless platform remarks on each new window, such as a widget shown before it has a parent.
    assert [record.message for record in qtlog.records[at_start:]] == []
    assert visited >= {*page_names(), *settings_names()} - {"ask"}
    assert (unnamed, outside, untranslated) == (set(), set(), set())


def contrast(one, other):
    def luminance(colour):
        parts = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


GROUNDS = ("page", "card", "sunken")
TEXT_ON = [
    *product(("text", "muted", "accent", "good", "warn", "bad"), GROUNDS),
    *product(("text", "muted"), ("accent_soft", "warn_field")),
    *((tone, f"{tone}_soft") for tone in ("accent", "good", "warn", "bad")),
    *product(("on_action",), ("action", "action_hover")),
    *product(("on_action", "side_text", "side_muted"), ("side", "side_chosen")),
    ("side", "badge"),
]
OUTLINES_ON = [*product(("field_edge", "warn_edge", "accent", "action"), ("page", "card")), ("warn_edge", "warn_field")]


def test_contrast_is_worked_out_as_wcag_does():
    assert (contrast("#000", "#fff"), contrast("#767676", "#fff")) == pytest.approx((21, 4.54), abs=0.01)


@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=["light", "dark"])
def test_contrast_meets_wcag_aa(colours):
    ratios = {
        (ink, ground): ratio
        for pairs, least in ((TEXT_ON, 4.5), (OUTLINES_ON, 3))
        for ink, ground in pairs
        if (ratio := contrast(getattr(colours, ink), getattr(colours, ground))) < least
    }
    assert ratios == {}
