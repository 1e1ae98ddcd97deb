"""What the window shows while its workspace loads, read with the standard library alone."""

import json
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from desktop.store.conversations import Listed, listed

# The number of migrations, which cannot be imported quickly. A test holds the two together.
FORMAT = 2
GEOMETRY, STARTS_AS = "window/geometry", "window/starts_as"


class Glance(NamedTuple):
    # False for a workspace that is new, of another version or damaged. Only opening it tells which.
    sound: bool = False
    geometry: str = ""
    person: str = ""
    # The words that stood in the sidebar and under the request box.
    captions: dict[str, Any] = {}
    typed: str = ""
    conversations: tuple[Listed, ...] = ()


def glance_at(folder: Path, person: str | None = None) -> Glance:
    """It writes nothing."""
    with suppress(sqlite3.Error, OSError, ValueError), closing(_opened(folder / "workspace.sqlite")) as db:

        def setting(key: str, default: Any) -> Any:
            row = db.execute("SELECT value FROM settings WHERE key = ?", [key]).fetchone()
            return json.loads(row[0]) if row else default

        geometry = setting(GEOMETRY, "")
        if db.execute("PRAGMA user_version").fetchone()[0] != FORMAT:
            return Glance(geometry=geometry)
        for other in folder.glob("*/*.sqlite"):
            _opened(other).close()
        who = person or setting(STARTS_AS, "")
        captions = setting(f"window/{who}/captions", {})
        # Somebody whom the window has never shown may not exist.
        sound = os.access(folder, os.W_OK) and bool(captions or not person)
        return Glance(sound, geometry, who, captions, setting(f"window/{who}/typed", ""), tuple(listed(db, who)))
    return Glance()


def _opened(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, timeout=0.25)
    try:
        connection.execute("SELECT count(*) FROM sqlite_schema")
    except sqlite3.Error:
        connection.close()
        raise
    return connection
