"""`drafts`: list, show, sign, decide and undo."""

import argparse
from collections.abc import Callable
from functools import partial
from typing import Any

from connectors import tr
from desktop.approvals import wording
from desktop.approvals.desk import Desk
from desktop.approvals.draft import Draft
from desktop.cli.output import Output
from desktop.workspace import Workspace

Action = Callable[[Desk, argparse.Namespace], Draft]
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
            lambda desk, args: desk.submit(args.id),
        ),
        "approve": (tr("countersign someone else's"), lambda desk, args: desk.approve(args.id)),
        "reject": (tr("decline it"), lambda desk, args: desk.reject(args.id, args.reason)),
        "withdraw": (tr("take back your own"), lambda desk, args: desk.withdraw(args.id)),
        "run": (tr("carry out your own, once approved"), lambda desk, args: desk.run(args.id)),
        "undo": (tr("draft the reverse change"), lambda desk, args: desk.undo(args.id)),
    }
    for name, (description, action) in actions.items():
        command = drafts.add_parser(name, help=description)
        command.add_argument("id", metavar="ID")
        command.set_defaults(run=partial(_act, action, name != "show"))
        if name == "reject":
            command.add_argument("--reason", required=True, metavar="TEXT")


def _list(workspace: Workspace, _: argparse.Namespace) -> Output:
    drafts = workspace.desk.drafts()
    lines = [f"{draft.id}  {wording.state_label(draft.state):<12}{wording.title(draft)}" for draft in drafts]
    return Output("\n".join(lines) or tr("There are no drafts."), {"drafts": [data_of(draft) for draft in drafts]})


def _act(action: Action, acts: bool, workspace: Workspace, args: argparse.Namespace) -> Output:
    draft = action(workspace.desk, args)
    return Output(text_of(draft), data_of(draft), failed=acts and draft.state in WENT_WRONG)


def _changes(draft: Draft) -> list[dict[str, Any]]:
    """One entry for each field, or one for a deletion. A new record has its key once it has been written."""
    receipts = draft.receipt.rows if draft.receipt else ()
    return [
        {
            "op": row.op,
            "record": row.record or (receipts[place].record if receipts else None),
            "field": name,
            "before": row.before.get(name or ""),
            "after": row.after.get(name or ""),
        }
        for place, row in enumerate(draft.change.rows)
        for name in ([None] if row.op == "delete" else row.after)
    ]


def data_of(draft: Draft) -> dict[str, Any]:
    return {
        "id": draft.id,
        "state": draft.state,
        "changes": _changes(draft),
        "title": wording.title(draft),
        "text": wording.status(draft),
        "dataset": draft.change.dataset,
        "requester": draft.requester,
        "awaiting": draft.awaited if draft.is_open else [],
        "cautions": draft.cautions,
        "receipt": draft.receipt.model_dump(mode="json") | {"state": draft.state} if draft.receipt else None,
    }


def text_of(draft: Draft) -> str:
    lines = [f"{draft.id}  {wording.state_label(draft.state)}  {wording.title(draft)}"]
    for row in draft.change.rows:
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
    lines += [*draft.cautions, wording.status(draft)]
    if draft.state == "draft":
        lines.append(tr("To sign it: countersign drafts submit {id}").format(id=draft.id))
    return "\n".join(lines)


def _cell(value: object) -> str:
    return tr("(empty)") if value is None else str(value)
