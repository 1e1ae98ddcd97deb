"""Keeps a folder from the computer's other accounts."""

import os
import stat
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from connectors import InvalidInput, tr

_DONE = ".private"


def make_private(folder: Path) -> None:
    """Makes it if need be. One that cannot be made, or is someone else's, fails when it is used."""
    with suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if sys.platform == "win32":
            _restrict(folder)
        elif (mode := folder.stat().st_mode) & stat.S_ISVTX:  # A folder for everyone, such as /tmp, must stay so.
            raise InvalidInput(
                tr("Everyone on this computer can use {folder}.").format(folder=folder), tr("Choose another folder.")
            )
        elif mode & 0o077:
            folder.chmod(stat.S_IMODE(mode) & ~0o077)


def _restrict(folder: Path) -> None:
    """A profile's folders are private already. Elsewhere: the owner, the system and the administrators."""
    if folder.resolve().is_relative_to(Path.home()) or (folder / _DONE).exists():
        return
    grants = [f"{who}:(OI)(CI)F" for who in (os.getlogin(), "*S-1-5-18", "*S-1-5-32-544")]
    icacls = Path(os.environ.get("SYSTEMROOT", "C:/Windows")) / "System32" / "icacls.exe"
    if not subprocess.run([icacls, folder, "/inheritance:r", "/grant:r", *grants], capture_output=True).returncode:
        (folder / _DONE).touch()
