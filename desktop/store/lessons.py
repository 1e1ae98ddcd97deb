"""The requests that have been learned from."""

from connectors.base.sqlite import SharedDatabase


class LessonRows:
    def __init__(self, database: SharedDatabase) -> None:
        self._database = database

    def save(self, lesson: str, person: str, body: str) -> None:
        with self._database.writing() as db:
            db.execute(
                "INSERT INTO lessons VALUES (?, ?, ?)"
                " ON CONFLICT (id) DO UPDATE SET person = excluded.person, body = excluded.body",
                [lesson, person, body],
            )

    def of(self, person: str) -> list[str]:
        with self._database.reading() as db:
            rows = db.execute("SELECT body FROM lessons WHERE person = ? ORDER BY rowid DESC", [person])
            return [body for (body,) in rows]

    def everyones(self) -> list[tuple[str, str]]:
        """Each one's person and body."""
        with self._database.reading() as db:
            return db.execute("SELECT person, body FROM lessons").fetchall()

    def delete(self, lesson: str, person: str) -> bool:
        with self._database.writing() as db:
            return bool(db.execute("DELETE FROM lessons WHERE id = ? AND person = ?", [lesson, person]).rowcount)
