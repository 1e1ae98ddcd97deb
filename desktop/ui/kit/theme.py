"""Turns the tokens into Qt's palette, font and style sheet."""

from dataclasses import asdict
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from desktop.ui.kit import tokens
from desktop.ui.kit.tokens import DARK, LIGHT, Colours, Tone

_FOLDER = Path(__file__).parent
_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
# Named, or a system that is not set to Chinese may draw the characters in their Japanese shapes.
_CHINESE_FONTS = ("Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC")


def icon(name: str) -> QIcon:
    return QIcon(str(_FOLDER / "icons" / f"{name}.svg"))


def follow_system(app: QApplication, unless: str = "") -> None:
    app.setStyle("Fusion")
    font = app.font()
    QFontDatabase.addApplicationFont(str(files("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf"))
    font.setFamilies(["Inter", *_CHINESE_FONTS])
    font.setPixelSize(tokens.BODY)
    app.setFont(font)
    choose(app, unless)
    app.styleHints().colorSchemeChanged.connect(lambda: _match(app))


def ensure_chinese_font() -> None:
    """Some Linux systems have none. Then the one that reports use is lent to the window."""
    if not QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese):
        QFontDatabase.addApplicationFont(str(files("noto_cjk_sans_otc") / "NotoSansCJK-Regular.ttc"))


def choose(app: QApplication, theme: str) -> None:
    """Anything but "light" and "dark" follows the system."""
    app.setProperty("theme", theme)
    # For the title bar and the system's own dialogs, where the system allows it.
    app.styleHints().setColorScheme(_SCHEMES.get(theme, Qt.ColorScheme.Unknown))
    _match(app)


def _match(app: QApplication) -> None:
    scheme = _SCHEMES.get(app.property("theme"), app.styleHints().colorScheme())
    apply(app, DARK if scheme == Qt.ColorScheme.Dark else LIGHT)


def apply(app: QApplication, colours: Colours) -> None:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.card), QColor(colours.page))
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), colours.text),
        ((role.Base, role.AlternateBase, role.ToolTipBase), colours.card),
        ((role.Highlight, role.Accent), colours.action),
        ((role.HighlightedText,), colours.on_action),
        ((role.PlaceholderText,), colours.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    app.setPalette(palette)
    sizes = {name: f"{size}px" for name, size in vars(tokens).items() if isinstance(size, int)}
    template = Template((_FOLDER / "style.qss").read_text(encoding="utf-8"))
    sheet = template.substitute(asdict(colours) | sizes, icons=(_FOLDER / "icons").as_posix())
    for tone in get_args(Tone):
        ink, fill = colours.of(tone)
        sheet += f'QLabel[tone="{tone}"] {{ color: {ink}; }}'
        sheet += f'QLabel[look="chip"][tone="{tone}"], QLabel[look="notice"][tone="{tone}"] {{ background: {fill}; }}'
    app.setStyleSheet(sheet)
