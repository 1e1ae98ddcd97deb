"""The log in the workspace's own file."""

import json
import secrets
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from pydantic_core import to_json

from connectors.base.sqlite import SharedDatabase
from desktop.store.log import Kind, Log, digest_of, hash_of

_LISTED = "(SELECT value FROM json_each(?))"
_BLANK_DRAFTS = f"""
UPDATE drafts SET revision = revision + NOT mirrored, body = json_set(
    json_remove(body, '$.request', '$.reason', '$.note', '$.cautions', '$.evidence', '$.context', '$.edits',
                '$.receipt', '$.described', '$.more', '$.oddities', '$.held_back', '$.template', '$.quotes',
                '$.passed_over'),
    '$.erased', json('true'), '$.revision', revision + NOT mirrored,
    '$.change.rows', json_array(json_object('op', coalesce(json_extract(body, '$.change.rows[0].op'), 'update'))))
WHERE id IN {_LISTED}"""


class LocalLog(Log):
    def __init__(self, database: SharedDatabase) -> None:
        self._database = database

    def record(self, person: str, kind: Kind, subject: str, content: Any) -> None:
        text, salt = to_json(content).decode(), secrets.token_hex(16)
        with self._database.writing() as db:
            last, previous = db.execute("SELECT seq, hash FROM log_head").fetchone()
            link = [last + 1, datetime.now(UTC).isoformat(), person, kind, subject, digest_of(salt, text), previous]
            db.execute("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?)", [*link, hash_of(link)])
            db.execute("INSERT INTO log_content VALUES (?, ?, ?)", [last + 1, salt, text])
            db.execute("UPDATE log_head SET seq = ?, hash = ?", [last + 1, hash_of(link)])

    def erase(self, person: str, subjects: Sequence[str], before: str) -> int:
        with self._database.writing() as db:
            db.execute("PRAGMA secure_delete = ON")
            found = db.execute(
                f"SELECT seq, subject FROM log JOIN log_content USING (seq) WHERE subject IN {_LISTED} AND at < ?"
                " AND kind != 'erasure' AND subject NOT IN"
                " (SELECT id FROM drafts WHERE state IN ('draft', 'waiting', 'approved', 'running', 'unknown'))",
                [json.dumps(list(subjects)), before],
            ).fetchall()
            if not found:
                return 0
            entries, erased = [seq for seq, _ in found], json.dumps([subject for _, subject in found])
            db.execute(f"DELETE FROM log_content WHERE seq IN {_LISTED}", [json.dumps(entries)])
            db.execute(_BLANK_DRAFTS, [erased])
            talks = db.execute(f"DELETE FROM turns WHERE id IN {_LISTED} RETURNING conversation", [erased]).fetchall()
            touched = json.dumps([conversation for (conversation,) in talks])
            # A model was sent the erased turns along with each later one.
            db.execute(
                f"UPDATE turns SET body = json_remove(body, '$.sent') WHERE conversation IN {_LISTED}", [touched]
            )
            db.execute(
                f"DELETE FROM conversations WHERE id IN {_LISTED} AND id NOT IN (SELECT conversation FROM turns)",
                [touched],
            )
            self.record(person, "erasure", "log", entries)
        self._database.discard_copies()
        return len(entries)

    def _rows(self, sql: str, values: Sequence[object]) -> list[tuple[Any, ...]]:
        with self._database.reading() as db:
            return db.execute(sql, values).fetchall()
