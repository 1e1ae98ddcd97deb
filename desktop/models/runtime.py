"""Starts and stops llama.cpp in a child process, so that its crash cannot take the window along."""

import json
import os
import secrets
import subprocess
import sys
import threading
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from connectors import StopSignal, Unavailable, UnreadableFile, tr

# llama.cpp lowers this to the model's own window where that is smaller.
WINDOW = 8192


def require_extra(*modules: str) -> None:
    if not all(find_spec(module) for module in modules):
        raise Unavailable(
            tr("The part of Countersign that runs a model on this computer is not installed."),
            tr('Install it from the Countersign folder with: pip install ".[local]"'),
        )


def check_model_file(path: Path) -> None:
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError as error:
        raise UnreadableFile(
            tr("The model file {path} could not be opened.").format(path=path),
            tr("Check that it is still there, or add the model again."),
        ) from error
    if magic != b"GGUF":
        raise UnreadableFile(
            tr("{file} is not a model file.").format(file=path.name), tr("Choose a model in the GGUF format.")
        )


class Runtime:
    def __init__(self, path: Path, cache: Path) -> None:
        require_extra("xllamacpp")
        check_model_file(path)
        self.key = secrets.token_urlsafe()
        self._path = path
        self._address: str | None = None
        self._process = subprocess.Popen(
            _runtime_command(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        # Through the pipe, since other people on this computer can read a command line.
        settings = {"path": str(path), "cache": str(cache), "window": WINDOW, "threads": threads(), "key": self.key}
        assert self._process.stdin
        with suppress(OSError):  # If it has died already, address() says so.
            self._process.stdin.write(json.dumps(settings).encode() + b"\n")
            self._process.stdin.flush()
        self._settled = threading.Event()
        self._listener = threading.Thread(target=self._listen, name="model runtime", daemon=True)
        self._listener.start()

    @property
    def pid(self) -> int:
        return self._process.pid

    def has_ended(self, within: float = 0) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(within)
        return self._process.returncode is not None

    def address(self, stop: StopSignal) -> str:
        """Wait until the model has loaded. After Stop it goes on loading, for the next request."""
        while not self._settled.wait(0.05):
            stop.check()
        if self._address is None:
            self.close()
            raise Unavailable(
                tr("The model in {file} could not be started.").format(file=self._path.name),
                tr("The file may be damaged, or too large for this computer. Get it again, or choose a smaller model."),
            )
        return self._address

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        self._listener.join()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                if line.startswith(b"ready "):
                    self._address = line.split()[1].decode()
                    self._settled.set()
        self._settled.set()


def threads() -> int:
    """More threads than real cores slow llama.cpp down, and larger processors count each core twice."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return usable if usable <= 4 else max(4, usable // 2)


def _runtime_command() -> list[str]:
    """An installed copy has no Python to run a script with, so its launcher takes a flag."""
    if getattr(sys, "frozen", False):
        return [sys.executable, "--model-runtime"]
    return [sys.executable, "-P", str(Path(__file__).with_name("runtime_process.py"))]
