"""`mcp`: import MCP servers, list a server's tools, and say what each may do."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from connectors import CountersignError, InvalidInput, StopSignal, tr
from desktop.cli.output import Output
from desktop.workspace import Workspace

if TYPE_CHECKING:
    from connectors.systems.mcp.tool import ListedTool


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    mcp = commands.add_parser("mcp", help=tr("the tools of MCP servers")).add_subparsers(
        required=True, metavar="ACTION"
    )
    importing = mcp.add_parser("import", help=tr("show the servers in an mcpServers file"))
    importing.add_argument("file", type=Path, metavar="FILE.json")
    importing.add_argument("--start", action="store_true", help=tr("add them, and run their commands"))
    importing.add_argument("--only", action="append", metavar="NAME", help=tr("only this server"))
    importing.set_defaults(run=_import)
    tools = mcp.add_parser("tools", help=tr("list a server's tools, and what each may do"))
    tools.add_argument("connection", metavar="CONNECTION")
    tools.add_argument("--refresh", action="store_true", help=tr("ask the server first"))
    tools.set_defaults(run=_tools)
    allow = mcp.add_parser("set", help=tr("switch tools off, or approve them as writes or as reads"))
    allow.add_argument("connection", metavar="CONNECTION")
    allow.add_argument("use", choices=("off", "write", "read"))
    allow.add_argument("tools", nargs="+", metavar="TOOL")
    allow.set_defaults(run=_set)


def _import(workspace: Workspace, args: argparse.Namespace) -> Output:
    from connectors.systems.mcp.importing import text_in

    found = workspace.tools.found_in(text_in(args.file))
    _require(args.only or [], [each.name for each in found])
    servers: list[dict[str, Any]] = []
    for each in (each for each in found if each.name in (args.only or [each.name])):
        said, problem = "", each.problem
        try:
            said = workspace.tools.add(each, StopSignal()) if args.start and not problem else ""
        except CountersignError as error:
            problem = str(error)
        servers.append({"name": each.name, "runs": each.shown, "started": bool(said), "said": said, "problem": problem})
    parts = [
        "\n  ".join(filter(None, [each["name"], *each["runs"].split("\n"), each["said"], each["problem"]]))
        for each in servers
    ]
    closing = [] if args.start else [tr("Nothing has been added or started. If you trust these, add --start.")]
    failed = args.start and any(each["problem"] for each in servers)
    return Output("\n\n".join([*parts, *closing]), {"servers": servers}, failed)


def _tools(workspace: Workspace, args: argparse.Namespace) -> Output:
    if args.refresh:
        workspace.tools.refresh(args.connection, StopSignal())
    return _table(list(workspace.tools.listed(args.connection)))


def _set(workspace: Workspace, args: argparse.Namespace) -> Output:
    known = {each.tool.name: each.tool for each in workspace.tools.listed(args.connection)}
    _require(args.tools, list(known))
    for name in args.tools:
        workspace.tools.decide(args.connection, known[name], args.use)
    return _table([each for each in workspace.tools.listed(args.connection) if each.tool.name in args.tools])


def _require(names: list[str], known: list[str]) -> None:
    from connectors.base.naming import some_of

    for name in (name for name in names if name not in known):
        raise InvalidInput(
            tr("“{value}” is not one of the choices.").format(value=name),
            tr("Choose one of: {names}.").format(names=some_of(known, name)) if known else "",
        )


def _table(listed: list["ListedTool"]) -> Output:
    from connectors.systems.mcp.inputs import one_line
    from connectors.systems.mcp.tool import state_label
    from desktop.assistant import Column, Span, Table

    lines = [(e.tool.name, state_label(e.state), e.reason or one_line(e.tool.description, 70)) for e in listed]
    table = Table(
        columns=tuple(Column(label=label) for label in (tr("Tool"), tr("State"), tr("Details"))),
        rows=tuple(tuple(Span(text=one_line(text, 200)) for text in line) for line in lines),
    )
    tools = [each.tool.model_dump(exclude={"flaw"}) | {"state": each.state, "reason": each.reason} for each in listed]
    return Output(table.text if listed else tr("No tools are known yet. Add --refresh."), {"tools": tools})
