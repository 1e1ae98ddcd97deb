"""One connection as it is stored, and its secrets, which are stored apart."""

import os
from collections.abc import Iterator, MutableMapping

from connectors import Term, Value
from connectors.kinds import Category
from connectors.secrets import delete_secret, is_memory_only, load_secret, save_secret


class Connection(Value):
    # Names its folder and its secrets, so that a later connection of the same name inherits neither.
    id: str
    name: str
    kind: str
    category: Category
    settings: dict[str, str] = {}
    # With none, those that the connector suggests.
    datasets: tuple[str, ...] = ()
    writing: bool = False
    # What the business calls each dataset, and each field by dataset.
    dataset_words: dict[str, Term] = {}
    field_words: dict[str, dict[str, Term]] = {}
    # For a script on a computer with no keyring: the environment variable that holds each secret.
    secrets_from_environment: dict[str, str] = {}


class Secrets(MutableMapping[str, str]):
    """Read from the keyring each time, since another process may have renewed one."""

    def __init__(self, connection: Connection, keys: tuple[str, ...]) -> None:
        self._connection, self._keys = connection, keys

    @property
    def in_memory_only(self) -> bool:
        """The keyring has not taken one, which lasts only until the program ends."""
        return any(is_memory_only(self._name(key)) for key in self._keys)

    def __getitem__(self, key: str) -> str:
        variable = self._connection.secrets_from_environment.get(key)
        if not (secret := os.environ.get(variable) if variable else load_secret(self._name(key))):
            raise KeyError(key)
        return secret

    def __setitem__(self, key: str, secret: str) -> None:
        save_secret(self._name(key), secret)

    def __delitem__(self, key: str) -> None:
        delete_secret(self._name(key))

    def __iter__(self) -> Iterator[str]:
        return (key for key in self._keys if key in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def clear(self) -> None:
        for key in self._keys:
            del self[key]

    def _name(self, key: str) -> str:
        return f"connection/{self._connection.id}/{key}"
