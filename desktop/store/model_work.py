"""What models have cost, and what has been learned from use."""

from connectors.sqlite import SharedDatabase


class UsageRows:
    def __init__(self, database: SharedDatabase) -> None:
        self._database = database

    def add(self, month: str, turn: str, model: str, body: str) -> None:
        with self._database.writing() as db:
            db.table("usage").insert({"month": month, "turn": turn, "model": model, "body": body})

    def months(self) -> list[str]:
        with self._database.reading() as db:
            return [month for (month,) in db.execute("SELECT DISTINCT month FROM usage ORDER BY month DESC")]

    def of_month(self, month: str) -> list[tuple[str, str]]:
        """Each model call's turn and body."""
        with self._database.reading() as db:
            return db.execute("SELECT turn, body FROM usage WHERE month = ? ORDER BY rowid", [month]).fetchall()


class LessonRows:
    def __init__(self, database: SharedDatabase) -> None:
        self._database = database

    def save(self, lesson: str, person: str, body: str) -> None:
        with self._database.writing() as db:
            db.table("lessons").upsert({"id": lesson, "person": person, "body": body}, pk="id")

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
