"""`dictionary`, `learned` and `skills`: what the assistant has been taught."""

import argparse
from pathlib import Path

from connectors import InvalidInput, tr
from connectors.base.i18n import ntr
from connectors.central_policy import managed
from desktop.assistant import Synonym, worded
from desktop.cli.output import Output
from desktop.cli.targets import add_replace, check_free
from desktop.workspace import Workspace


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    def actions(name: str, description: str) -> "argparse._SubParsersAction[argparse.ArgumentParser]":
        return commands.add_parser(name, help=description).add_subparsers(required=True, metavar="ACTION")

    dictionary = actions("dictionary", tr("your own words for things, and the fiscal year"))
    dictionary.add_parser("list", help=tr("show them")).set_defaults(run=_words)
    add = dictionary.add_parser("add", help=tr("teach a word for a field, or for one of its values"))
    for name in ("word", "dataset", "field"):
        add.add_argument(name, metavar=name.upper())
    add.add_argument("value", metavar="VALUE", nargs="?")
    add.set_defaults(run=_add_word)
    forget = dictionary.add_parser("forget", help=tr("forget a word"))
    forget.add_argument("word", metavar="WORD")
    forget.set_defaults(run=_forget_word)
    fiscal = dictionary.add_parser("fiscal-year", help=tr("set the month in which it begins"))
    fiscal.add_argument("month", type=int, choices=range(1, 13), metavar="1-12")
    fiscal.set_defaults(run=_fiscal_year)

    learned = actions("learned", tr("requests that you accepted or corrected"))
    learned.add_parser("list", help=tr("show them")).set_defaults(run=_lessons)
    forget = learned.add_parser("forget", help=tr("forget one"))
    forget.add_argument("id", metavar="ID")
    forget.set_defaults(run=_forget_lesson)
    export = learned.add_parser("export", help=tr("write them as a fine-tuning set"))
    export.add_argument("--to", type=Path, required=True, metavar="FILE.jsonl")
    add_replace(export)
    export.set_defaults(run=_export)

    actions("skills", tr("procedures that the assistant follows")).add_parser(
        "list", help=tr("show them")
    ).set_defaults(run=_skills)


def _words(workspace: Workspace, _: argparse.Namespace) -> Output:
    glossary = workspace.assistant.shared.over(workspace.assistant.glossary)
    lines = [tr("The fiscal year begins in month {month}.").format(month=glossary.fiscal_start)]
    lines += [
        f"{each.word} → {' · '.join(filter(None, [each.dataset, each.field, each.value]))}"
        for each in glossary.synonyms
    ]
    lines += [f"{metric.label} → {each.dataset}" for each in glossary.habits for metric in each.metrics]
    lines += [
        tr("You have set usual choices for {data}.").format(data=each.dataset)
        for each in glossary.habits
        if each.has_defaults
    ]
    return Output("\n".join(lines), glossary.model_dump(mode="json"))


def _add_word(workspace: Workspace, args: argparse.Namespace) -> Output:
    about = {workspace.connection_of(args.dataset): (args.dataset,)}
    workspace.assistant.teach(about, Synonym(word=args.word, dataset=args.dataset, field=args.field, value=args.value))
    return _words(workspace, args)


def _forget_word(workspace: Workspace, args: argparse.Namespace) -> Output:
    glossary = workspace.assistant.glossary
    if glossary.without(args.word) == glossary:
        if (shared := workspace.assistant.shared.over(glossary)).without(args.word) != shared:
            raise managed().refusal("shared_dictionary")
        raise InvalidInput(tr("“{word}” is not one of your words.").format(word=args.word))
    workspace.assistant.glossary = glossary.without(args.word)
    return _words(workspace, args)


def _fiscal_year(workspace: Workspace, args: argparse.Namespace) -> Output:
    workspace.assistant.glossary = workspace.assistant.glossary.but(fiscal_start=args.month)
    return _words(workspace, args)


def _lessons(workspace: Workspace, _: argparse.Namespace) -> Output:
    lessons = workspace.assistant.lessons.all()
    text = "\n".join(f"{lesson.id}  {lesson.request}" for lesson in lessons) or tr("Nothing has been learned yet.")
    return Output(text, {"learned": [lesson.model_dump(mode="json") for lesson in lessons]})


def _forget_lesson(workspace: Workspace, args: argparse.Namespace) -> Output:
    if not workspace.assistant.lessons.forget(args.id):
        raise InvalidInput(tr("Nothing has been learned under “{id}”.").format(id=args.id))
    return _lessons(workspace, args)


def _export(workspace: Workspace, args: argparse.Namespace) -> Output:
    workspace.check_not_original(args.to)
    check_free(args.to, replace=args.replace)
    count = workspace.assistant.lessons.export(args.to)
    return Output(
        ntr("Wrote {count:,} example to {path}.", "Wrote {count:,} examples to {path}.", count, path=args.to),
        {"examples": count},
    )


def _skills(workspace: Workspace, _: argparse.Namespace) -> Output:
    skills, faults = workspace.skills.skills(), workspace.skills.faults()
    lines = [f"{name}  {worded(skill.title)}: {skill.when}" for name, skill in skills.items()]
    lines += [*faults, tr("Add your own in {folder}").format(folder=workspace.skills.folder)]
    data = {"skills": [{"name": name, "when": skill.when} for name, skill in skills.items()], "faults": faults}
    return Output("\n".join(lines), data, failed=bool(faults))
