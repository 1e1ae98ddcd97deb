"""Backs a workspace up into one ZIP file, while it may be in use."""

import sqlite3
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from filelock import FileLock, Timeout

from connectors import InvalidInput, StopSignal, Unavailable, Value, tr
from connectors.base.sqlite_files import COPY_MARK, copy_database
from desktop.store.formats import WORKSPACE, databases, refuse_if_newer
from desktop.support import integrity

FORMAT = 1
MANIFEST, INSIDE = "countersign-backup.json", "workspace"
_PATIENCE_SECONDS = 120
_ATTEMPTS = 3
_PASSING = (".private", ".lock", ".part", "-journal", "-wal", "-shm")
_SCRATCH = ("files/import-*", "sample/tmp*", "prompts")


class Manifest(Value):
    format: int = FORMAT
    made_at: datetime
    countersign: str
    # The newest hash of the log.
    head: str
    files: tuple[str, ...]


def back_up(folder: Path, to: Path) -> Manifest:
    if not (folder / WORKSPACE).is_file():
        raise InvalidInput(tr("There is no workspace in {folder}.").format(folder=folder), tr("Choose another folder."))
    if to.exists():
        raise InvalidInput(tr("{path} exists, and has not been touched.").format(path=to), tr("Choose another name."))
    if to.resolve().is_relative_to(folder.resolve()):
        raise InvalidInput(tr("A backup cannot be kept inside its workspace."), tr("Choose another folder."))
    refuse_if_newer(folder)
    try:
        for _ in range(_ATTEMPTS):
            with TemporaryDirectory(prefix=".countersign-", dir=to.parent) as scratch:
                if manifest := _pack(folder, Path(scratch) / INSIDE, packed := Path(scratch) / "backup"):
                    packed.rename(to)
                    return manifest
        raise _busy()
    except Timeout as error:
        raise _busy() from error
    except (OSError, sqlite3.Error) as error:
        if broken := integrity.damaged(folder, StopSignal()):
            raise _damaged(broken[0].relative_to(folder)) from error
        raise Unavailable(
            tr("“{file}” could not be written.").format(file=to.name),
            tr("Check that the folder can be written to and that the disk is not full."),
        ) from error


def _pack(folder: Path, copies: Path, to: Path) -> Manifest | None:
    """None if a file was deleted meanwhile, which the copied databases may still list."""
    earlier = _files(folder)
    # No signed change runs meanwhile, so each draft agrees with what its connector remembers of it.
    with FileLock(folder / "executor.lock", timeout=_PATIENCE_SECONDS):
        names = [path.relative_to(folder) for path in databases(folder)]
        for name in names:
            (copies / name).parent.mkdir(parents=True, exist_ok=True)
            copy_database(folder / name, copies / name)
    if broken := integrity.damaged(copies, StopSignal()):
        raise _damaged(broken[0].relative_to(copies))
    # A file is complete before a database lists it, and is never changed, only replaced whole.
    sources = {name: folder / name for name in earlier | _files(folder)} | {name: copies / name for name in names}
    manifest = Manifest(
        made_at=datetime.now(UTC),
        countersign=version("countersign-desktop"),
        head=integrity.chain_of(copies, StopSignal()).head,
        files=tuple(sorted(name.as_posix() for name in sources)),
    )
    to.touch(0o600)
    with ZipFile(to, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
        for name, path in sources.items():
            try:
                archive.write(path, f"{INSIDE}/{name.as_posix()}", ZIP_STORED if path.suffix == ".parquet" else None)
            except FileNotFoundError:
                return None
    return manifest


def _files(folder: Path) -> set[Path]:
    """Without locks, unfinished work, and the copies that migrations made, which hold erased content."""
    names = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        name
        for name in names
        if not name.name.endswith(_PASSING) and f".sqlite{COPY_MARK}" not in name.name
        if not any(parent.match(scratch) for parent in name.parents for scratch in _SCRATCH)
    }


def _busy() -> Unavailable:
    return Unavailable(tr("The workspace is too busy to be backed up."), tr("Try again in a moment."))


def _damaged(name: Path) -> Unavailable:
    return Unavailable(tr("{file} is damaged.").format(file=name), tr("No backup was made. Keep your earlier backups."))
