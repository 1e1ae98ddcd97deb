"""Language, theme and the form preference."""

import threading

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QDialogButtonBox

from connectors import tr
from desktop.cli import main
from desktop.home import home
from desktop.preferences import Preferences
from desktop.ui.kit import tokens
from role_templates.look import LookFile


def cancel_button():
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    box.deleteLater()
    return box.buttons()[0].text()


def test_the_language_changes_at_once_everywhere_and_nothing_typed_is_lost(own_preferences, start, capsys):
    user = start()
    user.type(user.box, "Half typed")
    user.click("Settings")
    user.choose("Language", "简体中文")
    assert "语言和外观" in user.text()
    assert "Cancel" not in cancel_button()
    assert QLocale().monthName(1) == "一月"
    in_a_thread = []
    worker = threading.Thread(target=lambda: in_a_thread.append(tr("Receipt")))
    worker.start()
    worker.join()
    assert in_a_thread == ["回执"]
    user.click("提问")
    assert user.box.toPlainText() == "Half typed"
    assert main(["--workspace", str(user.workspace.folder), "drafts", "list"]) == 0
    assert capsys.readouterr().out == "没有草稿。\n"
    user.click("设置")
    user.choose("语言", "English")
    assert "Language and look" in user.text()
    assert "Cancel" in cancel_button()


@pytest.mark.parametrize(
    ("chosen", "system", "terminal", "spoken"),
    [
        ("system", ["zh-Hans-CN", "en-US"], "C", "zh"),
        ("system", ["de-DE", "en-GB", "zh-CN"], "zh_CN.UTF-8", "en"),
        ("system", ["fr-FR"], "C", "en"),
        ("system", [], "zh_CN.UTF-8", "zh"),
        ("system", [], "Chinese (Simplified)_China", "zh"),
        ("en", ["zh-CN"], "zh_CN.UTF-8", "en"),
        ("zh", ["en-US"], "C", "zh"),
    ],
)
def test_the_language_follows_the_system_until_one_is_chosen(monkeypatch, chosen, system, terminal, spoken):
    monkeypatch.delenv("COUNTERSIGN_LANGUAGE", raising=False)
    monkeypatch.setenv("LANGUAGE", terminal)
    assert Preferences(language=chosen).spoken(system) == spoken


@pytest.mark.parametrize("content", ["", "[1]", "{", '{"language": null}'])
def test_damaged_preferences_follow_the_system(content):
    home().mkdir()
    (home() / "preferences.json").write_text(content)
    assert (Preferences.load().spoken(["en"]), Preferences.load().theme) == ("en", "system")


def test_the_theme_is_chosen_or_follows_the_system(own_preferences, start, qapp, monkeypatch):
    user = start()
    user.click("Settings")
    user.choose("Theme", "Dark")
    assert (tokens.colours(), Preferences.load().theme) == (tokens.DARK, "dark")
    user.choose("Theme", "Same as this computer")
    assert tokens.colours() == tokens.LIGHT
    hints = qapp.styleHints()
    monkeypatch.setattr(type(hints), "colorScheme", lambda _: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert tokens.colours() == tokens.DARK
    user.choose("Theme", "Light")
    assert tokens.colours() == tokens.LIGHT


def test_the_form_can_be_kept_for_when_something_was_assumed(with_deals):
    user = with_deals
    user.click("Settings")
    user.choose("Show the review form", "Only when")
    assert user.workspace.assistant.form_only_when_assumed
    user.choose("Show the review form", "Every time")
    assert not user.workspace.assistant.form_only_when_assumed


def test_the_colour_of_reports_is_picked(start, monkeypatch):
    monkeypatch.setattr(QColorDialog, "getColor", lambda *_: QColor("#0a7d55"))
    user = start()
    user.click("Reports")
    user.click("Choose a colour…")
    user.click("Use this look")
    assert LookFile.read(user.workspace.reports.folder).colour == "#0a7d55"
