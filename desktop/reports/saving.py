"""Writes a report's files into a folder, without ever overwriting one unasked."""

import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from os.path import lexists
from pathlib import Path

from connectors import InvalidInput, tr
from role_templates.wording import shortened


def file_name(*parts: str) -> str:
    """One that every system allows, without its extension."""
    cleaned = (" ".join(re.sub(r"[^\w()&–-]", " ", part).split()) for part in parts)
    return " - ".join(shortened(part, 60).rstrip("…") for part in cleaned if part).lstrip("- ")


def write(files: Mapping[str, bytes], folder: Path, *, replace: bool = False) -> list[Path]:
    """Where a name is taken, all the files get the next free number, unless they are to `replace` it."""
    paths, made = [folder / name for name in files], list[Path]()
    for number in count(2):
        if replace or not any(map(lexists, paths)):
            break
        paths = [(folder / name).with_stem(f"{Path(name).stem} ({number})") for name in files]
    path = folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, content in zip(paths, files.values(), strict=True):
            draft = path.with_name(f".{secrets.token_hex(6)}.part") if replace else path
            with draft.open("xb") as file:
                made.append(draft)
                file.write(content)
            if replace:
                draft.replace(path)
    except OSError as error:
        for each in made:
            with suppress(OSError):
                each.unlink()
        raise InvalidInput(
            tr("“{file}” could not be written: {reason}.").format(file=path, reason=error.strerror or error),
            tr("Close it if it is open, or choose another folder."),
        ) from error
    return paths
