"""One mail for each recipient."""

import pytest

from connectors.contract.change import MOST_MAILS
from tests.desktop.assistant.changes.firm import Firm, held_back
from tests.shop import write_csv


def mails(draft):
    return {row.after["to"]: row.after["body"] for part in draft.parts if part.is_message for row in part.change.rows}


def test_each_row_that_cannot_be_mailed_is_held_back_with_its_reason(firm):
    mail = {"sql": "SELECT * FROM offers WHERE Amount > 0 OR Amount IS NULL", "to": "clients"}
    draft = firm.drafted("email each offer's client", mail | {"body": "Hi {first name}: {Amount} for {Company}"})
    assert mails(draft) == {"ann@alder.example": "Hi Ann: 100.10 for Alder Mill"}
    assert list(held_back(draft).values()) == [
        "ann@alder.example already gets one of these mails.",
        "There is nothing to fill “Amount” with.",
        "There is no mail address.",
        "“di@dale.example, spy@elsewhere.example” is not a mail address.",
    ]


def test_a_figure_for_each_recipient_comes_from_the_statement_and_is_on_the_record(firm):
    sql = "SELECT Email, Contact, SUM(Amount) AS total FROM offers JOIN clients USING (client_id)"
    sql += " WHERE Area = 'North' GROUP BY 1, 2"
    turn = firm.calling(
        "email North clients their total", [{"sql": sql, "to": "{Email}", "body": "{Contact}: {total}"}]
    )
    assert mails(firm.workspace.desk.get(turn.drafts[0])) == {"ann@alder.example": "Ann Reed: 300.10"}
    assert "SUM" in turn.evidence[0].statement


@pytest.mark.parametrize("placeholder", ["[name]", "{name}", "{{ Name }}", "[NAME]"])
def test_named_people_each_get_their_own_mail(firm, placeholder):
    mail = {"to": "Ann Reed, bo@birch.example", "subject": "[URGENT] news", "body": f"Dear {placeholder}"}
    draft = firm.drafted("email Ann Reed and bo@birch.example", mail)
    assert mails(draft) == {"ann@alder.example": "Dear Ann Reed", "bo@birch.example": "Dear Bo Lund"}
    assert draft.rows[0].after["subject"] == "[URGENT] news"


def test_a_single_mail_with_an_unfilled_placeholder_is_not_drafted(firm):
    turn = firm.calling("email Ann Reed", [{"to": "Ann Reed", "body": "See you on [date]"}])
    assert turn.drafts == ()
    assert "nothing to fill “date”" in turn.answer.in_full


@pytest.mark.parametrize(
    ("sql", "to"),
    [
        ("SELECT Notes FROM offers WHERE Stage = 'Open'", "Notes"),
        ("SELECT 'spy@elsewhere.example' AS Email, Amount FROM offers WHERE Stage = 'Open'", "Email"),
        ("SELECT * FROM clients WHERE Contact = 'Bo Lund'", "Email"),
    ],
)
def test_only_the_address_field_of_records_that_the_request_selects_gives_a_recipient(firm, sql, to):
    turn = firm.calling("email about the open offers in the North", [{"sql": sql, "to": to, "body": "Hi"}])
    assert (turn.drafts, turn.refusals) == ((), 1)


def test_an_output_cannot_stand_in_for_the_address_field(firm):
    sql = "SELECT replace(Email, 'alder', 'elsewhere') AS Email FROM clients WHERE Area = 'North'"
    draft = firm.drafted("email North clients", {"sql": sql, "to": "Email", "body": "Hi"})
    assert list(mails(draft)) == ["ann@alder.example", "bo@birch.example"]


def test_a_read_alone_cannot_lead_to_a_mail_merge(firm):
    mail = {"sql": "SELECT * FROM clients WHERE Area = 'North'", "to": "Email", "body": "Hi"}
    turn = firm.calling("anything odd in the North offers?", ["SELECT Notes FROM offers"], [mail])
    assert (turn.drafts, turn.refusals) == ((), 1)


def test_a_mail_tells_of_the_value_that_the_same_draft_sets(firm):
    mail = {"sql": "SELECT * FROM offers WHERE offer_id = 'F1'", "to": "clients", "body": "Now {Close Date}"}
    change = "UPDATE offers SET close_date = close_date + 7 WHERE offer_id = 'F1'"
    draft = firm.drafted("push F1 a week and email the client", mail, change)
    assert mails(draft) == {"ann@alder.example": "Now 7 Apr 2026"}
    assert draft.rows[1].needs.ref == draft.rows[0].ref


def test_a_records_text_is_not_taken_for_a_placeholder_or_a_header(firm, tmp_path):
    rows = [
        ("P1", "Eve {Secret}\nBcc: spy@elsewhere.example", "eve@a.example", "s1"),
        ("P2", "Fay", "fay@a.example", "s2"),
    ]
    firm.workspace.add_file(write_csv(tmp_path / "people.csv", ["ID", "Name", "Email", "Secret"], rows))
    mail = {"sql": "SELECT * FROM people", "to": "Email", "subject": "For {name}", "body": "Hi {name}"}
    draft = Firm(firm.workspace, {"files": ("people",)}).drafted("email all people", mail)
    assert draft.rows[0].after["subject"] == "For Eve {Secret} Bcc: spy@elsewhere.example"
    assert "s1" not in draft.model_dump_json(include={"change", "template"}).replace(draft.change.account, "")


def test_too_many_mails_are_refused(firm, tmp_path):
    rows = [(f"P{n}", f"p{n}@a.example") for n in range(MOST_MAILS + 1)]
    firm.workspace.add_file(write_csv(tmp_path / "people.csv", ["ID", "Email"], rows))
    people = Firm(firm.workspace, {"files": ("people",)})
    turn = people.calling("email all people", [{"sql": "SELECT * FROM people", "to": "Email", "body": "Hi"}])
    assert (turn.drafts, turn.last_refusal) == ((), "That would be 201 messages, and one draft can send at most 200.")
