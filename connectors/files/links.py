"""The relations that a person has added or removed. They win over inferred ones, and outlast a new version."""

from pathlib import Path
from typing import Literal

from connectors.base.disk import write_whole
from connectors.base.value import Value


class Links(Value):
    version: Literal[1] = 1
    # By dataset, then by target: our field and theirs, or None for no relation.
    chosen: dict[str, dict[str, tuple[str, str] | None]] = {}

    @classmethod
    def read(cls, folder: Path) -> "Links":
        file = folder / "links.json"
        return cls.model_validate_json(file.read_bytes()) if file.exists() else cls()

    def write(self, folder: Path) -> None:
        write_whole(folder / "links.json", self.model_dump_json().encode())

    def with_choice(self, dataset: str, target: str, fields: tuple[str, str] | None) -> "Links":
        return self.but(chosen=self.chosen | {dataset: self.chosen.get(dataset, {}) | {target: fields}})
