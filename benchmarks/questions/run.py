"""Measure Countersign on other people's questions and on terse ones, through its command line.

    python -m benchmarks.questions.run none | gold | spoiled | FILE.gguf [--aside] [--show-faults]

none: no model. gold: a script sends each question's own SQL, as a strong model would. spoiled: the same with one
condition spoiled, counting those whose answer is then wrong. The last two measure the code, and no model.
"""

import argparse
import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.accuracy.asking import CommandLine
from benchmarks.accuracy.run import RESULTS
from benchmarks.questions.cases import SETS, Question, judge, load
from benchmarks.questions.servers import Sending, keeping, serving
from benchmarks.questions.spoiling import spoiled

VERDICTS = ("right", "flagged", "silently wrong", "asked", "failed")


def arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("mode")
    add("--sets", nargs="+", choices=SETS, default=SETS)
    add("--aside", action="store_true", help="score the part that is set aside, which shows no question")
    add("--only", nargs="+", metavar="ID", help="those whose id starts so")
    add("--every", type=int, default=1, metavar="N", help="a sample: every Nth question")
    add("--least", type=float, default=0, metavar="SHARE", help="fail unless this share is right")
    add("--show-faults", action="store_true", help="list each answer that is not right, and each false alarm")
    add("--replies", type=Path, default=RESULTS / "replies", help="where a model's replies are kept")
    return parser


def records_of(questions: Sequence[Question], options: argparse.Namespace, scratch: Path) -> Iterator[dict[str, Any]]:
    command, sending, judged = CommandLine(scratch, in_process=True), Sending(), judge()
    prepared: dict[tuple[str, ...], Path] = {}
    with ExitStack() as stack:
        if options.mode in ("gold", "spoiled"):
            stack.enter_context(serving(sending))
        elif options.mode != "none":
            stack.enter_context(serving(stack.enter_context(keeping(Path(options.mode), options.replies))))
        for question in questions:
            sql = spoiled(question) if options.mode == "spoiled" else question.gold_sql
            if sql is None:
                continue
            if question.files not in prepared:
                prepared[question.files] = scratch / f"prepared-{len(prepared)}"
                command.prepare(question, prepared[question.files])
            sending.sql, sending.refusal = sql, ""
            reply = command.outcome(question, prepared[question.files]).reply
            verdict = judged["verdict"](reply, question.rows)
            if options.mode != "spoiled" or verdict != "right":
                outcome = {"verdict": verdict, "marked": judged["marked"](reply), "refusal": sending.refusal}
                yield asdict(question) | outcome | {"language": question.language, "sent": sql, "reply": reply}


def table(records: Sequence[dict[str, Any]]) -> str:
    headings = ["Set", "Language", "Questions", *map(str.capitalize, VERDICTS), "Right but marked"]
    rows: list[list[Any]] = [headings, ["---"] * len(headings)]
    for name in SETS:
        for language in ("all", "en", "zh"):
            if part := [each for each in records if each["set"] == name and language in ("all", each["language"])]:
                counts = Counter(each["verdict"] for each in part)
                shares = [f"{counts[verdict]} ({counts[verdict] / len(part):.0%})" for verdict in VERDICTS]
                alarms = sum(each["marked"] for each in part if each["verdict"] == "right")
                rows.append([name, language, len(part), *shares, alarms])
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)


def fault(record: dict[str, Any]) -> str:
    reply, form = record["reply"], record["reply"].get("form") or {}
    guessed = [f"{each['name']}={each['value']}" for each in form.get("fields", ()) if each["origin"] == "guessed"]
    lines = {
        "sql": record["sent"],
        "marks": "; ".join([*guessed, *form.get("unused", ())]),
        "refused": record["refusal"],
        reply.get("route", "crashed"): reply["text"][-300:],
    }
    kind = "false alarm" if record["verdict"] == "right" else record["verdict"]
    details = (f"  {name}: {text[:400]}" for name, text in lines.items() if text)
    return "\n".join([f"{kind.upper()} {record['id']}: {record['request']}", *details])


def main() -> None:
    options = arguments().parse_args()
    RESULTS.mkdir(exist_ok=True)
    kept = RESULTS / f"questions-{Path(options.mode).stem}-{'aside' if options.aside else 'open'}.jsonl"
    records = []
    with TemporaryDirectory() as folder, kept.open("w", encoding="utf-8") as file:
        os.environ["COUNTERSIGN_HOME"] = str(Path(folder) / "home")
        questions = [each for name in options.sets for each in load(name, Path(folder)) if each.aside == options.aside]
        questions = [each for each in questions if each.id.startswith(tuple(options.only or [""]))][:: options.every]
        # A model reads each set of files once.
        for record in records_of(sorted(questions, key=lambda each: each.files), options, Path(folder)):
            records.append(record)
            print(json.dumps(record, ensure_ascii=False), file=file, flush=True)
            if options.show_faults and not options.aside and (record["verdict"] != "right" or record["marked"]):
                print(fault(record), flush=True)
    print(table(records))
    if sum(each["verdict"] == "right" for each in records) < options.least * len(records):
        raise SystemExit(f"Fewer than {options.least:.0%} are right.")


if __name__ == "__main__":
    main()
