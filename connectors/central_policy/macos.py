"""The preferences that a configuration profile forces. Those that a person writes with `defaults` do not count."""

import ctypes
import plistlib
from contextlib import ExitStack, suppress
from ctypes import c_bool, c_char_p, c_long, c_uint32, c_ulong, c_void_p
from pathlib import Path
from typing import Any

from connectors.central_policy.keys import Managed
from connectors.central_policy.sources import AMBIGUOUS, DOMAIN, Unreadable

LIBRARY = "/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation"
# Read only for the names in it, as the system cannot list what is forced, and a misspelt key must be reported.
PROFILE = Path(f"/Library/Managed Preferences/{DOMAIN}.plist")
_UTF8, _XML = 0x08000100, 100
# The result, then the arguments. Left to itself, ctypes would cut pointers to 32 bits.
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "CFStringCreateWithCString": (c_void_p, c_void_p, c_char_p, c_uint32),
    "CFPreferencesAppValueIsForced": (c_bool, c_void_p, c_void_p),
    "CFPreferencesCopyAppValue": (c_void_p, c_void_p, c_void_p),
    "CFPropertyListCreateData": (c_void_p, c_void_p, c_void_p, c_long, c_ulong, c_void_p),
    "CFDataGetLength": (c_long, c_void_p),
    "CFDataGetBytePtr": (c_void_p, c_void_p),
    "CFRelease": (None, c_void_p),
}


def from_preferences() -> dict[str, object]:
    try:
        system = ctypes.CDLL(LIBRARY)
    except OSError as error:
        raise Unreadable(error) from error
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(system, name)
        function.restype, function.argtypes = result, arguments
    names = [key.name for key in Managed.declared()]
    with suppress(Exception):  # plistlib has no one kind of error.
        names += plistlib.loads(PROFILE.read_bytes())
    return {name: value for name in dict.fromkeys(names) if (value := _forced(system, name)) is not None}


def _forced(system: ctypes.CDLL, name: str) -> object:
    with ExitStack() as held:

        def owned(reference: int | None) -> int | None:
            if reference:
                held.callback(system.CFRelease, reference)
            return reference

        key, domain = (owned(system.CFStringCreateWithCString(None, text.encode(), _UTF8)) for text in (name, DOMAIN))
        if not system.CFPreferencesAppValueIsForced(key, domain):
            return None
        value = owned(system.CFPreferencesCopyAppValue(key, domain))
        data = value and owned(system.CFPropertyListCreateData(None, value, _XML, 0, None))
        if not data:
            return AMBIGUOUS
        return plistlib.loads(ctypes.string_at(system.CFDataGetBytePtr(data), system.CFDataGetLength(data)))
