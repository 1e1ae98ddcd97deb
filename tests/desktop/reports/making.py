"""Asks a question and makes its reports, with no model."""

import csv

from tests.support import SAMPLE_DAY

TODAY = SAMPLE_DAY
ROLES = ("rep", "manager", "executive")


def ask(workspace, request, file=None):
    about = {"files": tuple(each.name for each in workspace.add_file(file))} if file else {"sample": ()}
    *_, last = workspace.assistant.ask(workspace.assistant.new_conversation(about), request, accept_form=True)
    assert last.turn.status == "answered", last.turn.answer.text
    return last.turn


def frozen_report(workspace, turn, role="manager", edits=None):
    return workspace.reports.run(workspace.reports.begin(turn, role).id, edits or {})


def files_of(workspace, report):
    """By "role.ending"."""
    return {
        f"{role}.{name.rpartition('.')[2]}": content
        for role in ROLES
        for name, content in workspace.reports.files(report.but(role=role)).items()
    }


def table(folder, rows, head=("Date", "Team", "Customer", "Amount")):
    path = folder / "takings.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([head, *rows])
    return path


def two_years(before, now):
    """Each team's amount for 2024 and 2025, half at each end of the year."""
    return [
        (f"{year}-{day}", team, f"{team} Ltd", amount / 2)
        for year, amounts in ((2024, before), (2025, now))
        for team, amount in amounts.items()
        for day in ("01-01", "12-31")
    ]
