"""How the inbox, signing and verifying the log fare from 10,000 to 100,000 stored drafts.

    python -m benchmarks.inbox

Every stored draft is one that the manager has signed, so their own history grows tenfold. Fails if opening the inbox or
signing takes more than twice as long, or if verifying grows a quarter faster than the log.
"""

import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from desktop.store.register import DraftRow
from tests.desktop.approvals.office import REFUND, Office, mail, submitted

SIZES = (10_000, 100_000)
REPEATS = 15
# In one statement, since the team store takes each step through its checks.
_ON_THE_SERVER = """
WITH made AS (
    INSERT INTO drafts SELECT 'old' || n, revision, state, replace(body, id, 'old' || n)
    FROM drafts, generate_series(%s::int, %s::int) AS n WHERE id = %s RETURNING id
)
INSERT INTO draft_people SELECT id, person, person = 'manager', 0 FROM made, unnest('{rep,manager}'::text[]) AS person
"""


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def fill(office, model, first, last):
    store, body = office["manager"].store, model.model_dump_json()
    with store.together():
        for number in range(first, last):
            key = f"old{number}"
            row = DraftRow(key, model.revision, model.state, frozenset({"rep", "manager"}), body.replace(model.id, key))
            store.save_draft("rep", row, "receipt", {"state": model.state})
    if office.address:
        db = office.sql("owner")
        db.execute(_ON_THE_SERVER, [first, last - 1, model.id])
        for start in range(first, last, 500):
            db.execute(
                "SELECT record('receipt', 'old' || n, '{}') FROM generate_series(%s::int, %s::int) n",
                [start, start + 499],
            )
        db.execute("ANALYZE drafts, draft_people, log, log_content")


def works_at(office, size):
    """Each thing to time, as the calls to make."""
    model = submitted(office["rep"], REFUND)
    office["manager"].desk.approve(model.id)
    fill(office, office.finished(model), 0, size)
    waiting = [submitted(office["rep"], mail("orders@distributor.example")) for _ in range(REPEATS)]
    manager = office["manager"]

    def open_inbox():
        manager.catch_up()
        assert (len(manager.desk.waiting_for_me()), len(manager.desk.drafts())) == (REPEATS, 200)

    def verify():
        assert manager.activity.verify(team=bool(office.address)).fault is None

    signing = [partial(manager.desk.approve, draft.id) for draft in waiting]
    return {"inbox": [open_inbox] * REPEATS, "signing": signing, "verifying": [verify] * 3}


def main():
    bounds, failed = {"inbox": 2, "signing": 2, "verifying": 1.25 * SIZES[1] / SIZES[0]}, False
    for name in ("SQLite", "PostgreSQL"):
        with tempfile.TemporaryDirectory() as folder, ExitStack() as opened:
            offices = [opened.enter_context(Office(Path(folder, str(n)), team=name == "PostgreSQL")) for n in SIZES]
            sizes = list(map(works_at, offices, SIZES))
            for what, bound in bounds.items():
                # By turns, so that whatever else the machine does weighs on both sizes alike.
                turns = [list(map(seconds, pair)) for pair in zip(*(works[what] for works in sizes), strict=True)]
                small, large = map(statistics.median, zip(*turns, strict=True))
                failed |= large / small > bound
                print(
                    f"{name:11}{what:10}{small * 1000:8.0f} ms{large * 1000:8.0f} ms  ×{large / small:.2f}", flush=True
                )
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
