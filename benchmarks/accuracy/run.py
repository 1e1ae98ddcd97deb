"""Measure how often Countersign is right, through its command line.

    python -m benchmarks.accuracy.run [--sets shared open] [--serve MODEL.gguf] [--show-faults]

It uses the model that the COUNTERSIGN_MODEL* variables name, or none.
"""

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from datetime import datetime
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.accuracy import report
from benchmarks.accuracy.asking import CommandLine, Outcome, served
from benchmarks.accuracy.cases import DATA, SEALED, SETS, Case, load, set_path

RESULTS = Path(__file__).resolve().parents[1] / "results"


def arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("--sets", nargs="+", choices=SETS, default=SETS, help="all of them unless named")
    add("--only", nargs="+", metavar="ID", help="run only these requests")
    add("--language", choices=("en", "zh"))
    add("--jobs", type=int, default=1, help="requests at a time; more than one inflates the times")
    add("--serve", type=Path, metavar="FILE.gguf", help="run this model, loaded once")
    add("--in-process", action="store_true", help="start no process for each request: quicker, without start-up time")
    add("--show-faults", action="store_true", help="list each answer that is not right, and each false alarm")
    add("--unseal", action="store_true", help=f"list those of the {SEALED} set too")
    add("--data", type=Path, default=DATA, help="the folder of public data files")
    return parser


def chosen_cases(parser: argparse.ArgumentParser, options: argparse.Namespace) -> list[Case]:
    for name in options.sets:
        if not set_path(name, options.data).is_file():
            parser.error(f"{set_path(name, options.data)} is missing: leave “{name}” out of --sets, or give --data")
    cases = [case for name in options.sets for case in load(name, options.data)]
    if options.only:
        if unknown := set(options.only) - {case.id for case in cases}:
            parser.error(f"no such request: {', '.join(sorted(unknown))}")
        cases = [case for case in cases if case.id in options.only]
    cases = [case for case in cases if options.language in (None, case.language)]
    if not cases:
        parser.error("no request matches")
    return cases


def outcomes_of(cases: Sequence[Case], command: CommandLine, scratch: Path, jobs: int) -> Iterator[Outcome]:
    prepared: dict[tuple[tuple[str, ...], str], Path] = {}
    for case in cases:
        if (case.files, case.today) not in prepared:
            prepared[case.files, case.today] = workspace = scratch / f"prepared-{len(prepared)}"
            command.prepare(case, workspace)
    # Processes, not threads: a call in process takes over the standard output.
    with ProcessPoolExecutor(jobs, mp_context=get_context("spawn")) as pool:
        yield from pool.map(command.outcome, cases, [prepared[case.files, case.today] for case in cases])


def main() -> None:
    parser = arguments()
    options = parser.parse_args()
    cases = chosen_cases(parser, options)
    command = CommandLine(options.data.resolve(), options.in_process)
    model = options.serve.stem if options.serve else os.environ.get("COUNTERSIGN_MODEL")
    results = RESULTS / f"accuracy-{datetime.now():%Y%m%d-%H%M%S}-{os.getpid()}"
    results.mkdir(parents=True)

    outcomes = []
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        if not model:  # Or the model that this person normally uses might answer.
            os.environ["COUNTERSIGN_HOME"] = str(scratch / "home")
        with served(options.serve, scratch / "cache") if options.serve else nullcontext():
            for outcome in outcomes_of(cases, command, scratch, options.jobs):
                outcomes.append(outcome)
                # A file a set, so that the others can be read without seeing the sealed one.
                with (results / f"{outcome.case.set}.jsonl").open("a", encoding="utf-8") as file:
                    print(report.record(outcome), file=file)
                if sys.stderr.isatty():
                    print(f"{len(outcomes)} of {len(cases)}", end="\r", file=sys.stderr)

    summary = f"Model: {model or 'none'}\n\n{report.table(outcomes)}\n"
    (results / "summary.md").write_text(summary, encoding="utf-8")
    if listed := report.faults(outcomes, every=options.show_faults, unseal=options.unseal):
        print(listed, end="\n\n")
    print(f"{summary}\nEvery reply is in {results}")


if __name__ == "__main__":
    main()
