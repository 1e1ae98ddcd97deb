"""What Qt needs from a Linux system and cannot bring itself. Only the standard library is used: `run.py` asks too."""

import ctypes
import os
import sys

# Each library, and the Debian or Ubuntu package that has it.
FOR_QT = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_X11 = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def missing_packages(*, x11: bool) -> list[str]:
    missing = []
    for library, package in (FOR_QT | (FOR_X11 if x11 else {})).items() if sys.platform == "linux" else ():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing


def missing_for_window() -> str | None:
    """Why the window cannot open. Qt itself would abort with a message about plugins."""
    from connectors import tr

    platform, wayland = os.environ.get("QT_QPA_PLATFORM"), os.environ.get("WAYLAND_DISPLAY")
    if packages := missing_packages(x11=platform == "xcb" or not (platform or wayland)):
        command = f"sudo apt-get install {' '.join(packages)}"
        return tr("The window needs system libraries that are missing. Install them with:") + f"\n  {command}"
    if sys.platform == "linux" and not (platform or wayland or os.environ.get("DISPLAY")):
        return tr("There is no screen to open the window on. Use the command line (countersign --help), or xvfb-run.")
    return None
