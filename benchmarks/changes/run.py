"""Measure the drafts that Countersign makes of requests for changes, through its command line.

    python -m benchmarks.changes.run none | FILE.gguf [--sets everyday open aside] [--show-faults]

Nothing is signed, so the mail connection that it adds never sends.
"""

import argparse
import json
import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.accuracy.asking import CommandLine
from benchmarks.accuracy.cases import Case
from benchmarks.accuracy.run import RESULTS
from benchmarks.accuracy.scoring import Reply
from benchmarks.changes import everyday
from benchmarks.changes.scoring import VERDICTS, is_marked, is_right, verdict
from benchmarks.questions.servers import keeping, serving
from desktop.workspace import Workspace

SETS = ("everyday", "open", "aside")
HERE = Path(__file__).parent
PUBLIC = HERE.parents[2] / "shared" / "data"
_MAIL = {"host": "127.0.0.1", "port": "9", "from": "me@example.com", "security": "none"}


def cases(name: str) -> Iterator[tuple[Case, Callable[[Reply], Any]]]:
    for at, each in enumerate(everyday.CASES if name == "everyday" else (), 1):
        files = tuple(str(PUBLIC / file) for file in each.files)
        yield Case(name, f"{name}-{at:02}", "", each.request, everyday.TODAY, files, each.person), each.is_right
    for row in map(json.loads, () if name == "everyday" else (HERE / f"{name}.jsonl").read_text("utf-8").splitlines()):
        files = tuple(str(HERE / "files" / file) for file in row["files"])
        yield Case(name, row["id"], row["language"], row["request"], everyday.TODAY, files), partial(is_right, case=row)


def prepared(command: CommandLine, case: Case, folder: Path) -> Path:
    command.prepare(case, folder)
    if case.set != "everyday":
        with Workspace(folder) as workspace:
            workspace.connections.save(workspace.connections.add("smtp", "mail", _MAIL).but(writing=True))
    return folder


def fault(case: Case, reply: Reply, outcome: str) -> str:
    form = reply.get("form") or {}
    fields = (f"{each['name']}={each['value']}{'?' * (each['origin'] == 'guessed')}" for each in form.get("fields", ()))
    lines = [f"{outcome.upper()} {case.id}: {case.request}", "; ".join(fields), f"unused: {form.get('unused')}"]
    return "\n  ".join([*lines, reply["text"][:300]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mode")
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS[:2])
    parser.add_argument("--only", nargs="+", default=[""], metavar="ID", help="those whose id ends so")
    parser.add_argument("--show-faults", action="store_true")
    parser.add_argument("--least", type=float, default=0, metavar="SHARE", help="fail unless this share is right")
    options, counts = parser.parse_args(), Counter[tuple[str, str]]()
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        os.environ["COUNTERSIGN_HOME"] = str(Path(scratch) / "home")
        if options.mode != "none":
            stack.enter_context(serving(stack.enter_context(keeping(Path(options.mode), RESULTS / "replies"))))
        command, folders = CommandLine(Path(), in_process=True), dict[tuple[str, ...], Path]()
        for case, check in (
            each for name in options.sets for each in cases(name) if each[0].id.endswith(tuple(options.only))
        ):
            if case.files not in folders:
                folders[case.files] = prepared(command, case, Path(scratch) / f"prepared-{len(folders)}")
            reply = command.outcome(case, folders[case.files]).reply
            outcome = verdict(reply, "drafts" in reply and len(reply["drafts"]) <= 1 and bool(check(reply)))
            alarm = outcome == "right" and is_marked(reply)
            counts.update([(case.set, outcome), *[(case.set, "marked")] * alarm])
            if options.show_faults and (outcome != "right" or alarm):
                print(fault(case, reply, outcome), flush=True)
    print("| Set |", " | ".join(map(str.capitalize, VERDICTS)), "| Right but marked |")
    for name in options.sets:
        print(f"| {name} |", " | ".join(str(counts[name, each]) for each in (*VERDICTS, "marked")), "|")
    right, whole = (sum(n for (_, each), n in counts.items() if each in kinds) for kinds in (VERDICTS[:1], VERDICTS))
    if right < options.least * whole:
        raise SystemExit(f"Fewer than {options.least:.0%} are right.")


if __name__ == "__main__":
    main()
