"""Drafts, signatures and receipts."""

from dataclasses import replace

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QPushButton

from connectors import ChangeRequest, Filter, Query
from desktop.ui.drafts.links import RecordLinks
from desktop.ui.drafts.table import ChangeTable
from desktop.ui.kit.text import Chip
from tests.desktop.ui.driver import cells
from tests.scripted_model import ScriptedModel


def records(user, connection, dataset):
    return user.workspace.access[connection].query(Query(dataset=dataset)).records


def deal(user, name):
    return next(record for record in records(user, "files", "deals") if record["Deal"] == name)


def drafted(user, request):
    user.ask(request)
    if user.last.form:
        user.click("Run")
    user.click("Review")


def propose(user, **request):
    workspace = user.workspace
    return workspace.desk.propose(workspace.access["sample"].preview(ChangeRequest(**request)), "As agreed")


def mail_waiting(user):
    drafted(user, "Send a mail to orders@distributor.example saying Discount of 15% <b>now</b>")
    user.click("Sign and ask for approval")
    key = user.last.turn.drafts[0]
    user.click("Approvals")
    return key


def test_a_change_is_written_once_signed_and_can_be_undone(with_deals, deals):
    user, original = with_deals, deals.read_bytes()
    drafted(user, "Set the stage of Alder to Won")
    assert {"Old value: Open", "New value: Won"} <= {chip.accessibleName() for chip in user.all(Chip)}
    assert deal(user, "Alder")["Stage"] == "Open"
    user.click("Sign and apply")
    assert "Done. Read back" in user.text(user.page.panel)
    assert "Done. Read back" in user.text(user.last)
    assert "Nothing has changed" not in user.text()
    assert deal(user, "Alder")["Stage"] == "Won"
    user.click("Undo")
    assert deal(user, "Alder")["Stage"] == "Won"
    user.click("Sign and apply")
    assert deal(user, "Alder")["Stage"] == "Open"
    assert deals.read_bytes() == original


def test_the_edited_value_is_the_one_written(with_deals):
    user = with_deals
    drafted(user, "Set the discount of Birch to 15%")
    user.click("Edit")
    user.fill("Discount", "10")
    user.click("Save edits")
    user.click("Sign and apply")
    assert deal(user, "Birch")["Discount"] == 0.1


def test_a_draft_and_its_unsaved_edit_survive_closing(with_deals, start):
    drafted(with_deals, "Set the amount of Birch to 250")
    with_deals.click("Edit")
    with_deals.fill("Amount", "275.125")
    user = start()
    assert deal(user, "Birch")["Amount"] == 200
    user.click("Review")
    user.click("Save edits")
    assert "275.125" in user.text(user.page.panel)
    user.click("Sign and apply")
    assert deal(user, "Birch")["Amount"] == 275.125


def test_of_two_drafts_only_the_signed_one_is_written(with_deals):
    user = with_deals
    drafted(user, "Set the stage of Alder to Won")
    drafted(user, "Set the stage of Cedar to Won")
    user.click("Discard")
    user.click("Review")
    user.click("Sign and apply")
    assert [deal(user, name)["Stage"] for name in ("Alder", "Cedar")] == ["Won", "Open"]


def test_an_edit_voids_the_signature_and_the_boss_signs_the_new_mail(start):
    user = start(person="rep")
    key = mail_waiting(user)
    assert "Signed by Li Wei, Sales rep" in user.text()
    assert "<b>now</b>" in user.text()
    user.click("Edit")
    user.fill(user.workspace.sample.dataset("outbox").field("body").shown, "Discount of 10%")
    user.click("Save edits")
    assert user.workspace.desk.get(key).signatures == ()
    assert "Signed by" not in user.text()
    assert "must be signed again" in user.text()
    user.view_as("manager")
    assert not user.window.sidebar.badge.isVisible()
    user.view_as("Sales rep")
    user.click("Sign and ask for approval")
    assert records(user, "sample", "outbox") == ()
    user.view_as("manager")
    assert user.window.sidebar.badge.text() == "1"
    assert "You sign because it goes outside the company" in user.text()
    user.click("Approve")
    assert [mail["body"] for mail in records(user, "sample", "outbox")] == ["Discount of 10%"]
    assert not user.window.sidebar.badge.isVisible()


def test_rejecting_and_sending_back_need_a_note(start):
    user = start(person="rep")
    key = mail_waiting(user)
    user.view_as("manager")
    user.click("Reject")
    assert "Say why" in user.text()
    user.fill("Note", "Too generous")
    user.click("Send back")
    user.view_as("Sales rep")
    assert "Too generous" in user.text()
    user.click("Sign and ask for approval")
    user.click("Withdraw")
    assert user.workspace.desk.get(key).state == "withdrawn"


def test_rows_left_out_are_not_written(start):
    user = start(person="rep")
    not_lost = Filter(field="stage", op="is_not", values=("Lost",))
    draft = propose(user, dataset="opportunities", op="update", filters=(not_lost,), values={"stage": "Lost"})
    user.workspace.desk.submit(draft.id)
    user.view_as("manager")
    user.click("Approvals")
    user.click_cell(user.all(ChangeTable)[0], 1, 0, box=True)
    count = len(draft.change.rows) - 1
    user.click(f"Approve {count} changes")
    assert [row[2] for row in cells(user.all(ChangeTable)[0])] == ["Done"] * count
    stages = {record["opportunity_id"]: record["stage"] for record in records(user, "sample", "opportunities")}
    assert [row.record for row in draft.change.rows if stages[row.record] != "Lost"] == [draft.change.rows[1].record]


def test_a_draft_that_changed_out_of_sight_is_not_signed(with_deals):
    user = with_deals
    drafted(user, "Set the amount of Birch to 250")
    user.workspace.desk.edit(user.last.turn.drafts[0], {0: {"Amount": 9000}})
    user.click("Sign and apply")
    assert deal(user, "Birch")["Amount"] == 200
    assert "changed while you were looking" in user.text(user.page.panel)
    assert "9,000" in user.text(user.page.panel)


def test_many_reads_and_a_change_take_one_form_and_one_signature(with_deals, start):
    model = ScriptedModel()
    for deal_name in ("Alder", "Birch"):
        model.will_call("find_records", dataset="deals", filters=[{"field": "Deal", "values": [deal_name]}])
    birch = [{"field": "Deal", "values": ["Birch"]}]
    model.will_call("draft_change", op="update", dataset="deals", filters=birch, values={"Stage": "Open"})
    model.will_say("The draft is ready.")
    user = start(model=model)
    assert user.window.sidebar.model.text() == "scripted"
    user.answer("Peek at Alder and Birch, then change the stage of whichever is dearer to Open")
    assert user.last.form is None
    user.click("Review")
    user.click("Sign and apply")
    assert deal(user, "Birch")["Stage"] == "Open"


@pytest.mark.parametrize(
    ("address", "opened"), [("https://crm.example/deal/{key}", 1), ("file:///programs/{key}", 0), ("", 0)]
)
def test_a_record_of_a_draft_opens_in_its_system_if_that_is_on_the_web(with_deals, monkeypatch, address, opened):
    user, urls = with_deals, []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: urls.append(url.toString()))
    user.answer("Set the stage of Alder to Won")
    user.click("Review")
    [review] = user.page.panel.review.parts
    links = RecordLinks(replace(review, dataset=review.dataset.but(record_url=address)))
    for button in links.findChildren(QPushButton):
        button.click()
    assert urls == [address.format(key=review.part.change.rows[0].record)] * opened
    links.deleteLater()
