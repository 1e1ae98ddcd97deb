"""The file that a command writes."""

import argparse
from os.path import lexists
from pathlib import Path

from connectors import InvalidInput, tr


def add_replace(command: argparse.ArgumentParser) -> None:
    command.add_argument("--replace", action="store_true", help=tr("overwrite files of the same name"))


def check_free(path: Path, *, replace: bool) -> None:
    if lexists(path) and not replace:
        raise InvalidInput(
            tr("{path} exists, and has not been touched.").format(path=path),
            tr("Choose another name, or add --replace."),
        )
