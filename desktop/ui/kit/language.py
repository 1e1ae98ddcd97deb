"""Puts the window, its workers and Qt's own dialogs into the person's language."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from connectors.base.i18n import set_language
from desktop.preferences import Preferences
from desktop.ui.kit.theme import ensure_chinese_font


def speak(app: QCoreApplication, preferences: Preferences) -> None:
    language = preferences.spoken(QLocale.system().uiLanguages())
    set_language(language)
    locale = QLocale("zh_CN" if language == "zh" else "en_GB")
    QLocale.setDefault(locale)
    for earlier in app.findChildren(QTranslator):
        app.removeTranslator(earlier)
        earlier.deleteLater()
    if language != "en":
        ensure_chinese_font()
        qt = QTranslator(app)
        if qt.load(locale, "qtbase", "_", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
            app.installTranslator(qt)
