"""Writes each row of a change at most once, to a system that could not tell a repeat from a new write."""

import logging
import sqlite3
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from connectors.base.errors import CountersignError, OutcomeUnknown, Stale, Unavailable
from connectors.base.i18n import tr
from connectors.base.sqlite import Migrations, SharedDatabase
from connectors.contract.change import Change, RowChange, RowOutcome
from connectors.remote.http import unconfirmed

migrations = Migrations("writes")

# Each is given the dataset's name, the row, and a UUID that stands for this one write.
Write = Callable[[str, RowChange, str], RowOutcome]
LookUp = Callable[[str, RowChange, str], RowOutcome | None]


@migrations.step
def m001_writes(db: sqlite3.Connection) -> None:
    # `doubtful` holds the row from just before it is sent until its outcome is known.
    db.execute(
        "CREATE TABLE writes (token TEXT, place INTEGER, dataset TEXT, outcome TEXT, doubtful TEXT,"
        " PRIMARY KEY (token, place))"
    )


class WriteJournal:
    """Gives a connector its `apply` and `outcome_of`.

    `write` sends one row, and raises `OutcomeUnknown` if in doubt, `Stale`, or another error if nothing was written.
    `look_up` finds out what became of a doubtful one, or gives None. It is not given the row's attachments."""

    def __init__(self, connection: str, folder: Path, write: Write, look_up: LookUp = lambda *_: None) -> None:
        self._connection, self._write, self._look_up = connection, write, look_up
        self._database, self._lock = SharedDatabase(folder / "writes.sqlite", migrations), folder / "writes.lock"

    def apply(self, change: Change, token: str, account: str) -> tuple[RowOutcome, ...]:
        """`account` is the one that the connection leads to now."""
        with FileLock(self._lock):
            if known := self._outcomes(token):
                return known
            rest = RowOutcome(state="refused", reason=tr("It was interrupted before anything was written."))
            if change.account != account:
                moved = tr("The connection leads to another account than when this draft was made.")
                rest = RowOutcome(state="stale", reason=moved)
            with self._database.writing():
                for place, row in enumerate(change.rows):
                    self._note(token, place, change.dataset, rest.but(record=row.record))
            try:
                for place, row in enumerate(change.rows if change.account == account else ()):
                    if not self._send(token, place, change.dataset, row):
                        break
                return self._outcomes(token)
            except CountersignError as error:  # The journal itself has failed, perhaps after a write.
                raise unconfirmed(self._connection) from error

    def outcome_of(self, token: str) -> tuple[RowOutcome, ...]:
        with FileLock(self._lock):  # Waits for a write that is still under way.
            return self._outcomes(token)

    def close(self) -> None:
        self._database.close()

    def _send(self, token: str, place: int, dataset: str, row: RowChange) -> bool:
        """False if the system is out of reach, so that the other rows need not wait for it in turn."""
        doubt = RowOutcome(state="unknown", record=row.record, reason=str(unconfirmed(self._connection)))
        self._note(token, place, dataset, doubt, row)
        try:
            outcome = self._write(dataset, row, _marker(token, place))
        except OutcomeUnknown as error:
            self._note(token, place, dataset, doubt.but(reason=str(error)), row)
        except CountersignError as error:
            state = "stale" if isinstance(error, Stale) else "refused"
            self._note(token, place, dataset, doubt.but(state=state, reason=str(error)))
            return not isinstance(error, Unavailable)
        except Exception:
            logging.getLogger(__name__).exception("Unexpected error while writing")
        else:
            self._note(token, place, dataset, outcome)
        return True

    def _outcomes(self, token: str) -> tuple[RowOutcome, ...]:
        with self._database.reading() as db:
            rows = db.execute("SELECT dataset, outcome, doubtful FROM writes WHERE token = ? ORDER BY place", [token])
            noted = rows.fetchall()
        outcomes = [RowOutcome.model_validate_json(outcome) for _, outcome, _ in noted]
        for place, (dataset, _, doubtful) in enumerate(noted):
            with suppress(CountersignError):
                row = RowChange.model_validate_json(doubtful) if doubtful else None
                if row and (found := self._look_up(dataset, row, _marker(token, place))):
                    outcomes[place] = found
                    self._note(token, place, dataset, found)
        return tuple(outcomes)

    def _note(
        self, token: str, place: int, dataset: str, outcome: RowOutcome, doubtful: RowChange | None = None
    ) -> None:
        row = doubtful.but(attachments=()).model_dump_json() if doubtful else None
        with self._database.writing() as db:
            db.execute(
                "REPLACE INTO writes VALUES (?, ?, ?, ?, ?)", [token, place, dataset, outcome.model_dump_json(), row]
            )


def _marker(token: str, place: int) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_URL, f"countersign:{token}/{place}"))
