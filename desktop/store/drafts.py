"""Drafts, each saved only over the revision that it was made from."""

from collections.abc import Collection

from connectors.sqlite import SharedDatabase


class DraftRows:
    def __init__(self, database: SharedDatabase) -> None:
        self._database = database

    def save(self, draft: str, revision: int, state: str, people: Collection[str], body: str) -> bool:
        """False if someone else saved this revision first: that is what stops a double click from sending twice."""
        with self._database.writing() as db:
            saved = db.execute(
                "INSERT INTO drafts VALUES (?1, ?2, ?3, ?4) ON CONFLICT (id)"
                " DO UPDATE SET revision = ?2, state = ?3, body = ?4 WHERE revision = ?2 - 1",
                [draft, revision, state, body],
            ).rowcount
            for person in people if saved else ():
                db.execute(
                    "INSERT OR IGNORE INTO draft_people SELECT ?, rowid FROM drafts WHERE id = ?", [person, draft]
                )
        return bool(saved)

    def get(self, draft: str) -> str | None:
        with self._database.reading() as db:
            row = db.execute("SELECT body FROM drafts WHERE id = ?", [draft]).fetchone()
        return row[0] if row else None

    def involving(self, person: str, limit: int) -> list[str]:
        """Newest first."""
        with self._database.reading() as db:
            rows = db.execute(
                "SELECT body FROM draft_people JOIN drafts ON drafts.rowid = draft"
                " WHERE person = ? ORDER BY draft DESC LIMIT ?",
                [person, limit],
            )
            return [body for (body,) in rows]

    def in_state(self, state: str) -> list[str]:
        """Newest first."""
        with self._database.reading() as db:
            return [
                body for (body,) in db.execute("SELECT body FROM drafts WHERE state = ? ORDER BY rowid DESC", [state])
            ]
