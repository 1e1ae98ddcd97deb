"""Rules hold whatever a person calls a system, however a name is spelt, and however a request is split."""

import json
from pathlib import Path

import psycopg
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from connectors import Change, ChangeRequest, Filter, InvalidInput, RowChange, SigningRule, Term, Unavailable
from connectors.contract.organisation import Permission
from connectors.sample import ORGANISATION
from desktop.approvals.activity import LogSearch
from desktop.approvals.draft import Draft
from desktop.approvals.policy import Policy
from desktop.approvals.rules import Case
from desktop.approvals.systems import Systems
from desktop.approvals.team import Membership
from desktop.connections.address import address_of
from desktop.connections.connection import Connection
from desktop.store.team import store as team_store
from tests.desktop.approvals.office import REFUND, Office, deal, drafted, mail, server, submitted
from tests.desktop.store.team.postgres import password_of
from tests.desktop.store.team.test_team_store import save

MAIL = {"host": "127.0.0.1", "port": "9", "from": "rep@example.com", "security": "none"}
ADDRESS = "smtp localhost"


def rule(**conditions):
    return SigningRule(reason=Term(label="it matters"), **{"signers": ("executive",)} | conditions)


def connect(workspace, name):
    workspace.connections.save(workspace.connections.add("smtp", name, MAIL).but(writing=True))


def letter(workspace, name):
    return workspace.desk.propose(workspace.access[name].preview(mail("ann@example.com")), "Tell Ann")


def signers(draft):
    return {each.person for each in draft.signers}


def without_signers(draft):
    """As an altered desk would send it."""
    return draft.but(signers=(), state="approved", id=f"{draft.id}x")


@pytest.mark.parametrize(
    ("kind", "one", "other", "same"),
    [
        (
            "postgres",
            "postgresql://ann@DB.example.com/shop",
            "postgresql://bo@db.example.com.:5432/shop?sslmode=require",
            True,
        ),
        ("postgres", "postgresql://localhost/shop", "postgresql://ann@/?host=127.0.0.1&dbname=shop", True),
        ("postgres", "postgresql://db.example.com/shop", "postgresql://db.example.com/staff", False),
        ("mcp", "https://pay.example.com/mcp", "https://pay.example.com:443/mcp/?key=1", True),
        ("mcp", "http://[::1]:81/mcp", "http://localhost:82/mcp", False),
    ],
)
def test_an_address_is_spelt_one_way(kind, one, other, same):
    first, second = (Connection(id="", name="", kind=kind, category="tools", settings={"url": u}) for u in (one, other))
    assert (address_of(first) == address_of(second)) == same


def test_a_rule_follows_the_system_that_the_admin_named(team):
    connect(team["executive"], "post")
    team.set_policy(rules=(rule(connection="post"),))
    connect(team["rep"], "My mail")
    waiting = team["rep"].desk.submit(letter(team["rep"], "My mail").id)
    assert (waiting.state, signers(waiting)) == ("waiting", {"executive"})
    with pytest.raises(psycopg.Error, match="policy"):
        save(team.sql("rep"), without_signers(waiting))


def test_access_lines_follow_the_system_and_outlast_a_connection(team):
    connect(team["rep"], "post")
    team.set_policy(permissions=(Permission(connection="Post", who=("manager",)),))
    team["rep"].connections.remove("post")
    connect(team["rep"], "My mail")
    assert team["rep"].access["My mail"].describe() == ()


def test_an_unknown_system_needs_the_boss_until_an_admin_adopts_it(team):
    team.set_policy(rules=(rule(connection="post", more_records_than=0),))
    connect(team["rep"], "My mail")
    waiting = team["rep"].desk.submit(letter(team["rep"], "My mail").id)
    assert signers(waiting) == {"manager", "executive"}
    with pytest.raises(psycopg.Error, match="policy"):
        save(team.sql("rep"), waiting.but(id="other", signers=waiting.signers[:1]))
    admin = team["executive"]
    assert (admin.roster.to_adopt(), team["marketer"].roster.to_adopt()) == ([(ADDRESS, "rep", "My mail")], [])
    admin.save_policy(admin.roster.adopted(ADDRESS, "Mail"), admin.policy.version)
    assert (signers(letter(team["rep"], "My mail")), admin.roster.to_adopt()) == (set(), [])


def test_a_policy_file_without_systems_keeps_them(team):
    connect(admin := team["executive"], "post")
    admin.save_policy(admin.roster.adopted(ADDRESS, "Mail"), admin.policy.version)
    admin.save_policy(ORGANISATION, admin.policy.version)
    assert admin.policy.organisation.systems == {"Mail": (ADDRESS,)}


def test_names_are_matched_as_a_person_would(office):
    office.set_policy(rules=(rule(connection="Sample", dataset="Refunds", amount_field="AMOUNT", amount_above=50),))
    assert signers(submitted(office["rep"], REFUND)) == {"executive"}


def test_a_rows_condition_is_matched_so_too(office):
    line = Permission(connection="sample", datasets=("Orders",), rows=(Filter(field="Region", values=("East China",)),))
    office.set_policy(permissions=(line,))
    assert office["marketer"].access["sample"].scope("orders") == (Filter(field="region", values=("East China",)),)


def test_names_are_checked_against_a_system_that_the_admin_has(team):
    connect(team["executive"], "post")
    with pytest.raises(InvalidInput, match="no field called “cost”"):
        team.set_policy(rules=(rule(connection="post", amount_field="cost", amount_above=1),))


def test_a_rule_whose_field_has_gone_asks_for_the_signature(team):
    team.set_policy(rules=(rule(connection="post", amount_field="cost", amount_above=1),))
    connect(team["rep"], "post")
    waiting = team["rep"].desk.submit(letter(team["rep"], "post").id)
    assert (waiting.state, signers(waiting)) == ("waiting", {"executive"})


def test_anyone_in_a_role_may_sign(office):
    for person in ("rep", "marketer", "executive"):
        office.set_person(person, roles=("Finance",))
    office.set_policy(rules=(rule(dataset="refunds", signers=("role:Finance",)),))
    draft = submitted(office["rep"], REFUND)
    asked = [name for name in ("rep", "manager", "marketer", "executive") if office[name].desk.waiting_for_me()]
    office["marketer"].desk.approve(draft.id)
    assert (asked, office.finished(draft).state) == (["marketer", "executive"], "done")


def test_a_role_that_only_the_requester_has_passes_to_the_boss(office):
    office.set_person("rep", roles=("Finance",))
    office.set_policy(rules=(rule(dataset="refunds", signers=("role:Finance",)),))
    assert signers(submitted(office["rep"], REFUND)) == {"manager"}


def one_by_one(workspace, count):
    tasks = (ChangeRequest(dataset="tasks", op="create", values={"subject": f"Call {n}"}) for n in range(count))
    return [workspace.desk.propose(workspace.access["sample"].preview(each), "Call all", turn="t1") for each in tasks]


def test_the_drafts_of_one_request_are_judged_together(office):
    first, *_, last = one_by_one(office["rep"], 6)
    desk = office["rep"].desk
    assert signers(desk.get(first.id)) == {"manager"}
    desk.withdraw(last.id)
    assert desk.submit(first.id).state == "done"


def test_the_team_store_counts_over_the_request_too(team):
    sent = [team["rep"].desk.submit(each.id) for each in one_by_one(team["rep"], 6)]
    assert {each.state for each in sent} == {"waiting"}
    with pytest.raises(psycopg.Error, match="policy"):
        save(team.sql("rep"), without_signers(sent[0]))
    save(team.sql("rep"), without_signers(sent[0]).but(turn="another"))


def test_recipients_count_as_records(office):
    six = ", ".join(f"{name}@{ORGANISATION.rules[0].outside_domains[0]}" for name in "abcdef")
    assert signers(submitted(office["rep"], mail(six))) == {"manager"}


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    with Office(tmp_path_factory.mktemp("blank"), team=False) as office:
        return drafted(office["rep"], deal("OP-301", stage="Lost")).but(described=None, context={})


def spellings(name):
    return st.sampled_from([name, name.upper(), name.title(), name.replace("_", " ")])


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    amounts=st.lists(st.integers(0, 900), min_size=1, max_size=8),
    parts=st.integers(1, 8),
    adopted=st.booleans(),
    called=spellings("pay") | st.sampled_from(["Payments", "crm 2"]),
    spelt=st.tuples(spellings("pay"), spellings("pay_outs"), spellings("net_amount")),
)
def test_no_change_needs_fewer_signers_than_its_plain_form(blank, amounts, parts, adopted, called, spelt):
    def needed(connection, names, count):
        system, dataset, field = names
        rules = (
            rule(connection=system, dataset=dataset, amount_field=field, amount_above=1000),
            rule(connection=system, more_records_than=3, signers=("marketer",)),
            rule(connection=system, fields=(field,), amount_field=field, amount_above=500, signers=("boss",)),
        )
        organisation = ORGANISATION.but(rules=rules, systems={system: ("mcp pay",)} if adopted else {})
        rows = [RowChange(op="create", after={"net_amount": amount}) for amount in amounts]
        changes = (
            Change(connection=connection, account="", dataset="pay_outs", rows=tuple(rows[start::count]))
            for start in range(min(count, len(rows)))
        )
        drafts = [blank.but(change=change, address="mcp pay") for change in changes]
        cases = (Case(each, Systems(organisation), drafts[:at] + drafts[at + 1 :]) for at, each in enumerate(drafts))
        return [{signer.person for signer in Policy(organisation).signers(case)} for case in cases]

    [plain] = needed("pay", ("pay", "pay_outs", "net_amount"), 1)
    assert ("executive" in plain, "marketer" in plain) == (sum(amounts) > 1000, len(amounts) > 3)
    assert all(plain <= each for each in needed(called, spelt, parts))


def test_leaving_is_logged_and_switches_writing_off(team):
    connect(rep := team["rep"], "post")
    rep.leave()
    [entry] = [each for each in team["executive"].activity.entries(LogSearch(), team=True) if each.kind == "leaving"]
    assert (entry.person, json.loads(entry.content)["writing_switched_off"]) == ("rep", {"post": ADDRESS})
    assert (rep.connections.get("post").writing, team["executive"].activity.verify(team=True).fault) == (False, None)


def test_a_desk_does_not_slip_out_while_the_store_is_down(team):
    rep = team["rep"]
    server().stop()
    try:
        with pytest.raises(Unavailable, match="stays in the team"):
            rep.leave()
        assert rep.team
        rep.leave(unlogged=True)
    finally:
        server().start()
    assert rep.team is None


def test_a_store_of_format_1_goes_on_working_and_upgrades_with_its_waiting_drafts(tmp_path):
    with Office(tmp_path, team=False) as office:
        office.address = server().database()
        with server().client("owner", office.address) as db, db.transaction():
            db.execute(Path(team_store.__file__).with_name("tables.sql").read_bytes())
            db.execute((Path(__file__).parent / "format_1" / "functions.sql").read_bytes())
            db.execute("SELECT put_policy(1, %s, '{}')", [ORGANISATION.model_dump_json()])
        waiting = submitted(office["rep"], REFUND)
        connect(office["rep"], "post")
        change = office["rep"].access["post"].preview(mail(f"ann@{ORGANISATION.rules[0].outside_domains[0]}"))
        unknown = office["rep"].desk.propose(change, "Tell Ann")
        with pytest.raises(Unavailable, match="team upgrade"):
            office["rep"].desk.submit(unknown.id)
        owner = Membership(address=office.address, login="owner").store(password_of("owner"))
        assert (owner.upgrade(), owner.upgrade()) == (True, False)
        office["manager"].desk.approve(waiting.id)
        assert (office.finished(waiting).state, office["rep"].desk.submit(unknown.id).state) == ("done", "waiting")
        assert office["executive"].activity.verify(team=True).fault is None


def test_a_released_draft_is_sent_back_to_the_team_store_with_the_keys_that_it_had():
    stored = (Path(__file__).parent / "format_1" / "draft.json").read_text()
    assert json.loads(Draft.model_validate_json(stored).model_dump_json()) == json.loads(stored)


@pytest.mark.parametrize(("amount", "fires"), [("1,200", True), ("110", False), ("USD 5", True), (100 * 1.1, False)])
def test_an_amount_that_cannot_be_read_asks_for_the_signature(blank, amount, fires):
    draft = blank.but(change=blank.change.but(rows=(RowChange(op="create", after={"sum": amount}),)))
    organisation = ORGANISATION.but(rules=(rule(amount_field="sum", amount_above=110),))
    assert bool(list(Case(draft, Systems(organisation)).rules_met())) == fires


def test_a_misspelt_rule_for_any_system_is_refused_where_every_system_is_at_hand(alone):
    with pytest.raises(InvalidInput, match=r"Rule 1: .* no field called “amuont”"):
        alone.set_policy(rules=(rule(amount_field="amuont", amount_above=1),))
