"""What each model call has used and cost."""

from connectors.base.sqlite import SharedDatabase


class UsageRows:
    def __init__(self, database: SharedDatabase) -> None:
        self._database = database

    def add(self, month: str, turn: str, model: str, body: str) -> None:
        with self._database.writing() as db:
            db.execute("INSERT INTO usage VALUES (?, ?, ?, ?)", [month, turn, model, body])

    def months(self) -> list[str]:
        with self._database.reading() as db:
            return [month for (month,) in db.execute("SELECT DISTINCT month FROM usage ORDER BY month DESC")]

    def of_month(self, month: str) -> list[tuple[str, str]]:
        """Each model call's turn and body."""
        with self._database.reading() as db:
            return db.execute("SELECT turn, body FROM usage WHERE month = ? ORDER BY rowid", [month]).fetchall()
