"""`export`: the workspace's data."""

import argparse
from pathlib import Path

from connectors import Query, tr
from connectors.base.i18n import ntr
from desktop.cli.output import Output
from desktop.cli.targets import add_replace, check_free
from desktop.workspace import Workspace


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    export = commands.add_parser("export", help=tr("write a dataset out, with its signed changes"))
    export.add_argument("dataset", metavar="DATASET")
    export.add_argument("--to", type=Path, required=True, metavar="FILE.csv|FILE.xlsx")
    add_replace(export)
    export.set_defaults(run=_export)


def _export(workspace: Workspace, args: argparse.Namespace) -> Output:
    workspace.check_not_original(args.to)
    check_free(args.to, replace=args.replace)
    rows = workspace.export(workspace.connection_of(args.dataset), Query(dataset=args.dataset), args.to)
    text = ntr("Wrote {count:,} row to {path}.", "Wrote {count:,} rows to {path}.", rows, path=args.to)
    return Output(text, {"dataset": args.dataset, "rows": rows, "path": str(args.to)})
