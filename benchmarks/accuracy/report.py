"""What a run prints and keeps."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from statistics import mean, median
from typing import Any, get_args

from benchmarks.accuracy.asking import Outcome
from benchmarks.accuracy.cases import SEALED, SETS
from benchmarks.accuracy.scoring import Verdict, drafted, is_false_alarm, marks, verdict

VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
HEADINGS = (
    *("Set", "Language", "Requests"),
    *(name.capitalize() for name in VERDICTS),
    *("False alarms", "Routes", "Tokens in (mean)", "Tokens out (mean)", "Seconds (median)"),
)


def table(outcomes: Sequence[Outcome]) -> str:
    rows: list[Sequence[object]] = [HEADINGS, ["---"] * len(HEADINGS)]
    for name in (*SETS, "all"):
        for language in sorted({outcome.case.language for outcome in outcomes}):
            part = [one for one in outcomes if name in (one.case.set, "all") and one.case.language == language]
            if part:
                rows.append([name, language, *_cells(part)])
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)


def faults(outcomes: Sequence[Outcome], *, every: bool, unseal: bool) -> str:
    """Flagged answers are always listed: only a reader can tell whether the mark is on the very fault."""
    listed = []
    for outcome in outcomes:
        case, reply = outcome.case, outcome.reply
        kind = "false alarm" if is_false_alarm(case, reply) else verdict(case, reply)
        if (kind == "flagged" or (every and kind != "right")) and (unseal or case.set != SEALED):
            listed.append(_fault(kind, outcome))
    return "\n".join(listed)


def record(outcome: Outcome) -> str:
    case, reply = outcome.case, outcome.reply
    judged = {"verdict": verdict(case, reply), "false_alarm": is_false_alarm(case, reply), "marks": marks(reply)}
    return json.dumps(asdict(case) | judged | {"seconds": outcome.seconds, "reply": reply}, ensure_ascii=False)


def _cells(outcomes: Sequence[Outcome]) -> list[object]:
    verdicts = Counter(verdict(outcome.case, outcome.reply) for outcome in outcomes)
    routes = Counter(outcome.reply.get("route") or "none" for outcome in outcomes)
    usages = [outcome.reply.get("usage") or {} for outcome in outcomes]
    return [
        len(outcomes),
        f"{verdicts['right']} ({verdicts['right'] / len(outcomes):.0%})",
        *(verdicts[name] for name in VERDICTS[1:]),
        sum(is_false_alarm(outcome.case, outcome.reply) for outcome in outcomes),
        ", ".join(f"{route} {count}" for route, count in routes.most_common()),
        *(round(mean(usage.get(part, 0) for usage in usages)) for part in ("input_tokens", "output_tokens")),
        f"{median(outcome.seconds for outcome in outcomes):.2f}",
    ]


def _fault(kind: str, outcome: Outcome) -> str:
    case, reply = outcome.case, outcome.reply
    fields = (reply.get("form") or {}).get("fields", ())
    text = reply.get("text", "")
    lines = {
        "expected": case.expect if case.changes is None else f"{len(case.changes)} changes {case.changes}",
        "form": "; ".join(f"{field['name']}={field['value']} ({field['origin']})" for field in fields),
        "marks": "; ".join(marks(reply)),
        "figures": _counted(map(_figure, reply.get("figures", ()))),
        "drafted": _counted(map(str, drafted(reply))),
        # A traceback's last line says the most.
        f"{reply['status']}, {reply.get('route')}": text[-200:] if kind == "crashed" else text,
    }
    details = [f"  {name}: {_one_line(value)}" for name, value in lines.items() if value != ""]
    return "\n".join([f"{kind.upper()} {case.id}: {' → '.join([*case.before, case.request])}", *details])


def _figure(figure: dict[str, Any]) -> str:
    return f"{' | '.join(map(str, [figure['label'], *(figure.get('group') or {}).values()]))} = {figure['value']}"


def _counted(items: Iterable[str]) -> str:
    listed = list(items)
    return f"({len(listed)}) {'; '.join(listed)}" if listed else ""


def _one_line(value: object, width: int = 300) -> str:
    text = " ".join(str(value).split())
    return text if len(text) <= width else text[:width] + "…"
