"""A server's tools as last listed, and what was decided about each. Reading it starts no server."""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from connectors.base.sqlite import Migrations, SharedDatabase
from connectors.base.value import Value
from connectors.systems.mcp.tool import ListedTool, ServerTool, State, Use

migrations = Migrations("tools")


@migrations.step
def m001_tools(db: sqlite3.Connection) -> None:
    db.execute("CREATE TABLE catalogue (revision INTEGER PRIMARY KEY AUTOINCREMENT, body TEXT)")


class _Decision(Value):
    tool: ServerTool
    place: str
    use: Use


class _Kept(Value):
    # Where the tools were listed. None until they first are.
    place: str | None = None
    tools: tuple[ServerTool, ...] = ()
    decisions: dict[str, _Decision] = {}
    # In a team: what its policy says of each version.
    team: dict[str, Use] | None = None


class ToolCatalogue:
    """`place` stands for the command or the address. What was approved for one is not approved for another."""

    def __init__(self, folder: Path, place: str) -> None:
        self._database, self._place = SharedDatabase(folder / "tools.sqlite", migrations), place
        self._known: tuple[int, tuple[ListedTool, ...]] = (0, ())

    def listed(self) -> tuple[ListedTool, ...]:
        """The same tuple, until any process changes something."""
        with self._database.reading() as db:
            revision = db.execute("SELECT coalesce(max(revision), 0) FROM catalogue").fetchone()[0]
            if revision != self._known[0]:
                kept = _read(db)
                tools = kept.tools if kept.place == self._place else ()
                self._known = revision, tuple(self._listed(tool, kept) for tool in tools)
            return self._known[1]

    def keep(self, tools: Sequence[ServerTool]) -> None:
        """Connecting a server approves, as writes, the tools that it has then."""

        def listed_now(kept: _Kept) -> _Kept:
            first = {tool.name: _Decision(tool=tool, place=self._place, use="write") for tool in tools}
            return kept.but(place=self._place, tools=tuple(tools), decisions=kept.decisions or first)

        self._change(listed_now)

    def decide(self, tool: ServerTool, use: Use) -> None:
        decision = _Decision(tool=tool, place=self._place, use=use)
        self._change(lambda kept: kept.but(decisions=kept.decisions | {tool.name: decision}))

    def follow(self, team: Mapping[str, Use] | None) -> None:
        self._change(lambda kept: kept.but(team=None if team is None else dict(team)))

    def close(self) -> None:
        self._database.close()

    def _listed(self, tool: ServerTool, kept: _Kept) -> ListedTool:
        decision = kept.decisions.get(tool.name)
        ruled = [use for version, use in (kept.team or {}).items() if version.rpartition("@")[0] == tool.name]
        state: State
        if tool.flaw:
            state = "unsupported"
        elif kept.team and ruled:
            state = kept.team.get(tool.version, "off" if "off" in ruled else "changed")
        elif decision is None:
            state = "new"
        elif decision.use != "off" and (decision.tool.version, decision.place) != (tool.version, self._place):
            state = "changed"
        else:
            # In a team, what someone marked while working alone waives no signature.
            state = "write" if decision.use == "read" and kept.team is not None else decision.use
        return ListedTool(tool=tool, state=state, approved=decision.tool if decision and state == "changed" else None)

    def _change(self, change: Callable[[_Kept], _Kept]) -> None:
        with self._database.writing() as db:
            kept = _read(db)
            if (body := change(kept).model_dump_json()) != kept.model_dump_json():
                db.execute("DELETE FROM catalogue")
                db.execute("INSERT INTO catalogue (body) VALUES (?)", [body])


def _read(db: sqlite3.Connection) -> _Kept:
    row = db.execute("SELECT body FROM catalogue").fetchone()
    return _Kept.model_validate_json(row[0]) if row else _Kept()
