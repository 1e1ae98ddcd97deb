"""Every colour, size and distance of the window, named by purpose."""

from dataclasses import dataclass, replace
from typing import Literal

from PySide6.QtGui import QGuiApplication

Tone = Literal["plain", "good", "warn", "bad", "accent"]

# Type sizes, in pixels before the screen's scaling.
TINY, SMALL, BODY, HEADING, TITLE, FIGURE = 12, 13, 14, 16, 20, 25
# Distances.
TIGHT, GAP, WIDE, PAD, MARGIN = 4, 8, 12, 18, 26
RADIUS, CARD_RADIUS, CHIP_RADIUS = 7, 10, 5
ROW_HEIGHT, SIDEBAR_WIDTH, PANEL_WIDTH, READING_WIDTH = 33, 224, 440, 980


@dataclass(frozen=True)
class Colours:
    page: str
    card: str
    sunken: str
    line: str
    edge: str
    # Round what is typed in or chosen from, where the outline alone shows that it is a control.
    field_edge: str
    text: str
    muted: str
    # `accent` is for text and outlines; `action` is a fill under `on_action`.
    accent: str
    accent_soft: str
    action: str
    action_hover: str
    on_action: str
    good: str
    good_soft: str
    warn: str
    warn_soft: str
    warn_edge: str
    warn_field: str
    bad: str
    bad_soft: str
    side: str
    side_chosen: str
    side_line: str
    side_text: str
    side_muted: str
    badge: str
    # Chart colours that stay apart for colour-blind readers, and the grey of what a series is compared with.
    series: tuple[str, ...]
    reference: str

    def of(self, tone: Tone) -> tuple[str, str]:
        """A tone's text colour and the fill behind it."""
        return {
            "plain": (self.muted, self.sunken),
            "good": (self.good, self.good_soft),
            "warn": (self.warn, self.warn_soft),
            "bad": (self.bad, self.bad_soft),
            "accent": (self.accent, self.accent_soft),
        }[tone]


LIGHT = Colours(
    page="#f4f5f7",
    card="#ffffff",
    sunken="#edf0f5",
    line="#dfe3ea",
    edge="#c3cad8",
    field_edge="#838da0",
    text="#1b2333",
    muted="#59667c",
    accent="#2453c6",
    accent_soft="#e2eafb",
    action="#2453c6",
    action_hover="#1b43a5",
    on_action="#ffffff",
    good="#15703f",
    good_soft="#dff4e7",
    warn="#7d5000",
    warn_soft="#fdecc8",
    warn_edge="#b87a08",
    warn_field="#fffaee",
    bad="#a82a2a",
    bad_soft="#fde6e4",
    side="#14213d",
    side_chosen="#293960",
    side_line="#44557f",
    side_text="#d3daea",
    side_muted="#9aa7c2",
    badge="#f2b33d",
    series=("#2453c6", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#5b4a9e", "#8a94a6"),
    reference="#a3aec2",
)
DARK = replace(
    LIGHT,
    page="#14181f",
    card="#1d232d",
    sunken="#29313e",
    line="#303947",
    edge="#4a566a",
    field_edge="#69768c",
    text="#e8ecf3",
    muted="#a2adbf",
    accent="#8fb1ff",
    accent_soft="#25355a",
    action="#3867dc",
    action_hover="#2f59c2",
    good="#74d6a0",
    good_soft="#1a3a2a",
    warn="#f4c56e",
    warn_soft="#423315",
    warn_field="#2c2719",
    bad="#ff9f98",
    bad_soft="#4a2324",
    side="#0d1424",
    side_chosen="#222f50",
    series=("#6f9bff", "#e69f00", "#2dbd94", "#dd8fba", "#a5dcf7", "#ee7b33", "#a292e6", "#8a94a6"),
    reference="#6b7890",
)


def colours() -> Colours:
    """The colours in force. Ask at each paint, as they follow the system."""
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT
