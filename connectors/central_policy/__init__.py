"""The central policy: what IT has set for this computer. The window reads it before it paints, so it stays light."""

import sys

from connectors.central_policy import sources
from connectors.central_policy.declaration import ListedKey, Problem
from connectors.central_policy.keys import Managed
from connectors.central_policy.sources import Unreadable, place

__all__ = ["ListedKey", "Managed", "Problem", "managed", "place"]

_in_force: Managed | None = None


def managed() -> Managed:
    """Read once, so that nothing runs half under one policy and half under another."""
    global _in_force
    if _in_force is None:
        try:
            _in_force = Managed(_read())
        except Unreadable as fault:
            _in_force = Managed(unreadable=fault)
    return _in_force


def _read() -> dict[str, object]:
    if sys.platform == "win32":
        import winreg

        return sources.from_registry(winreg)
    if sys.platform == "darwin":
        from connectors.central_policy.macos import from_preferences

        return from_preferences()
    return sources.from_file(sources.FILE)
