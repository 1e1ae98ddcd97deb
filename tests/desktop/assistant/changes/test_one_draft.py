"""All that one request changes is one draft."""

import json
from datetime import date

import pytest

from benchmarks.changes.everyday import CASES, TODAY
from connectors import Filter, Query
from desktop.approvals import wording
from desktop.assistant import FormEdit, ListChoice
from desktop.cli.ask import _data
from desktop.workspace import Workspace
from tests.desktop.assistant.changes.firm import Firm, marks, new_values
from tests.scripted_model import ScriptedModel
from tests.shop import Chat

OPEN = "WHERE Stage = 'Open' AND Owner = 'Pat Cole' AND close_date IS NOT NULL"
PUSH = f"UPDATE offers SET close_date = close_date + 7 {OPEN}"
TASKS = (
    f"INSERT INTO tasks (Subject, offer_id, Due) SELECT 'Chase ' || offer_id, offer_id, close_date FROM offers {OPEN}"
)
ASKED = "push Pat's open offers a week and add a task for each"


@pytest.mark.parametrize("case", CASES, ids=range(1, len(CASES) + 1))
def test_everyday_changes_are_right_from_a_strong_models_calls(case, shared, tmp_path):
    model = ScriptedModel()
    for step in case.steps:
        model.will_call_together(*step)
    with Workspace(
        tmp_path, today=date.fromisoformat(TODAY), person=case.person, model=model.will_say("")
    ) as workspace:
        files = [shared / each for each in case.files]
        turn = (Chat.on_files(workspace, *files) if files else Chat(workspace, {"sample": ()})).ask(case.request)
        assert (turn.refusals, len(turn.drafts)) == (0, 1), turn.last_refusal
        assert case.is_right(json.loads(json.dumps(_data(workspace, turn), default=str)))


@pytest.mark.parametrize("steps", [[[PUSH, TASKS]], [[PUSH], [TASKS]]], ids=["together", "in turn"])
def test_the_parts_are_signed_once_and_undone_as_one(firm, steps):
    desk, before = firm.workspace.desk, (firm.records("offers"), firm.records("tasks"))
    turn = firm.calling(ASKED, *steps)
    [key] = turn.drafts
    assert turn.answer.text.count("Here is a draft") == 1
    assert wording.title(desk.get(key)) == "Change Close Date of 2 records in offers · Add 2 records to tasks"
    assert desk.submit(key).state == "done"
    assert [(each["Subject"], each["Due"]) for each in firm.records("tasks")[3:]] == [
        ("Chase F1", "2026-04-07"),
        ("Chase F5", "2026-05-08"),
    ]
    undo = desk.undo(key)
    assert wording.title(undo) == "Undo: Delete 2 records from tasks · Change Close Date of 2 records in offers"
    desk.submit(undo.id)
    assert (firm.records("offers"), firm.records("tasks")) == before


def test_a_row_whose_prerequisite_failed_does_not_run(firm):
    desk, draft = firm.workspace.desk, firm.drafted(ASKED, PUSH, TASKS)
    desk.submit(
        firm.drafted("F1 is now due 1 May", "UPDATE offers SET close_date = '2026-05-01' WHERE offer_id = 'F1'").id
    )
    assert [each.outcome for each in desk.submit(draft.id).receipt.rows] == ["stale", "done", "not_done", "done"]
    assert [each["Subject"] for each in firm.records("tasks")[3:]] == ["Chase F5"]


def test_leaving_a_row_out_takes_what_depends_on_it_too(firm):
    left = firm.workspace.desk.edit(firm.drafted(ASKED, PUSH, TASKS).id, {}, leave_out={1})
    assert [(row.record, row.after.get("Offer ID")) for row in left.rows] == [("F1", None), (None, "F1")]


@pytest.mark.parametrize("link", ["'Elm Works'", "(SELECT client_id FROM clients WHERE Company = 'Elm Works')"])
def test_a_task_gets_the_key_of_the_record_that_the_same_draft_creates(firm, link):
    client, task = "INSERT INTO clients (Company) VALUES ('Elm Works')", "INSERT INTO tasks (Subject, client_id) VALUES"
    draft = firm.drafted("add the client Elm Works, with a task to welcome them", client, f"{task} ('Welcome', {link})")
    edited = firm.workspace.desk.edit(draft.id, {1: {"Subject": "Greet"}})
    assert firm.workspace.desk.submit(edited.id).state == "done"
    assert (firm.records("clients")[-1]["Client ID"], firm.records("tasks")[-1]["Client ID"]) == ("K5", "K5")


def test_two_statements_on_one_record_make_one_row_and_cannot_set_a_field_twice(firm):
    sets = [f"UPDATE offers SET {each} WHERE offer_id = 'F1'" for each in ("Amount = 5", "Stage = 'Won'", "Amount = 6")]
    turn = firm.calling("F1 is won at 5, or 6: update it", sets)
    assert new_values(firm.workspace.desk.get(turn.drafts[0])) == {"F1": {"Amount": 5, "Stage": "Won"}}
    assert "changed twice" in turn.last_refusal


def test_a_part_that_is_refused_as_it_runs_leaves_a_caution_on_the_draft(firm):
    twice = "UPDATE offers SET close_date = '2026-06-01', Amount = 950 WHERE offer_id = 'F1'"
    draft = firm.drafted("push Pat's open offers a week, and change the amount of F1 to 950", PUSH, twice)
    assert "“950”" in draft.cautions[-1]


def test_a_task_or_a_mail_that_was_asked_for_and_not_drafted_is_marked(firm):
    assert marks(firm.calling(f"{ASKED}, and email the client", [PUSH])) == ["email", "task"]


@pytest.mark.parametrize(
    ("sql", "caution"),
    [
        ("UPDATE offers SET Amount = 2000 WHERE offer_id = 'F2'", "Amount changes tenfold or more: F2 (200 → 2,000)."),
        ("UPDATE offers SET Stage = 'Open' WHERE offer_id = 'F4'", "1 record is already closed, and its Stage changes"),
        ("UPDATE offers SET close_date = '2026-03-09' WHERE offer_id = 'F2'", "Close Date is put in the past: F2"),
        ("INSERT INTO clients (Company) VALUES ('Alder Mills')", "much like this: Alder Mill (K1)."),
        ("INSERT INTO clients (Company, Email) VALUES ('Oak', 'BO@birch.example')", "much like this: Birch Yard (K2)."),
        ("UPDATE offers SET Amount = 1999, Stage = 'Won', close_date = '2026-03-10' WHERE offer_id = 'F2'", None),
        ("UPDATE offers SET close_date = '2026-01-05' WHERE offer_id = 'F4'", None),
    ],
)
def test_the_data_cautions_against_an_odd_change(firm, sql, caution):
    found = firm.drafted("update it as we agreed", sql).oddities
    assert [caution in each for each in found] == [True] if caution else found == ()


def test_an_edit_is_cautioned_against_too(firm):
    draft = firm.drafted("F2 has gone up, so change it", "UPDATE offers SET Amount = 210 WHERE offer_id = 'F2'")
    assert "tenfold" in firm.workspace.desk.edit(draft.id, {0: {"Amount": 2100}}).warnings[-1]


def listed(chat, request):
    turn = chat.ask(request)
    assert turn.results[0].lists_records
    return turn, turn.results[0]


def test_ticked_rows_get_a_change_a_task_and_a_mail_with_no_model(firm):
    turn, result = listed(firm, "list offers")
    assistant, choice = firm.workspace.assistant, ListChoice(field="Close Date", task=True, mail=True)
    waiting = assistant.act_on(turn.id, result, [0, 3], choice)
    assert firm.run(waiting).form.problem == "Say what Close Date should become."
    done = firm.run(waiting, {"0/set:Close Date": FormEdit(value=2, way="+week:")})
    draft = firm.workspace.desk.get(done.drafts[0])
    keys = [each[0].values[0] for each in result.shown]
    assert set(new_values(draft)) == {row.after["Offer ID"] for row in draft.more[0].change.rows} == {keys[0], keys[3]}
    assert len(draft.more[1].change.rows) + len(draft.more[1].held_back) == 2


@pytest.mark.parametrize("where", ["them", "them AND Price * 2 > 1"])
def test_them_means_the_ticked_rows_even_where_rows_have_no_key(firm, where):
    turn, result = listed(firm, "list stock")
    firm.workspace.assistant.tick(turn.id, result.id, [2])
    draft = firm.drafted("raise them by 1", f"UPDATE stock SET Price = Price + 1 WHERE {where}")
    assert list(new_values(draft)) == [str(result.shown[2][0].values[0])]
    assert "WHERE them" in firm.model.requests[0].messages[-1].text


def test_them_means_the_ticked_rows_with_no_model(firm):
    turn, result = listed(firm, "list open offers")
    firm.workspace.assistant.tick(turn.id, result.id, [1])
    draft = firm.workspace.desk.get(firm.ask("mark them as won").drafts[0])
    assert new_values(draft) == {result.shown[1][0].values[0]: {"Stage": "Won"}}


def test_a_desk_models_plan_becomes_one_draft_with_the_links_filled_in(firm):
    plan = (
        "FROM offers WHERE clients.Area = 'North' AND Amount > 150\nSET Amount = Amount - 5%\n"
        "ADD tasks SET Subject = 'Tell them', Due = close_date - 2 days\nMAIL clients: News | Hi {name}, now {Amount}"
    )
    asked = "change North offers over 150: lower by 5%, add a task 2 days before the close date, and email the client"
    turn = firm.planning(asked, plan)
    assert [row.after for row in firm.workspace.desk.get(turn.drafts[0]).rows] == [
        {"Amount": 190},
        {"Subject": "Tell them", "Offer ID": "F2", "Owner": "Sam Dunn", "Client ID": "K1", "Due": "2026-04-13"},
        {"to": "ann@alder.example", "subject": "News", "body": "Hi Ann Reed, now 190"},
    ]
    assert marks(turn) == []


def test_a_plan_that_matches_nothing_is_not_followed_by_another(firm):
    turn = firm.planning(
        "raise won offers over 900 by 5%", "FROM offers WHERE Stage = 'Won' AND Amount > 900\nSET Amount = Amount + 5%"
    )
    assert (turn.status, turn.drafts, len(firm.model.requests)) == ("answered", (), 1)


def test_a_logged_visit_is_still_there_once_the_sample_has_grown(tmp_path):
    def visits(workspace):
        return workspace.sample.query(Query(dataset="visits", filters=(Filter(field="minutes", values=(7,)),)))

    with Workspace(tmp_path, today=date(2026, 1, 5)) as workspace:
        sql = "INSERT INTO visits (account, minutes) VALUES ('Harbour General', 7)"
        draft = Firm(workspace, {"sample": ()}).drafted("log a 7 minute visit to Harbour General", sql)
        assert workspace.desk.submit(draft.id).state == "done"
    with (
        Workspace(tmp_path, today=date(2026, 2, 20)) as workspace,
        Workspace(tmp_path / "new", today=date(2026, 2, 20)) as new,
    ):
        assert [each["date"] for each in visits(workspace).records] == ["2026-01-05"]
        assert workspace.sample.dataset("visits").rows == new.sample.dataset("visits").rows + 1


@pytest.mark.parametrize(
    ("asked", "needed", "barred"),
    [
        (
            "raise Pat's open offers over 150 by 5%",
            ["Owner = 'Pat Cole'", "Amount > 150", "Amount + 5%"],
            ["Amount - 5%"],
        ),
        (
            "add a task for Sam on each won offer, due in 3 days",
            ["Owner = 'Sam Dunn'", "Due = '2026-03-13'"],
            ["current_date"],
        ),
        ("change F1: move it to Won", ["Stage = 'Won'"], ["Amount", "DELETE", "MAIL"]),
    ],
)
def test_a_desk_model_can_choose_only_from_what_the_request_gives(firm, asked, needed, barred):
    firm.planning(asked, "NONE", "NONE")
    grammar = firm.model.requests[0].grammar
    assert [each for each in (*needed, *barred) if each in grammar] == needed


def test_a_field_or_a_word_of_free_text_that_the_change_passes_over_is_marked(firm):
    sql = "UPDATE offers SET Amount = Amount + 2 WHERE Stage = 'Open'"
    assert marks(firm.calling("raise the amount and the discount of open offers by 2", [sql])) == ["discount"]
    assert marks(firm.calling("raise open offers on trial by 2", [sql])) == ["trial"]
