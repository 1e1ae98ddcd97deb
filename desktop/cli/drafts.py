"""`drafts`: list, show, sign, decide and undo."""

import argparse
from collections.abc import Callable
from functools import partial
from typing import Any

from connectors import InvalidInput, tr
from desktop.approvals import wording
from desktop.approvals.approvals import Approvals
from desktop.approvals.draft import Draft, Part
from desktop.cli.output import Output
from desktop.workspace import Workspace

Action = Callable[[Approvals, argparse.Namespace], Draft]
WENT_WRONG = ("stale", "not_done", "partly_done", "unknown", "expired")


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    drafts = commands.add_parser("drafts", help=tr("review, sign and undo changes")).add_subparsers(
        required=True, metavar="ACTION"
    )
    drafts.add_parser("list", help=tr("yours, and those sent to you")).set_defaults(run=_list)
    actions: dict[str, tuple[str, Action]] = {
        "show": (tr("its old and new values, signatures and receipt"), lambda desk, args: desk.get(args.id)),
        "submit": (
            tr("sign your own; it runs if it needs no other signature"),
            lambda desk, args: desk.submit(args.id, reason=args.reason),
        ),
        "approve": (tr("countersign someone else's"), _approve),
        "send-back": (tr("return it with a comment"), lambda desk, args: desk.send_back(args.id, args.reason)),
        "reject": (tr("decline it"), lambda desk, args: desk.reject(args.id, args.reason)),
        "withdraw": (tr("take back your own"), lambda desk, args: desk.withdraw(args.id)),
        "run": (tr("carry out your own, once approved"), lambda desk, args: desk.run(args.id)),
        "undo": (tr("draft the reverse change"), lambda desk, args: desk.undo(args.id)),
        "settle": (
            tr("say what became of one whose outcome is unknown"),
            lambda desk, args: desk.settle(args.id, happened=args.happened == "yes"),
        ),
        "again": (tr("draft anew one that expired or was not done"), lambda desk, args: desk.again(args.id)),
    }
    for name, (description, action) in actions.items():
        command = drafts.add_parser(name, help=description)
        command.add_argument("id", metavar="ID")
        command.set_defaults(run=partial(_act, action, name != "show"))
        if name in ("submit", "reject", "send-back"):
            command.add_argument("--reason", required=name != "submit", default="", metavar="TEXT")
        elif name == "approve":
            command.add_argument("--leave-out", action="append", default=[], metavar="RECORD")
            command.add_argument("--leave-out-part", action="append", default=[], type=int, metavar="N")
        elif name == "settle":
            command.add_argument("--happened", required=True, choices=("yes", "no"))


def _approve(desk: Approvals, args: argparse.Namespace) -> Draft:
    draft = desk.get(args.id)
    names = [
        {row.record, row.after.get("to") if part.is_message else None}
        for part in draft.parts
        for row in part.change.rows
    ]
    for record in args.leave_out:
        if not any(record in each for each in names):
            raise InvalidInput(tr("This draft does not change a record “{key}”.").format(key=record))
    places = {at for at, each in enumerate(names) if each & set(args.leave_out)}
    for number in args.leave_out_part:
        if not 0 < number <= len(draft.parts):
            raise InvalidInput(tr("This draft has no part {number}.").format(number=number))
        places |= set(draft.placed[number - 1][1])
    return desk.approve(args.id, leave_out=places, seen=draft.revision)


def _list(workspace: Workspace, _: argparse.Namespace) -> Output:
    desk = workspace.desk
    drafts = {draft.id: draft for draft in (*desk.drafts(), *desk.waiting_for_me())}.values()
    lines = [f"{draft.id}  {wording.state_label(draft.state):<12}{wording.title(draft)}" for draft in drafts]
    return Output("\n".join(lines) or tr("There are no drafts."), {"drafts": [data_of(draft) for draft in drafts]})


def _act(action: Action, acts: bool, workspace: Workspace, args: argparse.Namespace) -> Output:
    draft = action(workspace.desk, args)
    failed = acts and draft.state in WENT_WRONG and "happened" not in args
    return Output(text_of(draft), data_of(draft), failed=failed)


def _changes(draft: Draft) -> list[dict[str, Any]]:
    """One entry for each field, or one for a deletion. A new record has its key once it has been written."""
    receipts = draft.receipt.rows if draft.receipt else ()
    return [
        {
            "op": row.op,
            "dataset": part.change.dataset,
            "record": row.record or (receipts[place].record if receipts else None),
            "field": name,
            "before": row.before.get(name or ""),
            "after": row.after.get(name or ""),
        }
        for part, places in draft.placed
        for place, row in zip(places, part.change.rows, strict=True)
        for name in ([None] if row.op == "delete" else row.after)
    ]


def data_of(draft: Draft) -> dict[str, Any]:
    return {
        "id": draft.id,
        "state": draft.state,
        "changes": _changes(draft),
        "parts": [
            {
                "dataset": part.change.dataset,
                "rows": [row.model_dump(include={"op", "record", "after"}) for row in part.change.rows],
                "quotes": part.quotes,
            }
            for part in draft.parts
        ],
        "title": wording.title(draft),
        "text": wording.status(draft),
        "dataset": draft.change.dataset,
        "requester": draft.requester,
        "awaiting": draft.awaited if draft.is_open else [],
        "signatures": [each.model_dump(mode="json", include={"person", "seat", "at"}) for each in draft.signatures],
        "expires_at": draft.expires_at and draft.expires_at.isoformat(),
        "cautions": draft.warnings,
        "held_back": [each.model_dump() for part in draft.parts for each in part.held_back],
        "passed_over": draft.passed_over,
        "receipt": draft.receipt.model_dump(mode="json") | {"state": draft.state} if draft.receipt else None,
    }


def text_of(draft: Draft) -> str:
    lines = [f"{draft.id}  {wording.state_label(draft.state)}  {wording.title(draft)}"]
    if draft.signatures:
        lines += [f"  {draft.requester}: “{said}”" for said in (draft.request, draft.reason) if said]
        lines += [f"  {each.source}: {each.finding}" for each in draft.evidence]
    for number, part in enumerate(() if draft.erased else draft.parts, 1):
        lines += [f"{number}. {wording.part_title(part)}"] if draft.more else []
        lines += _lines_of(part)
    lines += [tr("Led to nothing: {sentence}").format(sentence=each) for each in draft.passed_over]
    lines += [*draft.warnings, wording.status(draft)]
    if draft.state == "draft":
        lines.append(tr("To sign it: countersign drafts submit {id}").format(id=draft.id))
    return "\n".join(lines)


def _lines_of(part: Part) -> list[str]:
    lines: list[str] = []
    for row in part.change.rows:
        name = f"{row.label} ({row.record})" if row.record and row.record != row.label else row.label
        if row.op == "update":
            lines += [
                f"  {name}  {field}: {_cell(row.before.get(field))} → {_cell(value)}"
                for field, value in row.after.items()
            ]
        else:
            lines += (
                [f"  − {name}"]
                if row.op == "delete"
                else [f"  + {field}: {value}" for field, value in row.after.items()]
            )
    lines += [f"  “{sentence}”" for sentence in dict.fromkeys(part.quotes.values())]
    return [*lines, *(f"  {wording.held_back(each)}" for each in part.held_back)]


def _cell(value: object) -> str:
    return tr("(empty)") if value is None else str(value)
