"""The drafts at this desk: its own, and copies of those in the team store, so that reading never waits for it."""

import json
from collections.abc import Collection

from connectors.base.sqlite import SharedDatabase
from desktop.store.register import DraftRow


class DraftRows:
    def __init__(self, database: SharedDatabase) -> None:
        self._database = database

    def save(self, row: DraftRow) -> bool:
        """Only over the revision that it was made from."""
        return self._put(row, "revision = ?2 - 1 AND NOT mirrored", mirrored=False)

    def mirror(self, row: DraftRow) -> bool:
        """The team store's word wins over anything that it has not seen."""
        return self._put(row, "revision < ?2 OR NOT mirrored", mirrored=True)

    def get(self, draft: str) -> str | None:
        return next(iter(self._bodies("drafts WHERE id = ?", draft)), None)

    def involving(self, person: str, limit: int, containing: str = "") -> list[str]:
        """Newest first."""
        return self._bodies(
            "draft_people JOIN drafts ON drafts.rowid = draft"
            " WHERE person = ? AND instr(lower(body), lower(?)) ORDER BY draft DESC LIMIT ?",
            person,
            json.dumps(containing, ensure_ascii=False)[1:-1],
            limit,
        )

    def of_turn(self, turn: str) -> list[str]:
        return self._bodies("drafts WHERE json_extract(body, '$.turn') = ?", turn)

    def in_state(self, state: str, people: Collection[str] | None = None) -> list[str]:
        """Newest first."""
        if people is None:
            return self._bodies("drafts WHERE state = ? ORDER BY rowid DESC", state)
        return self._bodies(
            "drafts WHERE rowid IN (SELECT draft FROM draft_people INDEXED BY draft_people_by_state"
            " WHERE person IN (SELECT value FROM json_each(?)) AND state = ?) ORDER BY rowid DESC",
            json.dumps(list(people)),
            state,
        )

    def _put(self, row: DraftRow, condition: str, *, mirrored: bool) -> bool:
        with self._database.writing() as db:
            saved = db.execute(
                "INSERT INTO drafts VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (id)"
                f" DO UPDATE SET revision = ?2, state = ?3, body = ?4, mirrored = ?5 WHERE {condition} RETURNING rowid",
                [row.id, row.revision, row.state, row.body, mirrored],
            ).fetchall()
            for (place,) in saved:
                db.executemany(
                    "INSERT OR IGNORE INTO draft_people VALUES (?, ?, '')", [(person, place) for person in row.people]
                )
                db.execute("UPDATE draft_people SET state = ? WHERE draft = ?", [row.state, place])
        return bool(saved)

    def _bodies(self, rows: str, *values: object) -> list[str]:
        with self._database.reading() as db:
            return [body for (body,) in db.execute(f"SELECT body FROM {rows}", values)]
