"""Makes a new workspace from a backup. It appears whole or not at all, and none of its drafts can be sent."""

import json
import secrets
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from connectors import InvalidInput, StopSignal, UnreadableFile, tr
from connectors.base.sqlite_files import discard_copies, newer_version, unusable
from connectors.sample import ORGANISATION
from desktop.approvals.draft import Draft
from desktop.approvals.repository import DraftRepository
from desktop.store import Store
from desktop.store.formats import WORKSPACE, refuse_if_newer
from desktop.store.log import Verdict
from desktop.store.privacy import make_private
from desktop.support import integrity
from desktop.support.backup import FORMAT, INSIDE, MANIFEST, Manifest

# Stands in the log for whoever ran the command.
_WHO = "restore"


class Restored(NamedTuple):
    manifest: Manifest
    # The log as the backup holds it.
    chain: Verdict
    # The drafts that were open when the backup was made.
    held_back: int


def restore(backup: Path, folder: Path) -> Restored:
    if not backup.is_file():
        raise _not_a_backup(backup)
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InvalidInput(
                tr("{path} exists, and has not been touched.").format(path=folder),
                tr("Close Countersign and rename that folder, or name an empty one with --workspace."),
            )
        folder = folder.resolve()
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".countersign-", dir=folder.parent) as scratch:
            unpacked = Path(scratch) / INSIDE
            restored = Restored(*_unpack(backup, unpacked), _hold_back_drafts(unpacked))
            if folder.exists():
                folder.rmdir()  # Fails if anything has come into it meanwhile.
            unpacked.rename(folder)
            make_private(folder)
    except OSError as error:
        raise unusable(folder) from error
    return restored


def _unpack(backup: Path, to: Path) -> tuple[Manifest, Verdict]:
    """Reading a file checks its checksum, and `extract` keeps every name inside the folder."""
    try:
        with ZipFile(backup) as archive:
            stated = json.loads(archive.read(MANIFEST))
            if stated["format"] > FORMAT:
                raise newer_version()
            manifest = Manifest.model_validate(stated)
            members = [archive.getinfo(f"{INSIDE}/{name}") for name in manifest.files]
            if sum(each.file_size for each in members) > shutil.disk_usage(to.parent).free:
                raise unusable(to.parent.parent)
            archive.extractall(to.parent, members)
        refuse_if_newer(to)
        if integrity.damaged(to, StopSignal()):
            raise _not_a_backup(backup)
        return manifest, integrity.chain_of(to, StopSignal())
    except (BadZipFile, zlib.error, EOFError, RuntimeError, LookupError, TypeError, ValueError, sqlite3.Error) as error:
        raise _not_a_backup(backup) from error


def _hold_back_drafts(folder: Path) -> int:
    """Any draft that was open may have been signed and sent since, and the backup cannot know.

    Those of this desk alone are withdrawn. Those in a team store cannot be changed from here, so the workspace
    becomes a new desk: a draft is signed and run only at the desk where it was made.
    """
    with closing(Store(folder)) as store, store.together():
        repository = DraftRepository(store, ORGANISATION)
        bodies = [body for state in ("draft", "waiting", "approved") for body in store.drafts.in_state(state)]
        drafts = [draft for draft in map(Draft.model_validate_json, bodies) if draft.desk == repository.desk]
        note = tr("This came from a backup, and may have been sent since. Check the system before you ask again.")
        for draft in drafts:
            if not draft.sent:
                repository.save(draft.moved_to("withdrawn", note=note), _WHO, "decision", note)
        store.set_setting("desk", desk := secrets.token_hex(8))
    # What is finished belongs to the new desk, so that it can still be undone.
    with closing(sqlite3.connect(folder / WORKSPACE)) as db, db:
        db.execute(
            "UPDATE drafts SET body = json_set(body, '$.desk', ?) WHERE json_extract(body, '$.desk') = ?"
            " AND NOT json_extract(body, '$.sent')",
            [desk, repository.desk],
        )
    discard_copies(folder / WORKSPACE)  # An older backup has just been migrated, and that copy's drafts are open.
    return len(drafts)


def _not_a_backup(backup: Path) -> UnreadableFile:
    return UnreadableFile(
        tr("“{file}” is missing, damaged or not a backup, so nothing was restored.").format(file=backup.name),
        tr("Choose another backup."),
    )
