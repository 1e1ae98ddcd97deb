"""Parses the command, runs it on a workspace, and prints the result."""

import argparse
import gc
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from connectors import CountersignError, tr
from connectors.base.disk import disk_full
from connectors.base.i18n import set_language
from desktop import logs
from desktop.cli.commands import modules_for
from desktop.cli.output import Output, printable
from desktop.home import home
from desktop.preferences import Preferences
from desktop.system_libraries import missing_for_window

# The commands and the workspace are imported late, so that the window opens without waiting for them.
if TYPE_CHECKING:
    from desktop.workspace import Workspace


def start() -> int:
    """The program. What it loads stays until it ends, so searching that for garbage would only cost time."""
    gc.set_threshold(200_000)
    try:
        return main()
    finally:
        gc.freeze()


def main(argv: Sequence[str] | None = None) -> int:
    """Returns the exit status: 0, 1 for a failure or a refusal, 2 for wrong usage."""
    logs.start()
    set_language(Preferences.load().spoken())
    try:
        args, command = _before_the_command(argv)
        args = parser(command).parse_args(argv) if command else args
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
    try:
        output = _output_of(args)
    except CountersignError as error:
        logs.note("INFO A command was refused or failed", error)
        output = _failed(args, error)
    except SystemExit as wrong_usage:
        return int(wrong_usage.code or 0)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        logs.note("ERROR Unexpected error in a command", error)
        if (full := disk_full(error)) is None:
            raise
        output = _failed(args, full)
    return _print(output, as_json=args.json)


def _output_of(args: argparse.Namespace) -> Output:
    run: Callable[[Any, argparse.Namespace], Output] = args.run
    if args.alone:  # It is given the folder, whose workspace may be missing or damaged.
        return run(_folder(args), args)
    with _open_workspace(args) as workspace:
        try:
            workspace.catch_up()
        except CountersignError as error:  # Reading works without the team store.
            print(printable(error.message), file=sys.stderr)
        return run(workspace, args)


def _failed(args: argparse.Namespace, error: CountersignError) -> Output:
    return Output(str(error), args.failure(error), failed=True)


def _print(output: Output, *, as_json: bool) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8" if as_json else None, errors="replace")
    try:
        if as_json:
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


def parser(command: Sequence[str] = ()) -> argparse.ArgumentParser:
    """Given a command's words, it knows that command alone."""
    root = _root()
    modules = modules_for(command)
    if len(modules) > 1:
        from importlib.metadata import version

        root.add_argument("--version", action="version", version=version("countersign-desktop"))
    commands = root.add_subparsers(metavar="COMMAND")
    for module in modules:
        module.add_parser(commands)
    _add_common_options(root)
    return root


def _before_the_command(argv: Sequence[str] | None) -> tuple[argparse.Namespace, list[str]]:
    """The options that the window takes too, and all other words."""
    root = _root(add_help=False, exit_on_error=False, allow_abbrev=False)
    _add_common_options(root)
    try:
        return root.parse_known_args(argv)
    except argparse.ArgumentError:  # The whole parser says what is wrong.
        return argparse.Namespace(), ["--help"]


def _root(**options: Any) -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="countersign", description=tr("With no command, opens the window."), **options)
    root.add_argument("--smoke-test", action="store_true", help=tr("open the window, print one JSON line, and exit"))
    root.set_defaults(run=None, alone=False, workspace=None, today=None, person=None, json=False)
    root.set_defaults(failure=lambda error: {"status": "failed", "text": str(error)})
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
