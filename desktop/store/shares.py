"""Copies of what the central policy names on a share. Only they are read, so a share that hangs holds up nothing."""

import hashlib
import threading
import time
import uuid
from pathlib import Path

from connectors import tr
from connectors.central_policy import Problem, managed

# What each key names: one file, or the files in a folder that end like this.
_ENDINGS = {"shared_dictionary": None, "shared_skills": ".md", "shared_report_templates": ".toml"}
MOST_BYTES, MOST_FILES = 2_000_000, 200
FRESH_SECONDS, PATIENCE_SECONDS = 240.0, 3.0
_ONE_FILE = "file"


class Share:
    def __init__(self, key: str, source: Path, copies: Path) -> None:
        self.key, self._source, self._ending = key, source, _ENDINGS[key]
        # Named after its source, so that a copy of one share never stands in for another.
        self._folder = copies / hashlib.sha256(f"{key} {source}".encode(errors="replace")).hexdigest()[:16]
        self.copy = self._folder if self._ending else self._folder / _ONE_FILE
        self._fault, self._began = "", -FRESH_SECONDS
        self._copying: threading.Thread | None = None
        self._starting = threading.Lock()

    def start(self, *, even_if_fresh: bool = False) -> None:
        with self._starting:
            if not self._is_copying and (even_if_fresh or time.monotonic() - self._began >= FRESH_SECONDS):
                self._began = time.monotonic()
                # A call to a dead share cannot be interrupted, and must not keep the program from ending.
                self._copying = threading.Thread(target=self._renew, name="share", daemon=True)
                self._copying.start()

    def wait(self) -> None:
        if self._copying:
            self._copying.join(max(self._began + PATIENCE_SECONDS - time.monotonic(), 0))

    @property
    def problem(self) -> Problem | None:
        if not (fault := tr("no answer") if self._is_copying else self._fault):
            return None
        told = tr("{path}, which “{key}” names in the central policy, cannot be read ({detail}).")
        meanwhile = tr("The last copy is used.") if self.copy.exists() else ""
        return Problem(
            self.key,
            f"{told.format(path=self._source, key=self.key, detail=fault)} {meanwhile}".strip(),
            tr("Connect to the company's network, or ask IT to check the share."),
        )

    @property
    def _is_copying(self) -> bool:
        return self._copying is not None and self._copying.is_alive()

    def _renew(self) -> None:
        try:
            # All is read before anything is replaced, so a share that drops out leaves the old copy whole.
            self._keep({name: _content(path) for name, path in self._files().items()})
            self._fault = ""
        except OSError as error:
            self._fault = error.strerror or str(error)

    def _files(self) -> dict[str, Path]:
        if self._ending is None:
            return {_ONE_FILE: self._source}
        found = {path.name: path for path in self._source.iterdir() if path.suffix == self._ending and path.is_file()}
        if len(found) > MOST_FILES:
            raise OSError(tr("more than {count:,} files").format(count=MOST_FILES))
        return found

    def _keep(self, contents: dict[str, bytes]) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        for name, content in contents.items():
            copy = self._folder / name
            if not copy.exists() or copy.read_bytes() != content:
                unfinished = self._folder / f"{uuid.uuid4().hex}.part"
                unfinished.write_bytes(content)
                unfinished.replace(copy)
        for copy in self._folder.glob(f"*{self._ending}") if self._ending else ():
            if copy.name not in contents:
                copy.unlink(missing_ok=True)


class Shares:
    def __init__(self, copies: Path) -> None:
        self._shares = {key: Share(key, path, copies) for key in _ENDINGS if (path := getattr(managed(), key))}

    def copy_of(self, key: str) -> Path | None:
        """It may not exist yet."""
        return self._shares[key].copy if key in self._shares else None

    def start(self, *, even_if_fresh: bool = False) -> None:
        for share in self._shares.values():
            share.start(even_if_fresh=even_if_fresh)

    def renew(self, *, even_if_fresh: bool = False) -> None:
        """Waits a few seconds at most."""
        self.start(even_if_fresh=even_if_fresh)
        for share in self._shares.values():
            share.wait()

    def problems(self) -> list[Problem]:
        return [problem for share in self._shares.values() if (problem := share.problem)]


def _content(path: Path) -> bytes:
    with path.open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise OSError(tr("{name} is larger than {size:.0f} MB").format(name=path.name, size=MOST_BYTES / 1e6))
    return content
