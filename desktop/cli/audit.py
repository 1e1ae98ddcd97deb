"""`audit`: verify, read, export or erase the log."""

import argparse
import json
from datetime import date, datetime

from connectors import InvalidInput, tr
from connectors.base.i18n import ntr
from desktop.approvals.activity import LogSearch, in_words
from desktop.cli.output import Output
from desktop.store.log import Entry
from desktop.workspace import Workspace


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    audit = commands.add_parser("audit", help=tr("check or export the log")).add_subparsers(
        required=True, metavar="ACTION"
    )
    actions = {
        "verify": (tr("find any changed, removed or reordered entry"), _verify),
        "show": (tr("print the entries in plain words"), _show),
        "export": (tr("print every entry as a line of JSON"), _export),
        "erase": (tr("remove for good the content of the requests and finished drafts that match"), _erase),
    }
    for name, (description, run) in actions.items():
        command = audit.add_parser(name, help=description)
        command.set_defaults(run=run)
        command.add_argument("--desk", action="store_true", help=tr("in a team: this desk's log, not the team's"))
        if name != "verify":
            command.add_argument("--by", default="", metavar="PERSON", help=tr("only what this person did"))
            command.add_argument("--system", default="", metavar="NAME", help=tr("only what concerns this system"))
            command.add_argument("--record", default="", metavar="TEXT", help=tr("only entries that hold this text"))
            command.add_argument("--first", type=date.fromisoformat, metavar="YYYY-MM-DD", help=tr("from this day"))
            command.add_argument("--last", type=date.fromisoformat, metavar="YYYY-MM-DD", help=tr("up to this day"))


def _verify(workspace: Workspace, args: argparse.Namespace) -> Output:
    # Only an admin sees every link of the team's chain.
    team = _of_team(workspace, args) and workspace.activity.is_admin
    verdict = workspace.activity.verify(team=team)
    count, head = verdict.entries, verdict.head or "–"
    whole = ntr(
        "The log is whole: {count:,} entry, ending in {hash}.",
        "The log is whole: {count:,} entries, ending in {hash}.",
        count,
        hash=head,
    )
    if workspace.team and not team:
        whole = ntr(
            "This desk's log is whole: {count:,} entry, ending in {hash}. An admin can verify the team's.",
            "This desk's log is whole: {count:,} entries, ending in {hash}. An admin can verify the team's.",
            count,
            hash=head,
        )
    return Output(
        verdict.fault or whole,
        {"ok": verdict.fault is None, "log": "team" if team else "desk", **verdict.model_dump()},
        failed=verdict.fault is not None,
    )


def _show(workspace: Workspace, args: argparse.Namespace) -> Output:
    entries = _entries(workspace, args)
    lines = [f"{datetime.fromisoformat(e.at).astimezone():%Y-%m-%d %H:%M}  {e.person}  {in_words(e)}" for e in entries]
    return Output(
        "\n".join(lines) or tr("Nothing matches."), {"entries": list(map(workspace.activity.exported, entries))}
    )


def _export(workspace: Workspace, args: argparse.Namespace) -> Output:
    entries = list(map(workspace.activity.exported, _entries(workspace, args)))
    return Output("\n".join(json.dumps(entry, ensure_ascii=False) for entry in entries), {"entries": entries})


def _erase(workspace: Workspace, args: argparse.Namespace) -> Output:
    if _search(args) == LogSearch():
        raise InvalidInput(tr("Say what to erase."), tr("Give --by, --system, --record or --last."))
    erased = workspace.activity.erase(_search(args), team=_of_team(workspace, args))
    return Output(erased.in_words, {"erased": erased.entries, "erased_copies": erased.copies, "text": erased.in_words})


def _entries(workspace: Workspace, args: argparse.Namespace) -> list[Entry]:
    return list(workspace.activity.entries(_search(args), team=_of_team(workspace, args)))[::-1]


def _search(args: argparse.Namespace) -> LogSearch:
    return LogSearch(person=args.by, system=args.system, record=args.record, first=args.first, last=args.last)


def _of_team(workspace: Workspace, args: argparse.Namespace) -> bool:
    return workspace.team is not None and not args.desk
