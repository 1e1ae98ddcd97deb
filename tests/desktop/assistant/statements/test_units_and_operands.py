"""Answers that would read as something that they are not."""

import pytest

from tests.desktop.assistant.statements.conftest import Asker
from tests.shop import Chat, first, marks, write_csv

JOBS = [
    ("JB-1001", "Ann", "T1", "Day", "2026-01-02", "2026-01-05", "2026-01-09", 300, 280, 10, 2, 40),
    ("JB-1002", "Ann", "T2", "Night", "2026-01-03", "2026-01-04", "2026-01-06", 200, 250, 20, 9, 5),
    ("JB-1003", "Bo", "T1", "Day", "2026-01-04", "2026-01-08", "2026-01-09", 100, 120, 30, 1, 70),
    ("JB-1004", "Cy", "T2", "Night", "2026-01-05", "2026-01-06", "2026-01-11", 600, 500, 60, 3, 8),
]
HEADER = "Job ID,Printer,Team Ref,Shift,Quoted,Begun,Ended,Pages,Target Pages,Press Mins,Quantity,Price Each"


@pytest.fixture(scope="module")
def press(workspace, tmp_path_factory):
    folder = tmp_path_factory.mktemp("press")
    jobs = write_csv(folder / "jobs.csv", HEADER.split(","), JOBS)
    teams = write_csv(folder / "teams.csv", ["Team Ref", "Team Name"], [("T1", "Otters"), ("T2", "Wrens")])
    return Asker.on_files(workspace, jobs, teams)


@pytest.mark.parametrize(("bottom", "shown"), [("Press Mins", "10"), ("Target Pages", "104.3%")])
def test_a_ratio_is_a_percentage_only_of_like_things(press, bottom, shown):
    assert press.sql(f'SELECT SUM(Pages) / SUM("{bottom}") FROM jobs').answer.figures[0].shown == shown


def test_the_sentence_names_the_conditions_that_no_filter_can_say(press):
    turn = press.sql("SELECT COUNT(*) FROM jobs WHERE Shift = 'Day' AND Pages < target_pages")
    assert turn.answer.text.startswith("Number of jobs (Shift: Day; Pages is below Target Pages): 1.")


def test_a_name_that_is_sought_among_codes_is_looked_up(press):
    assert (
        first(press.desk("what did the Otters churn out", "SELECT SUM(Pages) FROM jobs WHERE team_ref = 'Otters'"))
        == 400
    )


def test_days_are_not_sought_among_codes(press):
    reply = "SELECT SUM(Pages) FROM jobs WHERE job_id BETWEEN '2026-01-01' AND '2026-12-31'"
    assert first(press.desk("pages churned out in 2026", reply)) == 1200


@pytest.mark.parametrize(
    ("request_", "reply", "doubted"),
    [
        ("how many flopped on target pages", "SELECT COUNT(*) FROM jobs WHERE Pages > target_pages", True),
        ("how many had pages above target pages", "SELECT COUNT(*) FROM jobs WHERE Pages > target_pages", False),
        ("average turnaround", "SELECT AVG(Ended - Quoted) FROM jobs", True),
        ("average days from quoted to ended", "SELECT AVG(Ended - Quoted) FROM jobs", False),
        ("hours on the press, mate", "SELECT SUM(press_mins) FROM jobs", True),
        ("count printers that toil only Day", "SELECT COUNT(DISTINCT Printer) FROM jobs WHERE Shift = 'Day'", True),
    ],
)
def test_a_desk_model_is_doubted_where_the_request_does_not_bear_it_out(press, request_, reply, doubted):
    assert bool(marks(press.desk(request_, reply, reply))) == doubted


@pytest.mark.parametrize(
    "request_", ["printers without a Night shift", "how many printers have only Day", "top 2 printers who spent most"]
)
def test_with_no_model_a_reading_of_rows_for_their_owners_is_marked(press, request_):
    press.workspace._model = None
    assert marks(Chat(press.workspace, press.about).ask(request_))


@pytest.mark.parametrize(
    ("request_", "doubted"), [("sum up the target pages", False), ("sum up what we aimed at", True)]
)
def test_a_slip_in_a_name_is_no_guess_where_the_request_has_the_real_one(press, request_, doubted):
    assert bool(marks(press.sql("SELECT SUM(targt_pages - Pages) FROM jobs", f"{request_}, mate"))) == doubted


def test_rows_that_are_left_out_in_place_of_their_owners_are_marked(press):
    reply = "SELECT team_name, Pages FROM teams JOIN jobs USING (team_ref) WHERE Shift <> 'Night'"
    turn = press.desk("teams w/ no Night jobs at all", reply, reply)
    assert any("leaves out single rows" in each.hint for each in turn.form.fields)
