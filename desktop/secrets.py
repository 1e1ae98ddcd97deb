"""Keys and passwords. They go to the system's keyring or stay in memory: never to a file, never into an error."""

import base64
import uuid
from contextlib import suppress
from itertools import count

from connectors.base.errors import Unavailable
from connectors.base.i18n import tr

SERVICE = "Countersign"
# Windows holds 2,560 bytes an entry, at two bytes a character.
_PART_LENGTH = 1200

_in_memory: dict[str, str] = {}


def save_secret(name: str, secret: str) -> bool:
    """Whether the keyring took it. If not, it lasts until the program ends: show `memory_only_notice()`."""
    # Each backend raises its own system's errors, and the null backend accepts anything and keeps nothing.
    with suppress(Exception):
        _write(name, secret)
        if _read(name) == secret:
            _in_memory.pop(name, None)
            return True
    delete_secret(name)
    _in_memory[name] = secret
    return False


def load_secret(name: str) -> str | None:
    from keyring.errors import NoKeyringError

    if name in _in_memory:
        return _in_memory[name]
    try:
        return _read(name)
    except NoKeyringError:
        return None
    except Exception:
        raise Unavailable(
            tr("This computer's password store could not be opened."), tr("Unlock it and try again.")
        ) from None


def delete_secret(name: str) -> None:
    import keyring

    _in_memory.pop(name, None)
    with suppress(Exception):
        if header := keyring.get_password(SERVICE, name):
            keyring.delete_password(SERVICE, name)
            _delete_parts(name, header)


def is_memory_only(name: str) -> bool:
    return name in _in_memory


def memory_only_notice() -> str:
    return tr(
        "This computer has no password store that Countersign can use, so the key is kept only until Countersign "
        "closes. You will need to enter it again."
    )


def _write(name: str, secret: str) -> None:
    """The header, written last, names the parts: a save that is cut short leaves the earlier secret whole."""
    import keyring

    text = base64.b64encode(secret.encode()).decode()
    earlier, header = keyring.get_password(SERVICE, name), f"{uuid.uuid4().hex[:8]}:{len(text)}"
    try:
        for index, start in enumerate(range(0, len(text), _PART_LENGTH)):
            keyring.set_password(SERVICE, _part(name, header, index), text[start : start + _PART_LENGTH])
        keyring.set_password(SERVICE, name, header)
    except Exception:
        _delete_parts(name, header)
        raise
    if earlier:
        _delete_parts(name, earlier)


def _read(name: str) -> str | None:
    import keyring

    header = keyring.get_password(SERVICE, name)
    if header is None:
        return None
    parts: list[str] = []
    while part := keyring.get_password(SERVICE, _part(name, header, len(parts))):
        parts.append(part)
    text = "".join(parts)
    if header.endswith(f":{len(text)}"):
        return base64.b64decode(text).decode()
    # Another thread or process may have replaced it between the header and its parts.
    return None if keyring.get_password(SERVICE, name) == header else _read(name)


def _delete_parts(name: str, header: str) -> None:
    import keyring

    for index in count():
        if keyring.get_password(SERVICE, _part(name, header, index)) is None:
            return
        keyring.delete_password(SERVICE, _part(name, header, index))


def _part(name: str, header: str, index: int) -> str:
    return f"{name}/{header.partition(':')[0]}/{index}"
