"""The skills that there are: those that ship, and those that an admin drops into the workspace's folder."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from importlib.resources import files
from pathlib import Path

from connectors import InvalidInput
from desktop.assistant.skills.skill import Skill, parse


class SkillShelf:
    def __init__(self, folder: Path, more: Callable[[], Iterable[tuple[str, str]]]) -> None:
        """`more` gives a connection's own skills, as file names and texts."""
        self.folder, self._more = folder, more
        self._shipped: list[tuple[str, str]] = []

    def skills(self) -> dict[str, Skill]:
        """An admin's file replaces a shipped one of the same name."""
        return {each.name: each for each in self._read() if isinstance(each, Skill)}

    def faults(self) -> list[str]:
        return [each for each in self._read() if isinstance(each, str)]

    def _read(self) -> list[Skill | str]:
        if not self._shipped:
            own = (file for file in files(__package__).iterdir() if file.name.endswith(".md"))
            self._shipped = [*self._more(), *((file.name, file.read_text("utf-8")) for file in own)]
        added = [
            (path.name, path.read_text("utf-8-sig", "replace"))
            for path in sorted(self.folder.glob("*.md"))
            if path.is_file()
        ]
        return [_parsed(name, text) for name, text in (*self._shipped, *added)]


@lru_cache(maxsize=256)
def _parsed(name: str, text: str) -> Skill | str:
    try:
        return parse(name, text)
    except InvalidInput as fault:
        return str(fault)
