"""The central policy: what IT has set for this computer. The window reads it before it paints, so it stays light."""

from connectors.managed.declaration import Listed, Problem
from connectors.managed.keys import Managed
from connectors.managed.sources import Unreadable, place, read

__all__ = ["Listed", "Managed", "Problem", "managed", "place"]

_in_force: Managed | None = None


def managed() -> Managed:
    """Read once, so that nothing runs half under one policy and half under another."""
    global _in_force
    if _in_force is None:
        try:
            _in_force = Managed(read())
        except Unreadable as fault:
            _in_force = Managed(unreadable=fault)
    return _in_force
