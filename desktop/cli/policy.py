"""`policy`: print the policy, replace it, import people and disable a leaver."""

import argparse
import codecs
from pathlib import Path

from connectors import Organisation, tr
from desktop.approvals.people import content_of, with_people, without
from desktop.approvals.policy_check import parsed
from desktop.cli.output import Output
from desktop.workspace import Workspace


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    policy = commands.add_parser("policy", help=tr("who may read, draft and sign what")).add_subparsers(
        required=True, metavar="ACTION"
    )
    policy.add_parser("show", help=tr("print it as JSON")).set_defaults(run=_show)
    replace = policy.add_parser("set", help=tr("put a JSON file in force"))
    replace.add_argument("file", type=Path, metavar="FILE.json")
    replace.set_defaults(run=_set)
    people = policy.add_parser("import-people", help=tr("add or update people, their roles and their bosses"))
    people.add_argument("file", type=Path, metavar="FILE.csv")
    people.set_defaults(run=_import_people)
    disable = policy.add_parser("disable", help=tr("shut out a leaver, and pass on what waits for them"))
    disable.add_argument("login", metavar="LOGIN")
    disable.add_argument("--successor", metavar="LOGIN", help=tr("otherwise their boss"))
    disable.set_defaults(run=_disable)
    policy.add_parser("systems", help=tr("list those that it knows, and those to adopt")).set_defaults(run=_systems)
    adopt = policy.add_parser("adopt", help=tr("give a system that someone uses its name in the policy"))
    adopt.add_argument("address", metavar="ADDRESS", help=tr("as “policy systems” prints it"))
    adopt.add_argument("name", metavar="NAME")
    adopt.set_defaults(run=_adopt)


def _show(workspace: Workspace, _: argparse.Namespace) -> Output:
    organisation = workspace.policy.organisation
    return Output(
        organisation.model_dump_json(indent=2, exclude_defaults=True),
        organisation.model_dump(mode="json", exclude_defaults=True),
    )


def _set(workspace: Workspace, args: argparse.Namespace) -> Output:
    return _saved(workspace, parsed(content_of(args.file).removeprefix(codecs.BOM_UTF8)))


def _import_people(workspace: Workspace, args: argparse.Namespace) -> Output:
    return _saved(workspace, with_people(workspace.policy.organisation, args.file))


def _disable(workspace: Workspace, args: argparse.Namespace) -> Output:
    return _saved(workspace, without(workspace.policy.organisation, args.login, args.successor))


def _systems(workspace: Workspace, _: argparse.Namespace) -> Output:
    roster = workspace.roster
    known = dict.fromkeys(roster.without_address(), ()) | workspace.policy.organisation.systems
    unknown = roster.to_adopt()
    lines = [f"{name}: " + (", ".join(addresses) or tr("No address yet")) for name, addresses in known.items()]
    used = tr("To adopt: “{address}”, which {person} calls “{name}”")
    lines += [used.format(**each._asdict()) for each in unknown]
    data = {"systems": known, "to_adopt": [each._asdict() for each in unknown]}
    return Output("\n".join(lines) or tr("There are none."), data)


def _adopt(workspace: Workspace, args: argparse.Namespace) -> Output:
    return _saved(workspace, workspace.roster.adopted(args.address, args.name))


def _saved(workspace: Workspace, organisation: Organisation) -> Output:
    workspace.save_policy(organisation, workspace.policy.version)
    counts = {
        "version": workspace.policy.version,
        "people": sum(person.active for person in organisation.people),
        "rules": len(organisation.rules),
    }
    return Output(tr("Version {version} is in force. People: {people:,}. Rules: {rules:,}.").format(**counts), counts)
