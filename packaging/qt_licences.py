"""Countersign ships only those parts of Qt that are under the LGPL. Even PySide6-Essentials holds some that are not."""

import re
from collections.abc import Iterable

UNDER_THE_LGPL = {
    "Core", "DBus", "Gui", "Network", "OpenGL", "Svg", "WaylandClient", "Widgets", "WlShellIntegration", "XcbQpa",
}  # fmt: skip


def check_qt_libraries(files: Iterable[str]) -> None:
    names = {found[1] or found[2] for file in files if (found := re.search(r"Qt6(\w+)|Qt(\w+)\.framework", file))}
    if unexpected := sorted(names - UNDER_THE_LGPL):
        raise SystemExit(f"These parts of Qt are not known to be under the LGPL: {', '.join(unexpected)}")
    if "Core" not in names:
        raise SystemExit("No Qt library was found, so their licences could not be checked.")
