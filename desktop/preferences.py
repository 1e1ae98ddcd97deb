"""A person's language and theme. They hold for all of that person's workspaces, and for the command line."""

import json
import locale
import os
from collections.abc import Sequence
from typing import NamedTuple

from connectors import Unavailable, tr
from connectors.base.i18n import Language
from connectors.central_policy import managed
from desktop.home import home

SYSTEM = "system"
_FILE, _VERSION = "preferences.json", 1


class Preferences(NamedTuple):
    # "en" or "zh", and "light" or "dark". Anything else follows the system.
    language: str = SYSTEM
    theme: str = SYSTEM

    @staticmethod
    def load() -> "Preferences":
        try:
            stored = json.loads((home() / _FILE).read_bytes())
            return Preferences(*(str(stored.get(name, SYSTEM)) for name in Preferences._fields))
        except (OSError, ValueError, AttributeError):
            return Preferences()

    def save(self) -> None:
        unfinished = home() / f"{_FILE}.{os.getpid()}"
        try:
            home().mkdir(parents=True, exist_ok=True)
            unfinished.write_text(json.dumps({"version": _VERSION, **self._asdict()}), encoding="utf-8")
            unfinished.replace(home() / _FILE)
        except OSError as error:
            raise Unavailable(
                tr("Countersign could not use its files in {folder}.").format(folder=home()),
                tr("Check that the folder can be written to and that the disk is not full."),
            ) from error

    def spoken(self, of_system: Sequence[str] = ()) -> Language:
        """The first that Countersign has of: the central policy's, COUNTERSIGN_LANGUAGE, this choice, the system's."""
        if set_centrally := managed().language:
            return set_centrally
        for name in (os.environ.get("COUNTERSIGN_LANGUAGE", ""), self.language, *(of_system or _of_terminal())):
            # Windows spells its locales out.
            if name.lower().startswith(("zh", "chinese")):
                return "zh"
            if name.lower().startswith("en"):
                return "en"
        return "en"


def _of_terminal() -> list[str]:
    named = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), None)
    return (named or locale.setlocale(locale.LC_CTYPE)).split(":")
