"""The file of errors for IT. It holds only what a support bundle may: fixed words, kinds of error, places in the code.

A line's arguments and an error's message are never read, and neither is anything that a library logs.
"""

import logging
import os
import time
from contextlib import suppress
from pathlib import Path

from desktop.home import home

MOST_BYTES = 512 * 1024
NAMES = ("countersign.log", *(f"countersign.{age}.log" for age in range(1, 5)))
_OURS = ("desktop", "connectors", "role_templates")
_PATIENCE_SECONDS = 1


class _ToFile(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Other people's connectors may log under any name, so only the words in our own source are taken.
        ours = Path(record.pathname).parts[: len(_ROOT) + 1] in {(*_ROOT, name) for name in _OURS}
        words = str(record.msg) if ours else "A message from other code"
        note(f"{record.levelname} {words}", record.exc_info[1] if record.exc_info else None)


_HANDLER = _ToFile()
# As the code itself has it, which in an installed Countersign is not where the file lies.
_ROOT = Path(_ToFile.emit.__code__.co_filename).parts[:-2]


def start() -> None:
    """Opens nothing: the file is made when there is something to write."""
    for logger in map(logging.getLogger, _OURS):
        # Python prints to standard error only for as long as there is no handler.
        if logging.lastResort and not logger.hasHandlers():
            logger.addHandler(logging.lastResort)
        logger.addHandler(_HANDLER)


def folder() -> Path:
    return home() / "logs"


def note(words: str, error: BaseException | None = None) -> None:
    """`words` are a literal. It never fails: a full disk must not turn one error into two."""
    from filelock import FileLock

    from desktop.fault_report import whereabouts

    line = f"{time.strftime('%Y-%m-%d %H:%M:%S', time.gmtime())} UTC [{os.getpid()}] {words}"
    entry = "\n  ".join([line, *(whereabouts(error) if error else ())]) + "\n"
    # Windows cannot rename a file that is open, so each process has it open only while it holds the lock.
    with suppress(OSError), FileLock(folder() / "logs.lock", timeout=_PATIENCE_SECONDS):
        newest = folder() / NAMES[0]
        if _size(newest) >= MOST_BYTES:
            _rotate()
        if _size(newest) < 2 * MOST_BYTES:
            with newest.open("a", encoding="utf-8") as file:
                file.write(entry)


def texts() -> dict[str, str]:
    found = {}
    for name in NAMES:
        with suppress(OSError):
            found[name] = (folder() / name).read_text("utf-8", errors="replace")
    return found


def _rotate() -> None:
    """The newest moves first: if a viewer holds it open, the older ones are not pushed out in vain."""
    paths, leaving = [folder() / name for name in NAMES], folder() / "countersign.leaving"
    with suppress(OSError):
        paths[0].replace(leaving)
        for older, newer in zip(paths[:1:-1], paths[-2:0:-1], strict=True):
            with suppress(OSError):
                newer.replace(older)
        leaving.replace(paths[1])


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
