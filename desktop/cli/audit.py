"""`audit`: verify or export the log."""

import argparse
import json

from connectors import tr
from desktop.cli.output import Output
from desktop.workspace import Workspace


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    audit = commands.add_parser("audit", help=tr("check or export the log")).add_subparsers(
        required=True, metavar="ACTION"
    )
    audit.add_parser("verify", help=tr("find any changed, removed or reordered entry")).set_defaults(run=_verify)
    audit.add_parser("export", help=tr("print every entry as a line of JSON")).set_defaults(run=_export)


def _verify(workspace: Workspace, _: argparse.Namespace) -> Output:
    verdict = workspace.store.log.verify()
    whole = tr("The log is whole: {count:,} entries, ending in {hash}.").format(
        count=verdict.entries, hash=verdict.head or "–"
    )
    return Output(
        verdict.fault or whole, {"ok": verdict.fault is None, **verdict.model_dump()}, failed=verdict.fault is not None
    )


def _export(workspace: Workspace, _: argparse.Namespace) -> Output:
    entries = [entry.model_dump() for entry in workspace.store.log.entries()]
    return Output("\n".join(json.dumps(entry, ensure_ascii=False) for entry in entries), {"entries": entries})
