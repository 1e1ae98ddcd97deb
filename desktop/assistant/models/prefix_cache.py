"""What a model made of the start that all requests share, kept on disk so that a new process need not read it again."""

import hashlib
import shutil
import uuid
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from connectors import StopSignal, Unavailable
from desktop.assistant.models.base import ModelRequest
from desktop.assistant.models.endpoint import SELF_HOSTED_SECONDS, Endpoint

# Each can take hundreds of megabytes.
KEPT = 3
_SPARE_BYTES = 2 * 10**9


class PrefixCache:
    """Only saves time, so a full or read-only disk is no failure."""

    def __init__(self, folder: Path, model: Path) -> None:
        self.folder = folder
        self._model = model

    def restore(self, server: Endpoint, prefix: ModelRequest, stop: StopSignal) -> bool:
        with suppress(OSError):
            file = self._file(prefix)
            try:
                if file.exists() and _slot(server, "restore", file, stop):
                    file.touch()
                    return True
            except Unavailable:
                # A damaged file crashes llama.cpp, and would at every start.
                file.unlink()
                raise
        return False

    def save(self, server: Endpoint, prefix: ModelRequest, stop: StopSignal) -> None:
        # Another Countersign may be restoring from this folder, and must never see half a file.
        unfinished = self.folder / f"{uuid.uuid4().hex}.part"
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            try:
                if shutil.disk_usage(self.folder).free > _SPARE_BYTES and _slot(server, "save", unfinished, stop):
                    unfinished.replace(self._file(prefix))
            finally:
                unfinished.unlink(missing_ok=True)
            for old in sorted(self.folder.iterdir(), key=lambda file: file.stat().st_mtime_ns)[:-KEPT]:
                old.unlink()

    def _file(self, prefix: ModelRequest) -> Path:
        status = self._model.stat()
        identity = (
            str(self._model),
            status.st_size,
            status.st_mtime_ns,
            version("xllamacpp"),
            prefix.model_dump_json(),
        )
        return self.folder / f"{hashlib.sha256(repr(identity).encode()).hexdigest()[:32]}.bin"


def _slot(server: Endpoint, action: str, file: Path, stop: StopSignal) -> bool:
    return server.send(f"/slots/0?action={action}", {"filename": file.name}, stop, SELF_HOSTED_SECONDS).is_success
