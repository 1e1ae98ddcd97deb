"""Finds and starts the real systems that `.ci/servers` installs."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support import needs

INSTALLED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "countersign-ci" / "servers"


def installed(name):
    needs((INSTALLED / name / "installed").exists(), f"{name} is not installed: run .ci/servers {name}")
    return INSTALLED / name


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def listening(command, port, log, **environment):
    """Runs a server until the block ends, which begins once its port on loopback is open."""
    with (
        log.open("ab") as output,
        subprocess.Popen(command, stdout=output, stderr=output, env=os.environ | environment) as server,
    ):
        try:
            deadline = time.monotonic() + 180
            while not _is_open(port):
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()[-2000:]
                time.sleep(0.05)
            yield server
        finally:
            server.kill()


def _is_open(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
        return True
    return False
