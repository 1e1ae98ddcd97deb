"""Writing a file whole or not at all, and telling a full disk from a fault."""

import errno
import secrets
from pathlib import Path

from connectors.base.errors import Unavailable, causes
from connectors.base.i18n import tr


def write_whole(path: Path, content: bytes) -> None:
    """What it replaces stays as it was unless all of it fits."""
    part = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        part.write_bytes(content)
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


def disk_full(error: BaseException | None) -> Unavailable | None:
    """In business words, if that is what lies behind an error. SQLite and DuckDB say so only in their text."""
    for cause in causes(error):
        by_code = isinstance(cause, OSError) and cause.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        if by_code or any(words in str(cause) for words in ("No space left", "disk is full", "not enough space")):
            return Unavailable(tr("The disk is full, so this was not kept."), tr("Free some space, then try again."))
    return None
