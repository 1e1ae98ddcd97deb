"""What a model made of the start that all requests share, kept on disk so that a new process need not read it again."""

import hashlib
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path

from connectors import StopSignal, Unavailable
from desktop.models.base import ModelRequest
from desktop.models.endpoint import SELF_HOSTED_SECONDS, Endpoint

# Each can take hundreds of megabytes.
KEPT = 3
_SPARE_BYTES = 2 * 10**9


class PrefixCache:
    """Only saves time, so a full or read-only disk is no failure."""

    def __init__(self, folder: Path, model: Path) -> None:
        self.folder = folder
        self._model = model

    def restore(self, server: Endpoint, prefix: ModelRequest, folder: Path, stop: StopSignal) -> bool:
        with suppress(OSError), self._passing() as passing:
            file = folder / self._name(prefix)
            try:
                if file.exists() and _slot(server, "restore", shutil.copyfile(file, passing), stop):
                    file.touch()
                    return True
            except Unavailable:
                # A damaged file crashes llama.cpp, and would at every start.
                file.unlink()
                raise
        return False

    def save(self, server: Endpoint, prefix: ModelRequest, folder: Path, stop: StopSignal) -> None:
        with suppress(OSError), self._passing() as passing:
            folder.mkdir(parents=True, exist_ok=True)
            if shutil.disk_usage(folder).free > _SPARE_BYTES and _slot(server, "save", passing, stop):
                # Another Countersign may be restoring from this folder, and must never see half a file.
                shutil.move(passing, folder / passing.name)
                (folder / passing.name).replace(folder / self._name(prefix))
            for old in sorted(folder.iterdir(), key=lambda file: file.stat().st_mtime_ns)[:-KEPT]:
                old.unlink()

    @contextmanager
    def _passing(self) -> Iterator[Path]:
        """The runtime reads and writes in one folder only. What a crash left there goes too."""
        self.folder.mkdir(parents=True, exist_ok=True)
        for left in self.folder.glob("*.part"):
            if left.stat().st_mtime < time.time() - 60:
                left.unlink()
        file = self.folder / f"{uuid.uuid4().hex}.part"
        try:
            yield file
        finally:
            file.unlink(missing_ok=True)

    def _name(self, prefix: ModelRequest) -> str:
        status = self._model.stat()
        identity = (
            str(self._model),
            status.st_size,
            status.st_mtime_ns,
            version("xllamacpp"),
            prefix.model_dump_json(),
        )
        return f"{hashlib.sha256(repr(identity).encode()).hexdigest()[:32]}.bin"


def _slot(server: Endpoint, action: str, file: Path, stop: StopSignal) -> bool:
    return server.send(f"/slots/0?action={action}", {"filename": file.name}, stop, SELF_HOSTED_SECONDS).is_success
