"""Tables as they were last described, so that a question costs no requests for metadata."""

from pathlib import Path
from urllib.parse import quote

from pydantic import ValidationError

from connectors.base.disk import write_whole
from connectors.crm.table import CrmTable

FORMAT = 1


class MetadataCache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / f"tables-{FORMAT}"
        self._known: dict[str, tuple[tuple[int, int], CrmTable]] = {}

    def get(self, name: str) -> CrmTable | None:
        """Another process may have kept a newer one."""
        path = self._path(name)
        try:
            found = path.stat()
            version = found.st_ino, found.st_mtime_ns
            if name not in self._known or self._known[name][0] != version:
                self._known[name] = version, CrmTable.model_validate_json(path.read_bytes())
        except (OSError, ValidationError):
            return None
        return self._known[name][1]

    def keep(self, table: CrmTable) -> CrmTable:
        self._folder.mkdir(parents=True, exist_ok=True)
        write_whole(self._path(table.name), table.model_dump_json().encode())
        return table

    def _path(self, name: str) -> Path:
        return self._folder / f"{quote(name, safe='')}.json"
