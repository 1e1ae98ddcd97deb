"""`team`: create a team store, and join or leave one."""

import argparse
import getpass
import sys

from connectors import InvalidInput, tr
from connectors.central_policy import managed
from desktop.approvals.team import Membership, first_policy
from desktop.cli.output import Output
from desktop.workspace import Workspace


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    team = commands.add_parser("team", help=tr("sign across desks, through PostgreSQL")).add_subparsers(
        required=True, metavar="ACTION"
    )
    init = team.add_parser("init", help=tr("create the team store, as the owner of an empty database"))
    join = team.add_parser("join", help=tr("sign this desk in"))
    upgrade = team.add_parser("upgrade", help=tr("bring the team store to this version, as its owner"))
    for command, run in ((init, _init), (upgrade, _upgrade), (join, _join)):
        address = managed().team_store
        command.add_argument("address", metavar="HOST[:PORT]/DATABASE", nargs="?" if address else None, default=address)
        command.add_argument("--login", required=True, help=tr("its password is asked for, or read from the input"))
        command.set_defaults(run=run)
    init.add_argument("--admin", required=True, metavar="LOGIN", help=tr("the first person, who adds the others"))
    init.add_argument("--name", metavar="TEXT", help=tr("the company's"))
    join.add_argument("--poll", type=int, metavar="SECONDS", help=tr("ask this often, and hold no connection open"))
    team.add_parser("status", help=tr("who this desk is signed in as")).set_defaults(run=_status)
    leave = team.add_parser("leave", help=tr("sign this desk out, and switch its writing off"))
    leave.add_argument("--unlogged", action="store_true", help=tr("where the team store is gone for good"))
    leave.set_defaults(run=_leave)


def _init(workspace: Workspace, args: argparse.Namespace) -> Output:
    if args.admin == args.login:
        raise InvalidInput(tr("The database's owner can rewrite it, so the admin needs a login of their own."))
    policy = first_policy(args.name or tr("Team"), args.admin, workspace.sample.name)
    owner = Membership(address=args.address, login=args.login)
    workspace.team_choice.check_may_join(owner)
    store = owner.store(_password())
    store.create(policy.model_dump_json())
    text = tr("The team store is ready. Next: countersign team join {address} --login {admin}")
    return Output(text.format(address=args.address, admin=args.admin), {"team": store.name, "admin": args.admin})


def _upgrade(_: Workspace, args: argparse.Namespace) -> Output:
    done = Membership(address=args.address, login=args.login).store(_password()).upgrade()
    text = tr("The team store is upgraded.") if done else tr("The team store needs no upgrade.")
    return Output(text, {"upgraded": done})


def _join(workspace: Workspace, args: argparse.Namespace) -> Output:
    team = Membership(address=args.address, login=args.login, poll_seconds=args.poll and max(args.poll, 1))
    kept = workspace.join(team, _password())
    status = _status(workspace, args)
    lost = tr("This computer has no password store, so the password was not kept. Give it in PGPASSWORD or .pgpass.")
    return Output(status.text if kept else f"{status.text}\n{lost}", status.data | {"password_kept": kept})


def _status(workspace: Workspace, _: argparse.Namespace) -> Output:
    if workspace.team is None:
        return Output(tr("This desk has not joined a team."), {"team": None})
    workspace.catch_up()
    person, address = workspace.person, workspace.team.address
    return Output(
        tr("Signed in to {address} as {name} ({login}).").format(address=address, name=person.name, login=person.id),
        {"team": address, "login": person.id, "admin": person.admin},
    )


def _leave(workspace: Workspace, args: argparse.Namespace) -> Output:
    writing = [each.name for each in workspace.connections.all() if each.writing and workspace.team]
    workspace.leave(unlogged=args.unlogged)
    status, off = _status(workspace, args), tr("Writing is switched off for: {names}.").format(names=", ".join(writing))
    return Output(f"{status.text} {off}" if writing else status.text, status.data | {"writing_switched_off": writing})


def _password() -> str | None:
    return (getpass.getpass(tr("Password: ")) if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")) or None
