"""Kills the executor at a random point, and races two processes, on SQLite and on PostgreSQL.

    python -m benchmarks.at_most_once [--runs 250] [--seed 1]

Each draft has three parts: it changes six deals, and adds a task and sends a mail for each that was changed.
The system written to is a stand-in with no safeguard of its own: it writes row by row, has no precondition, and
applies a repeated request again. So whatever holds here is the executor's doing. Needs fork, so not Windows.
"""

import argparse
import json
import os
import random
import signal
import sqlite3
import subprocess
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import closing, contextmanager, suppress
from datetime import UTC, date, datetime
from pathlib import Path

from connectors import Change, Connector, CountersignError, Dataset, Evidence, Field, RowChange, RowOutcome
from connectors.contract.change import Prerequisite
from connectors.sample import ORGANISATION
from desktop.approvals.access import Access
from desktop.approvals.approvals import Approvals
from desktop.approvals.changes import part_of
from desktop.approvals.draft import Background
from desktop.approvals.executor import Executor
from desktop.approvals.repository import DraftRepository
from desktop.approvals.roster import Roster
from desktop.approvals.team import Membership
from desktop.store import Store
from tests.desktop.store.team.postgres import password_of, running

# More than the sample's policy lets a rep change alone.
ROWS = 6
FIELDS = tuple(Field(name=name, label=name, kind="text", role="text") for name in ("key", "stage"))
PARTS = ("deals", "tasks", "mails")
DATASETS = tuple(Dataset(name=name, label=name, source="CRM", key="key", fields=FIELDS) for name in PARTS)


class NaiveSystem(Connector):
    name = "sample"

    def __init__(self, folder):
        self._path = folder / "system.sqlite"
        self.sql("CREATE TABLE IF NOT EXISTS writes (token, key, stage)")

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self._path, isolation_level=None, timeout=30)) as db:
            db.execute("PRAGMA synchronous = OFF")
            return db.execute(statement, values).fetchall()

    def describe(self):
        return DATASETS

    def query(self, query, stop=None):
        stages = dict(self.sql("SELECT key, stage FROM writes"))
        records = tuple({"key": key, "stage": stages.get(key, "Open")} for key in query.filters[0].values)
        now = datetime.now(UTC)
        return Evidence(connection=self.name, source="CRM", query=query, records=records, rows=ROWS, fetched_at=now)

    def preview(self, request):
        raise NotImplementedError

    def apply(self, change, token):
        keys = [row.record or row.after["key"] for row in change.rows]
        for key, row in zip(keys, change.rows, strict=True):
            self.sql("INSERT INTO writes VALUES (?, ?, ?)", token, key, row.after["stage"])
        return tuple(
            RowOutcome(state="accepted" if change.dataset == "mails" else "written", record=key) for key in keys
        )


@contextmanager
def desk_of(person, folder, address):
    """Opened as the app opens it: catch up, then recover."""
    folder = folder / person if address else folder
    with closing(Store(folder)) as store:
        team = Membership(address=address, login=person).store(password_of(person)) if address else None
        repository, system = DraftRepository(store, ORGANISATION, team), NaiveSystem(folder)
        executor = Executor(repository, {"sample": system}, folder / "executor.lock")
        repository.refresh()
        executor.recover()
        me, access = repository.policy.person(person), {"sample": Access(system, {})}
        roster = Roster(store, repository, dict)
        yield Approvals(me, me, repository, roster, access, executor, lambda _: Background(), date.today), system, store


def waiting(folder, address, keys, stage):
    def row(dataset, key):
        if dataset == "deals":
            return RowChange(op="update", record=key, before={"stage": "Open"}, after={"stage": stage}, ref=key)
        return RowChange(op="create", after={"key": f"{dataset} {key}", "stage": stage}, needs=Prerequisite(ref=key))

    with desk_of("rep", folder, address) as (desk, system, _):
        rows = {name: tuple(row(name, key) for key in keys) for name in PARTS}
        changes = (Change(connection="sample", account="crm", dataset=name, rows=rows[name]) for name in PARTS)
        return desk.submit(desk.propose_parts([part_of(each, system) for each in changes], "Close them").id).id


def signed_elsewhere(folder, address, key):
    """Returns the act that is left, and whose it is: on one desk, approving also runs the draft."""
    if not address:
        return "manager", lambda desk: desk.approve(key)
    with desk_of("manager", folder, address) as (desk, _, _):
        desk.approve(key)
    return "rep", lambda desk: desk.run(key)


def forked(folder, address, person, act, before):
    if child := os.fork():
        return child
    try:
        with desk_of(person, folder, address) as (desk, _, _), suppress(CountersignError):
            before()
            act(desk)
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def dying_at(line, counted=None):
    """SIGKILL, once so many lines of the executor, the stores or the system's write have run."""
    watched = (
        "executor.py",
        "part_run.py",
        "repository.py",
        "sqlite.py",
        "store.py",
        "drafts.py",
        "local_log.py",
        "at_most_once.py",
    )
    lines = 0

    def trace(frame, event, _):
        nonlocal lines
        if not frame.f_code.co_filename.endswith(watched):
            return None
        lines += event == "line"
        if counted:
            os.pwrite(counted, f"{lines:9}".encode(), 0)
        if lines == line:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    return lambda: sys.settrace(trace)


def judged(folder, address, key):
    """Restart, let the app do what it does unasked, and hold the receipt against the system's own record."""
    with desk_of("rep", folder, address) as (desk, system, _):
        desk.carry_out()
        draft = desk.get(key)
        writes = Counter(record for (record,) in system.sql("SELECT key FROM writes WHERE instr(token, ?)", key))
    assert max(writes.values(), default=0) <= 1, f"doubled: {key}"
    assert not writes or not draft.awaited, f"unsigned: {key}"
    assert draft.receipt or (draft.state in ("waiting", "stale") and not writes), f"lost without a receipt: {key}"
    for row, receipt in zip(draft.rows, draft.receipt.rows, strict=True) if draft.receipt else ():
        written, claimed = (row.record or row.after["key"]) in writes, receipt.outcome in ("done", "accepted")
        assert receipt.outcome == "unknown" or claimed == written, f"false receipt: {key}"
        assert not (written and row.needs) or row.needs.ref in writes, f"written without its prerequisite: {key}"
    return draft.state, set(writes)


def _kills(folder, address, runs, rng):
    def trial(number, before):
        key = waiting(folder, address, [f"k{number}-{row}" for row in range(ROWS)], "Lost")
        _, status = os.waitpid(forked(folder, address, *signed_elsewhere(folder, address, key), before), 0)
        assert status in (0, signal.SIGKILL)
        return bool(status), judged(folder, address, key)[0]

    with tempfile.TemporaryFile() as counted:
        assert trial("whole", dying_at(-1, counted.fileno())) == (False, "accepted")
        lines = int(counted.read())
    for number in range(runs):
        killed, state = trial(number, dying_at(rng.randint(1, lines)))
        yield state if killed else f"{state}, before the kill"


def _races(folder, address, runs, rng):
    for number in range(runs):
        records = [f"r{number}-{row}" for row in range(ROWS)]
        keys = [waiting(folder, address, records, stage) for stage in ("Lost", "Won")[: rng.randint(1, 2)]]
        acts = [signed_elsewhere(folder, address, key) for key in keys]
        (ready, arrived), (gate, opened) = os.pipe(), os.pipe()

        def line_up(arrived=arrived, gate=gate):
            os.write(arrived, b".")
            os.read(gate, 1)

        children = [forked(folder, address, *act, line_up) for act in (acts[0], acts[-1])]
        os.close(arrived)
        for _ in children:
            os.read(ready, 1)
        os.write(opened, b"..")
        assert [os.waitpid(child, 0)[1] for child in children] == [0, 0]
        for end in (ready, gate, opened):
            os.close(end)
        states, writes = zip(*(judged(folder, address, key) for key in keys), strict=True)
        assert sorted(map(len, writes)) == [0, ROWS * len(PARTS)][-len(keys) :], f"not exactly one winner: {keys}"
        yield " and ".join(sorted(states))


def _in_a_fresh_process(trial, folder, address, runs, seed):
    """Forking is safe only in a process that has no threads."""
    given = json.dumps([trial, str(folder / trial), address, runs, seed])
    command = [sys.executable, "-m", "benchmarks.at_most_once", "--trial", given]
    return Counter(json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[1])))


def kills(folder, address, *, runs, seed):
    return _in_a_fresh_process("kills", folder, address, runs, seed)


def races(folder, address, *, runs, seed):
    return _in_a_fresh_process("races", folder, address, runs, seed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=250)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--trial", type=json.loads, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.trial:
        name, folder, address, runs, seed = args.trial
        states = list({"kills": _kills, "races": _races}[name](Path(folder), address, runs, random.Random(seed)))
        with desk_of("manager", Path(folder), address) as (_, _, store):
            team = address and Membership(address=address, login="manager").store(password_of("manager"))
            assert (team or store).log.verify().fault is None
        print(json.dumps(states))
        return
    with running() as server:
        for trial in (kills, races):
            for store, address in (("SQLite", None), ("PostgreSQL", server.team(ORGANISATION))):
                with tempfile.TemporaryDirectory() as folder:
                    states = trial(Path(folder), address, runs=args.runs, seed=args.seed)
                print(f"{args.runs} {trial.__name__} on {store}, no fault. Ended as: {dict(states)}", flush=True)


if __name__ == "__main__":
    main()
