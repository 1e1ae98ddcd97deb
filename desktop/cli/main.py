"""Parses the command, runs it on a workspace, and prints the result."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import Any

from connectors import CountersignError, tr
from desktop.cli import ask, audit, data, drafts, model, policy, report, teaching, team, usage
from desktop.cli.output import Output, printable
from desktop.system_libraries import missing_for_window
from desktop.workspace import Workspace

COMMANDS = (ask, drafts, report, data, audit, policy, team, model, teaching, usage)


def main(argv: Sequence[str] | None = None) -> int:
    """Returns the exit status: 0, 1 for a failure or a refusal, 2 for wrong usage."""
    try:
        args = parser().parse_args(argv)
    except SystemExit as wrong_usage:
        return int(wrong_usage.code or 0)

    def open_workspace() -> Workspace:
        return Workspace(args.workspace, today=args.today, person=args.person)

    if args.run is None:
        if problem := missing_for_window():
            print(problem, file=sys.stderr)
            return 1
        from desktop.ui.app import run

        return run(open_workspace, smoke_test=args.smoke_test)
    try:
        with open_workspace() as workspace:
            try:
                workspace.catch_up()
            except CountersignError as error:  # Reading works without the team store.
                print(printable(error.message), file=sys.stderr)
            output = args.run(workspace, args)
    except CountersignError as error:
        output = Output(
            str(error),
            ask.failure(error) if args.run is ask.run else {"status": "failed", "text": str(error)},
            failed=True,
        )
    except SystemExit as wrong_usage:
        return int(wrong_usage.code or 0)
    except KeyboardInterrupt:
        return 130
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8" if args.json else None, errors="replace")
    try:
        if args.json:
            print(json.dumps(output.data, ensure_ascii=False), flush=True)
        else:
            print(printable(output.text), file=sys.stderr if output.failed else sys.stdout, flush=True)
    except BrokenPipeError:  # As with "| head". Python flushes once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return int(output.failed)


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="countersign", description=tr("With no command, opens the window."))
    root.add_argument("--version", action="version", version=version("countersign-desktop"))
    root.add_argument("--smoke-test", action="store_true", help=tr("open the window, print one JSON line, and exit"))
    root.set_defaults(run=None, workspace=None, today=None, person=None, json=False)
    commands = root.add_subparsers(metavar="COMMAND")
    for command in COMMANDS:
        command.add_parser(commands)
    _add_common_options(root)
    return root


def _add_common_options(to: argparse.ArgumentParser) -> None:
    """To every level, so that they can stand before or after a command."""
    common: dict[str, Any] = {"default": argparse.SUPPRESS}
    to.add_argument("--workspace", type=Path, metavar="DIR", help=tr("made on first use"), **common)
    to.add_argument(
        "--today", type=date.fromisoformat, metavar="YYYY-MM-DD", help=tr("the day that periods count from"), **common
    )
    to.add_argument("--as", dest="person", metavar="USER", help=tr("one of the sample company's people"), **common)
    to.add_argument("--json", action="store_true", help=tr("print one JSON object"), **common)
    for action in to._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                _add_common_options(command)
