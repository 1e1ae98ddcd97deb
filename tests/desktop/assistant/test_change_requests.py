import pytest

from desktop.workspace import Workspace
from tests.shop import DEALS, TODAY, Chat, marks, write_deals

ANA, BEN = "ana.silva@shop.example", "ben.okoro@shop.example"


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        ("Update the status of Town Hall to won", [("update", "Town Hall", {"status": "Won"})]),
        ("mark town hall lost", [("update", "Town Hall", {"status": "Lost"})]),
        ("把Town Hall的状态改为赢单", [("update", "Town Hall", {"status": "Won"})]),
        ("Ben is taking over Town Hall", [("update", "Town Hall", {"owner_email": BEN})]),
        ("Set the discount on Town Hall to 15%", [("update", "Town Hall", {"discount": 0.15})]),
        ("Town Hall's amount should be 7.5k", [("update", "Town Hall", {"amount": 7500})]),
        (
            "set the last contact date of Town Hall to yesterday",
            [("update", "Town Hall", {"last_contact_date": "2026-05-08"})],
        ),
        ("Mark Town Hall as won and give it to Ben", [("update", "Town Hall", {"status": "Won", "owner_email": BEN})]),
        ("If Town Hall is still at proposal, mark it won", [("update", "Town Hall", {"status": "Won"})]),
        ("If Town Hall is a lead, mark it won", []),
        (
            "Move Ana's proposals not contacted for five weeks to lost",
            [("update", "Harbour Refit", {"status": "Lost"})],
        ),
        (
            "Give Ana all of Ben's won deals",
            [("update", "Farm Fencing", {"owner_email": ANA}), ("update", "School Roof", {"owner_email": ANA})],
        ),
        ("Don't delete Town Hall, just mark it lost", [("update", "Town Hall", {"status": "Lost"})]),
        (
            "Move Town Hall to won and make the discount 5%",
            [("update", "Town Hall", {"status": "Won", "discount": 0.05})],
        ),
        ("Delete Pier Decking", [("delete", "Pier Decking", {})]),
        ("Remove the notes from Harbour Refit", [("update", "Harbour Refit", {"notes": None})]),
        (
            "Add Castle Gates as a new lead and assign it to Ben",
            [("create", "Castle Gates", {"deal_name": "Castle Gates", "status": "Lead", "owner_email": BEN})],
        ),
    ],
)
def test_a_change_is_drafted_exactly(deals, request_, expected):
    turn = deals.ask(request_)
    assert deals.changes(turn) == expected
    assert (turn.status, marks(turn)) == ("drafted" if expected else "answered", [])


@pytest.mark.parametrize(
    "request_",
    [
        "Did we move Town Hall to won?",
        "Should I delete Pier Decking?",
        "Can Town Hall be marked as won?",
        "Don't delete Pier Decking",
        "Please do not move Town Hall to lost",
        "I wonder whether to mark Town Hall as won",
        "不要删除Pier Decking",
        "Town Hall改为赢单了吗",
        "What was the change in amount?",
        "delete everything",
        "Raise the amount of Town Hall by 500",
    ],
)
def test_a_question_or_a_negation_is_never_a_draft(deals, request_):
    assert deals.ask(request_).drafts == ()


def test_a_question_about_a_change_is_answered_with_the_present_value(deals):
    assert "Status: Proposal" in deals.ask("Did we move Town Hall to won?").answer.text


def test_a_bare_statement_is_drafted_as_a_guess(deals):
    turn = deals.ask("Town Hall: won")
    assert (deals.changes(turn), marks(turn)) == ([("update", "Town Hall", {"status": "Won"})], ["op"])
    assert "Guessed" in deals.workspace.desk.get(turn.drafts[0]).cautions[0]


@pytest.mark.parametrize(
    ("request_", "offered"), [("Set Town Hal to won", "Town Hall"), ("Set the status of Town Hall to Parked", "Won")]
)
def test_an_unknown_record_or_value_gets_real_ones_to_choose_from(deals, request_, offered):
    turn = deals.ask(request_)
    assert (turn.status, turn.drafts) == ("needs_input", ())
    assert any(offer.label.startswith(offered) for offer in turn.offers)


def test_after_a_question_dropping_a_value_leaves_it_out_and_deletes_nothing(lines):
    lines.ask("sales by region")
    turn = lines.ask("drop the Isles")
    assert (turn.drafts, len(turn.answer.figures)) == ((), 2)


def test_namesakes_are_asked_about_and_only_the_chosen_one_changes(tmp_path):
    twin = ("0000000000000000007", "Town Hall", BEN, "Lead", 10, "0%", "2026-01-01", "")
    with Workspace(tmp_path / "workspace", today=TODAY) as workspace:
        chat = Chat.on_files(workspace, write_deals(tmp_path, [*DEALS, twin]))
        question = chat.ask("Set Town Hall to lost")
        assert (question.status, question.drafts, len(question.offers)) == ("needs_input", (), 2)
        [row] = workspace.desk.get(chat.ask(question.offers[1].request).drafts[0]).change.rows
    assert row.record == twin[0]


def test_a_mail_carries_the_last_answer_and_its_source(sample):
    chat = sample("rep")
    figure = chat.ask("sales last month").answer.figures[0].shown
    [(_, _, mail)] = chat.changes(chat.ask("Send that to Wang Fang"))
    assert mail["to"] == "wang.fang@qinglan.example"
    assert figure in mail["body"]
    assert "Source: Sample BI" in mail["body"]
