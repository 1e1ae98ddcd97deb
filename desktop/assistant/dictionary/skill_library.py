"""The skills that there are: those that ship, and those that an admin drops into the workspace's folder."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from importlib.resources import files
from pathlib import Path

from connectors import InvalidInput
from desktop.assistant.dictionary.skill import Skill, parse


class SkillLibrary:
    def __init__(self, folder: Path, more: Callable[[], Iterable[tuple[str, str]]], shared: Path | None = None) -> None:
        """`more` gives a connection's own skills, as file names and texts. `shared` holds the company's."""
        self.folder, self._more, self._shared = folder, more, shared
        self._shipped: list[tuple[str, str]] = []

    def skills(self) -> dict[str, Skill]:
        """An admin's file replaces a shipped one of the same name, and a shared one replaces either."""
        return {each.name: each for each in self._read() if isinstance(each, Skill)}

    def faults(self) -> list[str]:
        return [each for each in self._read() if isinstance(each, str)]

    def shared_faults(self) -> list[str]:
        return [fault for each in _files_in(self._shared) if isinstance(fault := _parsed(*each), str)]

    def _read(self) -> list[Skill | str]:
        if not self._shipped:
            own = (file for file in (files(__package__) / "skills").iterdir())
            self._shipped = [*self._more(), *((file.name, file.read_text("utf-8")) for file in own)]
        return [_parsed(*each) for each in (*self._shipped, *_files_in(self.folder), *_files_in(self._shared))]


def _files_in(folder: Path | None) -> list[tuple[str, str]]:
    paths = sorted(folder.glob("*.md")) if folder else []
    return [(path.name, path.read_text("utf-8-sig", "replace")) for path in paths if path.is_file()]


@lru_cache(maxsize=256)
def _parsed(name: str, text: str) -> Skill | str:
    try:
        return parse(name, text)
    except InvalidInput as fault:
        return str(fault)
