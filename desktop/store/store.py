"""One SQLite file for a workspace. Callers own the meaning of the JSON bodies; the store keeps and finds them."""

import json
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from connectors.sqlite import SharedDatabase
from desktop.store.conversations import ConversationRows
from desktop.store.drafts import DraftRows
from desktop.store.log import Log
from desktop.store.migrations import migrations
from desktop.store.model_work import LessonRows, UsageRows


class Store:
    def __init__(self, folder: Path) -> None:
        self._database = SharedDatabase(folder / "workspace.sqlite", migrations)
        self.conversations = ConversationRows(self._database)
        self.drafts = DraftRows(self._database)
        self.usage = UsageRows(self._database)
        self.lessons = LessonRows(self._database)
        self.log = Log(self._database)

    def together(self) -> AbstractContextManager[object]:
        """Everything stored inside the block is kept, or none of it."""
        return self._database.writing()

    def setting(self, key: str, default: Any = None) -> Any:
        with self._database.reading() as db:
            row = db.execute("SELECT value FROM settings WHERE key = ?", [key]).fetchone()
        return json.loads(row[0]) if row else default

    def set_setting(self, key: str, value: Any) -> None:
        with self._database.writing() as db:
            db.table("settings").upsert({"key": key, "value": json.dumps(value)}, pk="key")

    def outside_changes(self) -> int:
        """A number that differs once another process has stored something."""
        with self._database.reading() as db:
            return int(db.execute("PRAGMA data_version").fetchone()[0])

    def close(self) -> None:
        self._database.close()
