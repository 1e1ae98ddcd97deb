"""Whether the person's regional setting puts the month first in a date."""

import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from babel import Locale, UnknownLocaleError


def month_comes_first() -> bool:
    """With no regional setting, the day does."""
    return _month_first_in(next(filter(None, map(os.environ.get, ("LC_ALL", "LC_TIME", "LANG"))), ""))


@cache
def _month_first_in(named: str) -> bool:
    with suppress(ValueError, OSError, UnknownLocaleError):
        pattern = _pattern(named.partition(".")[0].partition("@")[0])
        return pattern.index("M") < pattern.index("d")
    return False


def _pattern(named: str) -> str:
    if sys.platform == "win32":
        import ctypes

        short_date, pattern = 0x1F, ctypes.create_unicode_buffer(80)
        ctypes.windll.kernel32.GetLocaleInfoEx(None, short_date, pattern, len(pattern))
        return pattern.value
    if sys.platform == "darwin" and not named:  # A program that is started from the Dock is not told.
        import plistlib

        settings = plistlib.loads((Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes())
        named = settings.get("AppleLocale", "").partition("@")[0]
    return "d/M" if named in ("", "C", "POSIX") else str(Locale.parse(named).date_formats["short"].pattern)
