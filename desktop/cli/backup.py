"""`backup` and `restore`: a workspace as one file."""

import argparse
from pathlib import Path

from connectors import tr
from desktop.cli.output import Output


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    backup = commands.add_parser("backup", help=tr("copy the workspace into one file, without its secrets"))
    backup.add_argument("--to", type=Path, required=True, metavar="FILE.zip")
    backup.set_defaults(run=_backup, alone=True)
    restore = commands.add_parser("restore", help=tr("make a workspace from a backup, where there is none"))
    restore.add_argument("file", type=Path, metavar="FILE.zip")
    restore.set_defaults(run=_restore, alone=True)


def _backup(folder: Path, args: argparse.Namespace) -> Output:
    from desktop.support.backup import back_up

    manifest = back_up(folder, args.to)
    said = tr("Saved to {path}. It holds your business data, unencrypted, and no passwords.").format(path=args.to)
    return Output(said, {"status": "ok", "path": str(args.to), "files": len(manifest.files), "head": manifest.head})


def _restore(folder: Path, args: argparse.Namespace) -> Output:
    from desktop.support.restore import restore

    manifest, chain, held_back = restore(args.file, folder)
    made = f"{manifest.made_at.astimezone():%Y-%m-%d %H:%M}"
    lines = [tr("Restored the backup of {time} into {folder}.").format(time=made, folder=folder)]
    if held_back:
        never = tr(
            "Open drafts that will not run, as they may have been sent since: {count}. Check before asking again."
        )
        lines.append(never.format(count=held_back))
    if chain.fault:
        lines.append(tr("Its log is not whole. {fault}").format(fault=chain.fault))
    facts = {"made_at": manifest.made_at.isoformat(), "held_back": held_back, "head": chain.head, "fault": chain.fault}
    return Output("\n".join(lines), {"status": "ok", "workspace": str(folder), **facts})
