"""The checks that stay on this computer: the installation, the password store and the workspace's files."""

import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from connectors import StopSignal, tr
from connectors.base.i18n import ntr
from connectors.base.sqlite_files import unusable
from desktop import installation
from desktop.secrets import delete_secret, load_secret, save_secret
from desktop.store.formats import DATABASES, WORKSPACE, databases, formats_in
from desktop.support import integrity
from desktop.support.finding import Finding, State, failure, tried

MEGABYTE = 1024 * 1024
LEAST_MEGABYTES, LITTLE_MEGABYTES = 100, 1024


def check_installation() -> Iterator[Finding]:
    def look() -> str:
        installation.check()
        return tr("Countersign {version} is complete.").format(version=version("countersign-desktop"))

    yield tried("installation", look)


def check_keyring() -> Iterator[Finding]:
    import keyring
    from keyring.backends import fail, null

    backend = keyring.get_keyring()
    facts = {"backend": f"{type(backend).__module__}.{type(backend).__name__}"}
    if isinstance(backend, fail.Keyring | null.Keyring):
        # A desk with no key or password works without one. Whatever needs one fails its own check.
        advice = tr("Install and unlock one, such as GNOME Keyring or KWallet.")
        said = tr("This computer has no password store, so passwords and keys last only until Countersign closes.")
        yield Finding("keyring", "warning", said, advice, facts=facts)
        return
    name = f"check/{secrets.token_hex(8)}"
    try:
        kept = save_secret(name, secrets.token_hex(16))  # It reads the secret back.
    finally:
        delete_secret(name)
    if kept and load_secret(name) is None:
        yield Finding("keyring", "ok", tr("A test password was saved, read back and deleted."), facts=facts)
    else:
        said = tr("A test password could not be deleted.") if kept else tr("A test password could not be saved.")
        advice = tr("Unlock this computer's password store, or ask IT whether a policy forbids saving passwords.")
        yield Finding("keyring", "failed", said, advice, facts=facts | {"saved": kept})


def check_store(folder: Path, trouble: Exception | None, stop: StopSignal) -> Iterator[Finding]:
    """`trouble` is why the workspace could not be opened."""
    formats = sorted(set(formats_in(folder)))
    facts = {"part": "format", "formats": [f"{each.name} {each.found}/{each.known}" for each in formats]}
    if trouble:
        yield failure("store", trouble, "", **facts)
    else:
        yield Finding("store", "ok", tr("It opens, in {folder}.").format(folder=folder), facts=facts)
    yield _disk(folder)
    if (folder / WORKSPACE).is_file() and not any(each.found > each.known for each in formats):
        yield from _contents(folder, stop)


def _disk(folder: Path) -> Finding:
    nearest = next(place for place in (folder.absolute(), *folder.absolute().parents) if place.is_dir())
    free, writable = shutil.disk_usage(nearest).free // MEGABYTE, False
    with suppress(OSError), tempfile.TemporaryFile(dir=nearest):
        writable = True
    state: State = "failed" if free < LEAST_MEGABYTES else "warning" if free < LITTLE_MEGABYTES else "ok"
    said = ntr("{count:,} MB is free.", "{count:,} MB are free.", free)
    advice = "" if state == "ok" else tr("Free some space on this disk.")
    if not writable:
        refusal = unusable(nearest)
        state, said, advice = "failed", refusal.message, refusal.next_step
    return Finding("store", state, said, advice, tr("Disk"), {"part": "disk", "free_mb": free, "writable": writable})


def _contents(folder: Path, stop: StopSignal) -> Iterator[Finding]:
    broken, subject = integrity.damaged(folder, stop), tr("Files")
    restore = tr("Keep this folder, and restore a backup into another with “countersign restore”.")
    for path in broken:
        facts = {"part": "integrity", "damaged": path.name if path.name in DATABASES else "other"}
        said = tr("{file} is damaged.").format(file=path.relative_to(folder))
        yield Finding("store", "failed", said, restore, subject, facts)
    if not broken and (gone := integrity.missing_rows(folder)):
        said = tr("The rows of {count} of your files are missing from the workspace.").format(count=len(gone))
        advice = tr("Add those files again, or restore a backup.")
        yield Finding("store", "failed", said, advice, subject, {"part": "integrity", "missing": len(gone)})
    elif not broken:
        said = ntr("The {count} database is whole.", "All {count} databases are whole.", len(databases(folder)))
        yield Finding("store", "ok", said, "", subject, {"part": "integrity"})
    if folder / WORKSPACE not in broken:
        chain = integrity.chain_of(folder, stop)
        counts = {"part": "log", "entries": chain.entries, "fault_at": chain.fault_at}
        if chain.fault:
            advice = tr("Tell whoever audits this desk, and keep the workspace as it is.")
            yield Finding("store", "failed", chain.fault, advice, tr("Log"), counts)
        else:
            said = tr("Its chain is unbroken. Entries: {count:,}.").format(count=chain.entries)
            yield Finding("store", "ok", said, "", tr("Log"), counts)
