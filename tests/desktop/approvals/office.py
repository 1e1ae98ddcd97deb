"""The sample's people at their desks: sharing one SQLite workspace, or each with their own and a team store."""

import atexit
import shutil
import tempfile
from contextlib import ExitStack
from datetime import date
from functools import cache
from pathlib import Path

import keyring
import pytest

from connectors import ChangeRequest, Filter, Query
from connectors.sample import ORGANISATION
from desktop.approvals.team import Membership
from desktop.workspace import Workspace
from tests.desktop.models.keyrings import WindowsLikeKeyring
from tests.desktop.store.team.postgres import password_of, programs, running
from tests.support import needs

TODAY = date(2026, 11, 16)
REFUND = ChangeRequest(dataset="refunds", op="create", values={"order": "A-1024", "amount": 100})
PROPOSALS = ChangeRequest(
    dataset="opportunities",
    op="update",
    filters=(Filter(field="stage", values=("Proposal",)),),
    values={"stage": "Lost"},
)
TASK = ChangeRequest(dataset="tasks", op="create", values={"subject": "Call back"})
_until_exit = ExitStack()
atexit.register(_until_exit.close)


def mail(to, body="Hello"):
    return ChangeRequest(dataset="outbox", op="create", values={"to": to, "subject": "News", "body": body})


def deal(key, **values):
    which = (Filter(field="opportunity_id", values=(key,)),)
    return ChangeRequest(dataset="opportunities", op="update", filters=which, values=values)


def drafted(workspace, request, words="As agreed"):
    return workspace.desk.propose(workspace.access["sample"].preview(request), words)


def submitted(workspace, request):
    return workspace.desk.submit(drafted(workspace, request).id)


def records(workspace, dataset, **where):
    filters = tuple(Filter(field=name, values=(value,)) for name, value in where.items())
    return workspace.sample.query(Query(dataset=dataset, filters=filters)).records


@cache
def server():
    """One for all the tests, since starting it takes longer than most of them."""
    needs(programs(), "PostgreSQL's initdb is not installed")
    return _until_exit.enter_context(running())


@cache
def _sample():
    folder = Path(tempfile.mkdtemp())
    _until_exit.callback(shutil.rmtree, folder)
    with Workspace(folder, today=TODAY) as workspace:
        workspace.sample.describe()
    return workspace.folder / "sample"


class Office(ExitStack):
    def __init__(self, folder, *, team):
        super().__init__()
        self._folder, self._open = folder, {}
        self.address = server().team(ORGANISATION) if team else None
        self.callback(keyring.set_keyring, keyring.get_keyring())
        keyring.set_keyring(WindowsLikeKeyring())

    def folder(self, person):
        folder = self._folder / (person if self.address else "shared")
        if not folder.exists():
            shutil.copytree(_sample(), folder / "sample")
        return folder

    def open(self, person):
        workspace = Workspace(self.folder(person), today=TODAY, person=None if self.address else person)
        if self.address and not workspace.team:
            workspace.join(Membership(address=self.address, login=person), password_of(person))
        return workspace

    def __getitem__(self, person):
        """Their workspace, up to date."""
        if person not in self._open:
            self._open[person] = self.enter_context(self.open(person))
        self._open[person].catch_up()
        return self._open[person]

    def finished(self, draft):
        """As it stands once the requester's app has seen it."""
        desk = self[draft.requester].desk
        desk.carry_out()
        return desk.get(draft.id)

    def set_policy(self, **changes):
        admin = self["executive"]
        admin.save_policy(admin.policy.organisation.but(**changes), admin.policy.version)

    def set_person(self, person, **changes):
        people = self["executive"].policy.organisation.people
        self.set_policy(people=tuple(each.but(**changes) if each.id == person else each for each in people))

    def sql(self, login):
        client = self.enter_context(server().client(login, self.address))
        client.execute("SET search_path = countersign")
        return client


@pytest.fixture(params=["sqlite", "postgres"])
def office(request, tmp_path):
    with Office(tmp_path, team=request.param == "postgres") as opened:
        yield opened


@pytest.fixture
def alone(tmp_path):
    with Office(tmp_path, team=False) as opened:
        yield opened


@pytest.fixture
def team(tmp_path):
    with Office(tmp_path, team=True) as opened:
        yield opened
