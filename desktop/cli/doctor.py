"""`doctor`: checks this desk, says what to do about each failure, and saves a support bundle."""

import argparse
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from connectors import StopSignal, tr
from desktop.cli.output import Output
from desktop.cli.targets import add_replace, check_free
from desktop.workspace import Workspace

if TYPE_CHECKING:
    from desktop.support.finding import Finding


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    doctor = commands.add_parser("doctor", help=tr("check this computer's set-up, and say what to do about a failure"))
    doctor.add_argument(
        "--bundle", type=Path, metavar="FILE.zip", help=tr("also save a support bundle, with no secrets or data")
    )
    add_replace(doctor)
    doctor.set_defaults(run=_run, alone=True)


def _run(folder: Path, args: argparse.Namespace) -> Output:
    from desktop.support import bundle
    from desktop.support.doctor import examine
    from desktop.support.finding import summary

    if args.bundle:
        check_free(args.bundle, replace=args.replace)
    with ExitStack() as held:
        opened: Workspace | Exception
        try:
            opened = held.enter_context(Workspace(folder, today=args.today, person=args.person))
        except Exception as error:
            opened = error
        findings = list(examine(folder, opened, StopSignal()))
    saved = [bundle.save(findings, args.bundle)] if args.bundle else []
    failed = any(each.state == "failed" for each in findings)
    checks = [
        {"check": each.check, "subject": each.subject, "state": each.state}
        | {"text": each.said, "next_step": each.next_step, "facts": each.facts}
        for each in findings
    ]
    return Output(
        "\n".join([*map(_lines, findings), "", summary(findings), *saved]),
        {"ok": not failed, "checks": checks, "bundle": str(args.bundle) if args.bundle else None},
        failed=failed,
    )


def _lines(finding: "Finding") -> str:
    line = f"{finding.verdict:<8} {finding.title}: {finding.said}"
    return f"{line}\n{'':<8} {finding.next_step}" if finding.next_step else line
