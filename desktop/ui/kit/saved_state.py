"""What the window remembers for one person between starts."""

from typing import Any

from desktop.store import Store


class SavedState:
    def __init__(self, store: Store, person: str) -> None:
        self._store, self._person = store, person

    def recall(self, name: str, default: Any = None) -> Any:
        return self._store.setting(f"window/{self._person}/{name}", default)

    def keep(self, name: str, value: object) -> None:
        if self.recall(name) != value:
            self._store.set_setting(f"window/{self._person}/{name}", value)
