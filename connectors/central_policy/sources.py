"""Where each system keeps the central policy. Only an administrator can write there, and nothing can move it."""

import json
import stat
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

REGISTRY_KEY = r"Software\Policies\Countersign"
DOMAIN = "org.countersign.desktop"
FILE = Path("/etc/countersign/policy.json")
MOST_BYTES = 1_000_000
_ROOT = 0
# No key takes it, so whichever has it fails closed.
AMBIGUOUS = object()


class Unreadable(Exception):
    """There is a policy, and nothing in it can be relied on. With no detail, others could have written it."""

    def __init__(self, detail: object = "") -> None:
        self.detail = str(detail)


def place() -> str:
    return {"win32": rf"HKLM\{REGISTRY_KEY}", "darwin": DOMAIN}.get(sys.platform, str(FILE))


def from_registry(winreg: Any) -> dict[str, object]:
    """%VARIABLES% are left as they are, since the person sets those."""
    try:
        access = winreg.KEY_READ | winreg.KEY_WOW64_64KEY
        with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, REGISTRY_KEY, 0, access) as key:
            subkeys, values, _ = winreg.QueryInfoKey(key)
            found = {name.lower(): value for name, value, _ in (winreg.EnumValue(key, at) for at in range(values))}
            # Other programs take a list as a subkey. Passing over one would drop its restriction.
            found |= {winreg.EnumKey(key, at).lower(): AMBIGUOUS for at in range(subkeys)}
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise Unreadable(error) from error
    return {name: value for name, value in found.items() if name}


def from_file(path: Path) -> dict[str, object]:
    try:
        # The folder counts even with no file in it: whoever can write there could have removed the file.
        for part in (path.parent, path):
            if not (part.is_symlink() or part.exists()):
                return {}
            found = part.stat()
            if found.st_uid != _ROOT or found.st_mode & (stat.S_IWGRP | stat.S_IWOTH):
                raise Unreadable
        if not stat.S_ISREG(found.st_mode) or found.st_size > MOST_BYTES:
            raise Unreadable(f"> {MOST_BYTES:,} B" if stat.S_ISREG(found.st_mode) else stat.filemode(found.st_mode))
        given = json.loads(path.read_bytes(), object_pairs_hook=without_twins)
    except (OSError, ValueError, RecursionError) as error:
        raise Unreadable(error) from error
    if not isinstance(given, dict):
        raise Unreadable("Expecting '{'")
    return given


def without_twins(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for name, value in pairs:
        found[name] = AMBIGUOUS if name in found else value
    return found
