"""What the window shows while its workspace loads, read with the standard library alone."""

import json
import os
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from connectors.base.sqlite_files import read_only
from connectors.central_policy import managed
from desktop.store.conversations import ListedConversation, listed
from desktop.store.formats import DATABASES, WORKSPACE, formats_in

FORMAT = DATABASES[WORKSPACE]
_PATIENCE_SECONDS = 0.25
GEOMETRY, STARTS_AS = "window/geometry", "window/starts_as"


class StartupCache(NamedTuple):
    # False for a workspace that is new, of another version or damaged. Only opening it tells which.
    sound: bool = False
    geometry: str = ""
    person: str = ""
    # The words that stood in the sidebar and under the request box.
    captions: dict[str, Any] = {}
    typed: str = ""
    conversations: tuple[ListedConversation, ...] = ()


def read_startup_cache(folder: Path, person: str | None = None) -> StartupCache:
    """It writes nothing."""
    with suppress(sqlite3.Error, OSError, ValueError), read_only(folder / WORKSPACE, _PATIENCE_SECONDS) as db:

        def setting(key: str, default: Any) -> Any:
            row = db.execute("SELECT value FROM settings WHERE key = ?", [key]).fetchone()
            return json.loads(row[0]) if row else default

        geometry = setting(GEOMETRY, "")
        if db.execute("PRAGMA user_version").fetchone()[0] != FORMAT:
            return StartupCache(geometry=geometry)
        for other in folder.glob("*/*.sqlite"):
            with read_only(other, _PATIENCE_SECONDS) as its:
                its.execute("SELECT count(*) FROM sqlite_schema")
        if any(each.found > each.known for each in formats_in(folder, _PATIENCE_SECONDS)):
            return StartupCache(geometry=geometry)
        who = person or setting(STARTS_AS, "")
        captions = setting(f"window/{who}/captions", {})
        if (managed().hide_sample or managed().team_store) and not captions.get("signed_in"):
            return StartupCache(geometry=geometry)  # It was last used as one of the sample's people.
        # Somebody whom the window has never shown may not exist.
        sound = os.access(folder, os.W_OK) and bool(captions or not person)
        return StartupCache(sound, geometry, who, captions, setting(f"window/{who}/typed", ""), tuple(listed(db, who)))
    return StartupCache()
