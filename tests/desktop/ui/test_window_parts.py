"""From a list to one draft of several parts, and its signing pane."""

from datetime import date
from email.message import EmailMessage

from PySide6.QtWidgets import QCheckBox

from connectors import ChangeRequest, Filter, Query
from desktop.language import formatting
from desktop.ui.answer.table import AnswerTable
from desktop.ui.drafts.mail import MailView
from desktop.ui.drafts.table import ChangeTable
from tests.connectors.systems.mail_servers import mailpit

STALE = "List my proposals with no contact in six weeks"


def walk(user, port, look=lambda name: None):
    """Returns the draft's id, once the rep and the manager have signed."""
    connections = user.workspace.connections
    setup = {"host": "127.0.0.1", "port": str(port), "from": "li.wei@example.com", "security": "none"}
    connections.save(connections.add("smtp", "post", setup).but(writing=True))
    user.view_as("Sales rep")
    user.answer(STALE)
    [table] = user.all(AnswerTable, user.last)
    for row in range(table.model().rowCount() - 1):
        if "Harbour" not in table.model().index(row, 0).data():
            user.click_cell(table, row, 0, box=True)
    user.choose("Change a field", "Close date")
    for box in user.all(QCheckBox, user.last):
        box.click()
    look("list")
    user.click("Fill in the form")
    user.choose("How New Close date is worked out", "later by … weeks")
    user.fill("New Close date", "2")
    user.choose("Send through", "post")
    user.fill("Subject", "Our proposal to {Hospital}")
    user.fill("Message", "Dear {name}, we can hold our offer of {Value} until {Close date}.")
    look("form")
    user.click("Run")
    user.click("Review")
    look("draft")
    user.click("Sign and ask for approval")
    key = user.last.turn.drafts[0]
    user.view_as("Sales manager")
    user.click("Approvals")
    look("inbox")
    return key


def close_dates(user):
    return {
        each["opportunity_id"]: each["close_date"]
        for each in user.workspace.sample.query(Query(dataset="opportunities")).records
    }


def test_five_ticked_deals_are_pushed_with_a_task_and_a_mail_each_on_one_countersignature(start, tmp_path):
    user = start()
    before = close_dates(user)
    with mailpit(tmp_path) as server:
        key = walk(user, server.port)
        [pages] = user.all(MailView)
        seen = set()
        for _ in range(5):
            seen.add(user.text(pages))
            user.click("Next ›")
        assert len(seen) == 5
        assert server.mails() == []
        user.click("Approve 15 changes")
        mails = server.mails()
    draft = user.workspace.desk.get(key)
    assert draft.state == "accepted"
    assert len({each["Text"] for each in mails}) == len({each["To"][0]["Address"] for each in mails}) == 5
    moved = {
        name: (date.fromisoformat(day) - date.fromisoformat(before[name])).days
        for name, day in close_dates(user).items()
    }
    assert sorted(filter(None, moved.values())) == [14] * 5
    assert all(
        formatting.day(date.fromisoformat(row.after["close_date"])) in "".join(each["Text"] for each in mails)
        for row in draft.change.rows
    )


def test_unticking_a_deal_leaves_out_its_task_and_its_mail(start, tmp_path):
    user = start()
    with mailpit(tmp_path) as server:
        key = walk(user, server.port)
        user.click_cell(user.all(ChangeTable)[0], 0, 0, box=True)
        user.click("Approve 12 changes")
        assert len(server.mails()) == 4
    assert [len(part.change.rows) for part in user.workspace.desk.get(key).parts] == [4, 4, 4]


def test_the_template_and_a_single_mail_can_be_edited(start):
    user = start()
    user.answer("email Cao Rui and Wu Dan saying Dear [name], happy new year")
    user.click("Review")
    user.click("Edit")
    user.fill("Message", "Hello [nickname]", user.page.panel)
    user.click("Save edits")
    assert "nothing to fill “nickname”" in user.text(user.page.panel)
    user.fill("Message", "Hello [name]", user.page.panel)
    user.choose("Edit the values of", "orders@")
    user.fill("Message", "Just for you", user.page.panel)
    user.click("Save edits")
    draft = user.workspace.desk.get(user.last.turn.drafts[0])
    assert ([row.after["body"] for row in draft.rows], draft.template.body) == (
        ["Hello Cao Rui", "Just for you"],
        "Hello [name]",
    )
    assert "differs from the template" not in user.text(user.page.panel)
    user.click("Next ›")
    assert "differs from the template" in user.text(user.page.panel)


def test_a_narrow_pane_stacks_values_that_its_columns_would_cut(start):
    user = start()
    user.window.resize(1366, 768)
    which = (Filter(field="opportunity_id", values=("OP-301", "OP-302")),)
    values = {"close_date": "2027-02-28", "stage": "Negotiation", "value": 1234567}
    change = user.workspace.access["sample"].preview(
        ChangeRequest(dataset="opportunities", op="update", filters=which, values=values)
    )
    user.page._open_draft(user.workspace.desk.propose(change, "As agreed").id)
    user.settle()
    [table] = user.all(ChangeTable)
    assert table.stacked
    assert table.columnWidth(0) <= table.viewport().width()
    assert table.rowHeight(0) >= 4 * table.fontMetrics().height()
    assert table.rowHeight(0) + table.rowHeight(1) <= table.viewport().height()


def test_a_dropped_mail_is_quoted_in_the_request_box(start, tmp_path):
    user, mail = start(), EmailMessage()
    mail["From"], mail["Subject"] = "ann@elsewhere.example", "News"
    mail.set_content("We accept.")
    (tmp_path / "news.eml").write_bytes(mail.as_bytes())
    (tmp_path / "empty.eml").write_bytes(b"")
    user.drop(tmp_path / "news.eml")
    assert user.box.toPlainText().split("\n")[1:] == ["> ann@elsewhere.example: News", "> We accept."]
    user.drop(tmp_path / "empty.eml")
    assert "could not be read as a mail" in user.text()
