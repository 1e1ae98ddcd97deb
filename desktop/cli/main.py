"""Parses the command, runs it on a workspace, and prints the result."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from connectors import CountersignError, tr
from connectors.base.i18n import set_language
from desktop import logs
from desktop.home import home
from desktop.preferences import Preferences
from desktop.system_libraries import missing_for_window

# The commands and the workspace are imported late, so that the window opens without waiting for them.
if TYPE_CHECKING:
    from desktop.workspace import Workspace


def main(argv: Sequence[str] | None = None) -> int:
    """Returns the exit status: 0, 1 for a failure or a refusal, 2 for wrong usage."""
    logs.start()
    set_language(Preferences.load().spoken())
    try:
        args = _for_window(argv) or parser().parse_args(argv)
    except SystemExit as wrong_usage:
        return int(wrong_usage.code or 0)
    return _run_command(args) if args.run else _open_window(args)


def _folder(args: argparse.Namespace) -> Path:
    return Path(args.workspace or home() / "workspace")


def _open_workspace(args: argparse.Namespace) -> "Workspace":
    from desktop.workspace import Workspace

    return Workspace(args.workspace, today=args.today, person=args.person)


def _open_window(args: argparse.Namespace) -> int:
    if problem := missing_for_window():
        print(problem, file=sys.stderr)
        return 1
    from desktop.ui.app import run

    return run(lambda: _open_workspace(args), smoke_test=args.smoke_test, folder=_folder(args), person=args.person)


def _run_command(args: argparse.Namespace) -> int:
    from connectors.base.disk import disk_full
    from desktop.cli import ask
    from desktop.cli.output import Output, printable

    def failed(error: CountersignError) -> Output:
        data = ask.failure(error) if args.run is ask.run else {"status": "failed", "text": str(error)}
        return Output(str(error), data, failed=True)

    try:
        if args.alone:  # It is given the folder, whose workspace may be missing or damaged.
            output = args.run(_folder(args), args)
        else:
            with _open_workspace(args) as workspace:
                try:
                    workspace.catch_up()
                except CountersignError as error:  # Reading works without the team store.
                    print(printable(error.message), file=sys.stderr)
                output = args.run(workspace, args)
    except CountersignError as error:
        logs.note("INFO A command was refused or failed", error)
        output = failed(error)
    except SystemExit as wrong_usage:
        return int(wrong_usage.code or 0)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        logs.note("ERROR Unexpected error in a command", error)
        if (full := disk_full(error)) is None:
            raise
        output = failed(full)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8" if args.json else None, errors="replace")
    try:
        if args.json:
            print(json.dumps(output.data, ensure_ascii=False), flush=True)
        else:
            print(printable(output.text), file=sys.stderr if output.failed else sys.stdout, flush=True)
    except BrokenPipeError:  # As with "| head". Python flushes once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        print(disk_full(error) or error.strerror, file=sys.stderr)
        return 1
    return int(output.failed)


def parser() -> argparse.ArgumentParser:
    from importlib.metadata import version

    from desktop.cli.commands import COMMANDS

    root = _root()
    root.add_argument("--version", action="version", version=version("countersign-desktop"))
    commands = root.add_subparsers(metavar="COMMAND")
    for command in COMMANDS:
        command.add_parser(commands)
    _add_common_options(root)
    return root


def _for_window(argv: Sequence[str] | None) -> argparse.Namespace | None:
    """The arguments, if they hold nothing but the window's options."""
    root = _root(add_help=False, exit_on_error=False, allow_abbrev=False)
    _add_common_options(root)
    with suppress(argparse.ArgumentError):
        args, others = root.parse_known_args(argv)
        return None if others else args
    return None


def _root(**options: Any) -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="countersign", description=tr("With no command, opens the window."), **options)
    root.add_argument("--smoke-test", action="store_true", help=tr("open the window, print one JSON line, and exit"))
    root.set_defaults(run=None, alone=False, workspace=None, today=None, person=None, json=False)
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
