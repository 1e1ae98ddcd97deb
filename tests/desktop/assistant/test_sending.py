"""Messages through connected senders, from any conversation."""

import shutil

import keyring
import pytest

from connectors import StopSignal
from desktop.approvals import wording
from desktop.assistant.conversation.form import FormEdit
from desktop.workspace import Workspace
from tests.connectors.systems.mail_servers import aiosmtpd, smtp_settings
from tests.connectors.systems.servers import free_port
from tests.connectors.systems.slack_stand_in import SlackApi
from tests.connectors.systems.webhook_stand_in import Workflow
from tests.scripted_model import ScriptedModel
from tests.shop import Chat, field, first, write_csv, write_lines
from tests.support import SAMPLE_DAY

LEADS = [
    ("Riley Brown", "riley@leads.test", "Mail", "Sales", 3, 100),
    ("Sam Green", "sam@leads.test", "Online", "Marketing", 5, 250),
    ("Kim White", "kim@leads.test", "Post", "Sales", 2, 40),
    ("Lee Black", "lee@leads.test", "Mail", "Sales", 1, 10),
]
ABOUT = {"files": ("leads",)}


def connect(workspace, kind, name, typed, **secrets):
    connection = workspace.connections.add(kind, name, typed)
    return workspace.connections.save(connection.but(writing=True, secrets_from_environment=secrets))


def stocked(folder, generated_sample):
    shutil.copytree(generated_sample, folder / "workspace" / "sample")
    workspace = Workspace(folder / "workspace", today=SAMPLE_DAY)
    header = ["Name", "Contact email", "Sales channel", "Team", "Messages", "Amount"]
    workspace.add_file(write_csv(folder / "leads.csv", header, LEADS))
    return workspace


@pytest.fixture(scope="module")
def bare(tmp_path_factory, generated_sample):
    with stocked(tmp_path_factory.mktemp("bare"), generated_sample) as workspace:
        yield workspace


@pytest.fixture(scope="module")
def servers():
    with aiosmtpd() as inbox, SlackApi() as slack, Workflow() as teams, pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEST_SLACK", slack.token)
        patch.setenv("TEST_TEAMS", teams.address)
        yield inbox, slack, teams


@pytest.fixture(scope="module")
def company(tmp_path_factory, generated_sample, servers):
    inbox, slack, _ = servers
    with stocked(tmp_path_factory.mktemp("company"), generated_sample) as workspace:
        connect(workspace, "smtp", "Mail", smtp_settings(inbox.port))
        connect(workspace, "slack", "Chat", {"url": f"{slack.url}/api"}, token="TEST_SLACK")
        connect(workspace, "teams", "Teams", {"channel": "销售"}, url="TEST_TEAMS")
        connect(workspace, "webhook", "Alerts", {"channel": "Marketing"}, url="TEST_TEAMS")
        workspace.connections.connectors["Chat"].refresh(StopSignal())
        yield workspace


def after_an_answer(workspace, about=ABOUT):
    chat = Chat(workspace, about)
    assert chat.ask("total amount" if about is ABOUT else "total sales last year").status == "answered"
    return chat


def drafted(chat, turn):
    assert turn.status == "drafted", (turn.answer.text, turn.form.problem)
    change = chat.workspace.desk.get(turn.drafts[0]).change
    return change.connection, change.rows[0].after["to"], change.rows[0].after["body"]


@pytest.mark.parametrize(
    ("request_", "sender", "to"),
    [
        ("Mail that to x@y.test", "Mail", "x@y.test"),
        ("email the result to x@y.test and z@y.test", "Mail", "x@y.test, z@y.test"),
        ("Please share this with x@y.test", "Mail", "x@y.test"),
        ("send it to Riley Brown", "Mail", "riley@leads.test"),
        ("post it in #sales", "Chat", "#sales"),
        ("Post that to #sales-emea", "Chat", "#sales-emea"),
        ("send this to the Sales channel", "Chat", "#sales"),
        ("Can you post this in the general channel?", "Chat", "#general"),
        ("post it to Teams", "Teams", "销售"),
        ("post it in the marketing channel on Slack", "Chat", "#marketing"),
        ("send that to the Marketing channel via Alerts", "Alerts", "Marketing"),
        ("把这个发给 x@y.test", "Mail", "x@y.test"),
        ("把结果用邮件发给x@y.test", "Mail", "x@y.test"),
        ("把这个发到 #sales", "Chat", "#sales"),
        ("把它发到销售频道", "Teams", "销售"),
        ("把结果转发到华东销售群里", "Chat", "#华东销售"),
        ("把这个发到 Teams", "Teams", "销售"),
    ],
)
def test_an_answer_goes_through_the_sender_that_fits(company, request_, sender, to):
    chat = after_an_answer(company)
    turn = chat.ask(request_)
    connection, recipient, body = drafted(chat, turn)
    assert (connection, recipient, turn.form.unused) == (sender, to, ())
    assert "400" in body
    assert "leads.csv" in body
    assert field(turn, "through").origin != "guessed"


@pytest.mark.parametrize(
    ("request_", "to", "body"),
    [
        (
            "Post in #sales: amount is up for Mail and amount is down for Online",
            "#sales",
            "Amount is up for Mail and amount is down for Online",
        ),
        ("post in #sales: the ammount is fine", "#sales", "The ammount is fine"),
        ("tell the sales channel that we won", "#sales", "We won"),
        ("在销售群里发消息说下午开会", "销售", "下午开会"),
    ],
)
def test_a_persons_own_words_are_posted(company, request_, to, body):
    chat = Chat(company, ABOUT)
    assert drafted(chat, chat.ask(request_))[1:] == (to, body)


@pytest.mark.parametrize(
    "request_",
    [
        "amount by sales channel",
        "Mail amount by team",
        "Post amount",
        "messages by team",
        "Message count in the Online channel",
        "share of amount in the Mail channel",
        "Tell me the amount in the Online channel",
        "send me the amount by team",
        "Email of Riley Brown",
        "Put Sam Green in the Mail channel",
        "Drop Kim White, it is in the Sales channel",
        "各销售渠道的金额",
        "发给 Riley Brown 的 Messages",
    ],
)
def test_requests_about_data_are_read_as_before(company, bare, request_):
    with_senders, without = (Chat(each, ABOUT).ask(request_, accept=False) for each in (company, bare))
    assert "draft_message" not in [call.tool for call in with_senders.pending]
    assert (with_senders.pending, with_senders.answer.text) == (without.pending, without.answer.text)
    assert "Under Connections" not in without.answer.text


def test_the_form_shows_the_sender_and_takes_another(company, servers):
    chat = after_an_answer(company)
    turn = chat.ask("send this to the Marketing channel", accept=False)
    through = next(each for each in company.assistant.open_form(turn).fields if each.name == "through")
    assert (through.origin, [choice.value for choice in through.choices]) == (
        "guessed",
        ["Mail", "Chat", "Teams", "Alerts"],
    )
    assert "not a mail address" in chat.run(turn, {"0/through": FormEdit(value="Mail")}).form.problem
    turn = chat.run(turn, {"0/through": FormEdit(value="Chat")})
    assert drafted(chat, turn)[:2] == ("Chat", "#marketing")
    assert servers[1].posts == []
    posted = company.desk.submit(turn.drafts[0])
    assert (wording.title(posted), posted.state, len(servers[1].posts)) == ("Message to #marketing", "accepted", 1)
    assert wording.status(posted).startswith("Accepted by Chat (Slack) at")


def test_a_channel_that_nobody_has_is_named_with_those_there_are(company):
    turn = after_an_answer(company).ask("post it in #finance")
    assert "#general, #marketing" in turn.answer.text
    assert not turn.drafts


@pytest.mark.parametrize(
    ("to", "sender"),
    [("Li Wei", "sample"), ("李伟", "sample"), ("anyone@qinglan.example", "sample"), ("x@y.test", "Mail")],
)
def test_mail_to_the_samples_people_stays_in_the_sample(company, to, sender):
    chat = after_an_answer(company, {"sample": ()})
    turn = chat.ask(f"mail that to {to}")
    assert drafted(chat, turn)[0] == field(turn, "through").value == sender


def test_real_mail_is_signed_by_the_account_and_by_none_of_the_samples_people(company, servers):
    inbox, draft = servers[0], after_an_answer(company).ask("mail that to x@y.test").drafts[0]
    assert inbox.envelopes == []
    assert [each.person for each in company.desk.submit(draft).signatures] == [company.owner.id] != [company.person.id]
    assert [each.rcpt_tos for each in inbox.envelopes] == [["x@y.test"]]


def test_an_answer_from_documents_can_be_sent(company, tmp_path):
    (tmp_path / "Leave.md").write_text("# Leave\n\nAnnual leave is 25 days.\n")
    chat = Chat(company, {"documents": (company.add_document(tmp_path / "Leave.md").name,)})
    chat.ask("annual leave")
    connection, _, body = drafted(chat, chat.ask("post that in #general"))
    assert connection == "Chat"
    assert "25 days" in body


@pytest.mark.parametrize(
    ("request_", "advice"), [("mail that to x@y.test", "mail server"), ("post it in #sales", "Slack")]
)
def test_with_no_sender_it_says_how_to_connect_one(bare, request_, advice):
    turn = after_an_answer(bare).ask(request_, accept=False)
    assert turn.status == "declined"
    assert "Under Connections" in turn.answer.text
    assert advice in turn.answer.text


def test_a_sender_in_trouble_breaks_no_question(tmp_path, monkeypatch):
    with Workspace(tmp_path / "workspace", today=SAMPLE_DAY) as workspace:
        chat = Chat.on_files(workspace, write_lines(tmp_path))
        expected = first(chat.ask("total sales"))
        connect(workspace, "slack", "Down", {"url": f"http://127.0.0.1:{free_port()}"})
        broken = connect(workspace, "smtp", "Broken", smtp_settings(free_port()))
        workspace.connections.save(broken.but(settings={"port": "none"}))
        monkeypatch.setattr(keyring, "get_password", lambda *_: 1 / 0)
        assert first(chat.ask("total sales")) == expected
        assert "password store" in chat.ask("post it in #sales").answer.text
        assert "No mail system" in chat.ask("mail that to x@y.test").answer.text


def test_a_model_posts_only_where_the_request_says(company, monkeypatch):
    model = ScriptedModel()
    monkeypatch.setattr(company, "_model", model)
    model.will_call("query", dataset="leads", measures=[{"field": "Amount"}])
    model.will_call("draft_message", to="#general", body="It is {r1.1}.")
    model.will_call("draft_message", to="Sales channel", body="It is {r1.1}.")
    model.will_say("Drafted.")
    chat = Chat(company, ABOUT)
    turn = chat.ask("Reckon up our haul, then let the sales channel know")
    assert drafted(chat, turn) == ("Chat", "#sales", "It is 400.")
    assert turn.refusals == 1
