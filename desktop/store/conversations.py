"""Conversations and their turns."""

from connectors.sqlite import SharedDatabase


class ConversationRows:
    def __init__(self, database: SharedDatabase) -> None:
        self._database = database

    def save(self, conversation: str, person: str, body: str) -> None:
        """Saving makes it the person's most recent."""
        with self._database.writing() as db:
            db.execute(
                "INSERT OR REPLACE INTO conversations"
                " VALUES (?, ?, (SELECT coalesce(max(touched), 0) + 1 FROM conversations WHERE person = ?), ?)",
                [conversation, person, person, body],
            )

    def get(self, conversation: str, person: str) -> str | None:
        return next(iter(self._bodies("conversations WHERE id = ? AND person = ?", conversation, person)), None)

    def recent(self, person: str, limit: int) -> list[str]:
        return self._bodies("conversations WHERE person = ? ORDER BY touched DESC LIMIT ?", person, limit)

    def save_turn(self, turn: str, conversation: str, status: str, body: str) -> None:
        with self._database.writing() as db:
            db.execute(
                "INSERT INTO turns VALUES (?1, ?2, ?3, ?4) ON CONFLICT (id) DO UPDATE SET status = ?3, body = ?4",
                [turn, conversation, status, body],
            )

    def turn(self, turn: str) -> str | None:
        return next(iter(self._bodies("turns WHERE id = ?", turn)), None)

    def turns(self, conversation: str, last: int = -1) -> list[str]:
        """Oldest first."""
        return self._bodies("turns WHERE conversation = ? ORDER BY rowid DESC LIMIT ?", conversation, last)[::-1]

    def _bodies(self, rows: str, *values: object) -> list[str]:
        with self._database.reading() as db:
            return [body for (body,) in db.execute(f"SELECT body FROM {rows}", values)]
