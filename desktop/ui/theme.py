"""Turns the tokens into Qt's palette, font and style sheet."""

from dataclasses import asdict
from pathlib import Path
from string import Template
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from desktop.ui import tokens
from desktop.ui.tokens import DARK, LIGHT, Colours, Tone

_FOLDER = Path(__file__).parent


def icon(name: str) -> QIcon:
    return QIcon(str(_FOLDER / "icons" / f"{name}.svg"))


def follow_system(app: QApplication) -> None:
    def match() -> None:
        apply(app, DARK if app.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT)

    app.setStyle("Fusion")
    font = app.font()
    if QFontDatabase.hasFamily("Inter"):
        font.setFamily("Inter")
    font.setPixelSize(tokens.BODY)
    app.setFont(font)
    match()
    app.styleHints().colorSchemeChanged.connect(match)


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
