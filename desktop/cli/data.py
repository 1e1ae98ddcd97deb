"""`export` and `connections list`: the workspace's data."""

import argparse
from pathlib import Path

from connectors import Query, tr
from desktop.cli.output import Output
from desktop.workspace import Workspace


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    export = commands.add_parser("export", help=tr("write a dataset out, with its signed changes"))
    export.add_argument("dataset", metavar="DATASET")
    export.add_argument("--to", type=Path, required=True, metavar="FILE.csv|FILE.xlsx")
    export.set_defaults(run=_export)
    connections = commands.add_parser("connections", help=tr("see what can be asked about")).add_subparsers(
        required=True, metavar="ACTION"
    )
    connections.add_parser("list", help=tr("each connection's datasets, and how they were read")).set_defaults(
        run=_list
    )


def _export(workspace: Workspace, args: argparse.Namespace) -> Output:
    rows = workspace.export(workspace.connection_of(args.dataset), Query(dataset=args.dataset), args.to)
    text = tr("Wrote {count:,} rows to {path}.").format(count=rows, path=args.to)
    return Output(text, {"dataset": args.dataset, "rows": rows, "path": str(args.to)})


def _list(workspace: Workspace, _: argparse.Namespace) -> Output:
    lines, connections = [], []
    for name, access in workspace.access.items():
        datasets = []
        for dataset in access.describe():
            fields = {field.name: field.role for field in dataset.own_fields}
            rows = access.query(Query(dataset=dataset.name, limit=1)).rows
            reading = [*dataset.reading, *dataset.cautions]
            datasets.append(
                {"name": dataset.name, "source": dataset.source, "rows": rows, "fields": fields, "reading": reading}
            )
            lines.append(
                tr("{connection} · {dataset}: {count:,} rows").format(connection=name, dataset=dataset.name, count=rows)
            )
            lines += [
                f"  {', '.join(f'{field} ({role})' for field, role in fields.items())}",
                *(f"  {line}" for line in reading),
            ]
        connections.append({"name": name, "datasets": datasets})
    return Output("\n".join(lines), {"connections": connections})
