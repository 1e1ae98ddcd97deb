"""Adopting a system, trying the rules, and what a hosted model is sent, in the real window."""

from PySide6.QtWidgets import QPlainTextEdit

from desktop.models import withheld
from tests.desktop.approvals.office import team  # noqa: F401
from tests.desktop.assistant.test_hosted_models import hosted
from tests.desktop.store.team.test_rules_that_bind import ADDRESS, connect
from tests.desktop.ui.driver import Driver


def test_an_admin_adopts_a_system_that_a_colleague_uses(team, qtbot):  # noqa: F811
    connect(team["rep"], "My mail")
    team["rep"].catch_up()
    user = Driver(team.open("executive"), qtbot.waitUntil)
    try:
        user.click("Team")
        assert "Not known yet. Used by Li Wei (“My mail”)." in user.text()
        user.click("Adopt")
        assert user.workspace.policy.organisation.systems == {"My mail": (ADDRESS,)}
    finally:
        user.close()


def test_the_rules_can_be_tried(start):
    user = start()
    user.click("Team")
    user.click("Try a change")
    user.choose("In the system", "Sample company")
    user.choose("To the data", "Tasks")
    user.click("Show who signs")
    assert "It needs one signature" in user.text()
    user.fill("Number of records", "6")
    user.click("Show who signs")
    assert "signs too, because it touches more than 5 records" in user.text()


def test_a_column_is_kept_from_models_and_an_answer_shows_what_was_sent(start, deals):
    user = start(model=hosted().will_call("run_sql", sql="SELECT SUM(Amount) FROM deals").will_say("{r1.1}"))
    user.drop(deals)
    user.click("Models")
    user.click("Choose data…")
    user.choose("Dataset, document or column", "deals.Discount")
    user.click("Keep it")
    assert withheld.own_names(user.workspace.store) == ["deals.Discount"]
    user.click("Ask")
    user.answer("crunch the haul")
    user.click(user.last.progress.fold)
    user.click("What the model was sent")
    told = user.named(QPlainTextEdit, "What the model was sent").toPlainText()
    assert ("crunch the haul" in told, "Amount" in told, "Discount" in told) == (True, True, False)
