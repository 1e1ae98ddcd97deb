"""What the `connections` commands take from a person or a script: pairs, secrets, and a sign-in in the browser."""

import argparse
import getpass
import re
import select
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, suppress

from connectors import tr
from connectors.base.progress import hearing_progress
from connectors.kinds import Setting
from desktop.cli.output import printable

# How long to wait for an input that is open and silent, as a scheduler may leave it.
_REQUIRED_SECONDS, _OPTIONAL_SECONDS = 60, 3


def pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not key or not equals:
        # Without the text, which may be a secret.
        raise argparse.ArgumentTypeError(tr("write it as KEY=VALUE"))
    return key.strip(), value


def variable(text: str) -> tuple[str, str]:
    key, name = pair(text)
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):
        raise argparse.ArgumentTypeError(tr("give the variable's name in capitals, and not its value"))
    return key, name


def read_secrets(settings: Sequence[Setting]) -> dict[str, str]:
    """Asked for on a terminal, and otherwise read from the input, one a line."""
    answers = _prompted(settings) if sys.stdin and sys.stdin.isatty() else _piped(settings)
    return {setting.key: secret for setting, secret in zip(settings, answers, strict=False) if secret}


def show_address(address: str, *, opening: bool) -> None:
    import webbrowser

    print(tr("Sign in at this address, in a browser on this computer:"), address, sep="\n", file=sys.stderr, flush=True)
    if opening:
        webbrowser.open(address)


def showing_progress() -> AbstractContextManager[None]:
    """On a terminal only, and never where the result is printed."""

    def show(text: str) -> None:
        if sys.stderr.isatty():
            print(printable(text), file=sys.stderr)

    return hearing_progress(show)


def _prompted(settings: Sequence[Setting]) -> Iterator[str]:
    with suppress(EOFError):
        for setting in settings:
            prompt = tr("{field}: ") if setting.required else tr("{field} (Enter for none): ")
            yield getpass.getpass(prompt.format(field=setting.label))


def _piped(settings: Sequence[Setting]) -> Iterator[str]:
    if not settings or not sys.stdin:
        return
    seconds = _REQUIRED_SECONDS if any(setting.required for setting in settings) else _OPTIONAL_SECONDS
    with suppress(OSError, ValueError):  # Windows cannot wait on a pipe.
        if not select.select([sys.stdin], [], [], seconds)[0]:
            return
    with suppress(OSError):
        for _ in settings:
            yield sys.stdin.readline().rstrip("\r\n")
