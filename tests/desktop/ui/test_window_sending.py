"""A report mailed to real Mailpit, and an answer posted in a chat, through the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from connectors import InvalidInput, StopSignal
from tests.connectors.systems.mail_servers import mailpit, smtp_settings
from tests.connectors.systems.slack_stand_in import SlackApi, as_shown
from tests.desktop.assistant.test_sending import connect
from tests.desktop.reports import readers


def double_click(user, name):
    button = user.named(QPushButton, name)
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)
    QTest.mouseDClick(button, Qt.MouseButton.LeftButton)
    QTest.mouseRelease(button, Qt.MouseButton.LeftButton)
    user.settle()


def test_a_report_is_mailed_exactly_once_and_only_when_signed(start, with_deals, tmp_path):
    user = with_deals
    with mailpit(tmp_path) as server:
        connect(user.workspace, "smtp", "Company mail", smtp_settings(server.port))
        user.answer("Amount by region in 2025")
        user.click("Manager report")
        user.click("Run")
        user.click("Send…")
        user.fill("To", "buyer@customer.test")
        user.click("Draft the mail")
        assert "Company mail (SMTP)" in user.text()
        assert server.mails() == []
        double_click(user, "Sign and send")
        (draft,) = user.workspace.desk.drafts()
        assert "Accepted by Company mail (SMTP)" in user.text()
        assert len(server.mails()) == 1

        user = start()
        user.workspace.catch_up()
        assert user.workspace.desk.carry_out() == []
        with pytest.raises(InvalidInput, match="already been run"):
            user.workspace.desk.run(draft.id)
        (mail,) = server.mails()

    (row,) = draft.change.rows
    assert [each["Address"] for each in mail["To"]] == ["buyer@customer.test"]
    assert (mail["Subject"], mail["Text"].splitlines()) == (row.after["subject"], row.after["body"].splitlines())
    assert mail["files"] == {each.name: each.content for each in row.attachments}
    assert sorted(name.rpartition(".")[2] for name in mail["files"]) == ["pdf", "xlsx"]
    assert all("North" in readers.text_of(name.rpartition(".")[2], content) for name, content in mail["files"].items())


def test_an_answer_is_posted_through_the_sender_chosen_on_the_form(with_deals, monkeypatch):
    user = with_deals
    with SlackApi() as slack:
        monkeypatch.setenv("TEST_SLACK", slack.token)
        connect(user.workspace, "teams", "Teams", {"channel": "Sales"})
        connect(user.workspace, "slack", "Slack", {"url": f"{slack.url}/api"}, token="TEST_SLACK")
        user.workspace.connections.test("Slack", StopSignal())
        user.answer("Amount by region in 2025")
        user.ask("send this to the Sales channel")
        user.choose("Send through", "Slack")
        user.click("Run")
        user.click("Review")
        assert "Message to #sales" in user.text()
        assert slack.posts == []
        double_click(user, "Sign and send")
        assert "Accepted by Slack" in user.text()
        (post,) = slack.posts
        assert all(text in as_shown(post) for text in ("North", "300.50", "deals.csv"))
