"""Put a request to the command line, in a workspace that no other request has touched."""

import io
import json
import os
import shutil
import subprocess
import sysconfig
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.accuracy.cases import Case
from benchmarks.accuracy.scoring import CRASHED, Reply

TIME_LIMIT = 600


@dataclass(frozen=True)
class Outcome:
    case: Case
    reply: Reply
    seconds: float


@dataclass(frozen=True)
class CommandLine:
    data: Path
    in_process: bool = False

    def prepare(self, case: Case, workspace: Path) -> None:
        """Import the case's files, or generate the sample. It stops at the form, so nothing is learnt from it."""
        without_model = {name: value for name, value in os.environ.items() if not name.startswith("COUNTERSIGN_MODEL")}
        with patch.dict(os.environ, without_model, clear=True):
            reply = self._ask(case, workspace, "How many rows are there?")
        if reply["status"] in (CRASHED, "failed"):
            raise SystemExit(f"The workspace for {', '.join(case.files) or 'the sample'} failed:\n{reply['text']}")

    def outcome(self, case: Case, prepared: Path) -> Outcome:
        """The reply to the conversation's last request, and the time that this one took."""
        with TemporaryDirectory(dir=prepared.parent, ignore_cleanup_errors=True) as folder:
            workspace = shutil.copytree(prepared, Path(folder) / "workspace")
            for turn, request in enumerate([*case.before, case.request]):
                start = time.perf_counter()
                reply = self._ask(case, workspace, request, "--accept-form", *(["--continue"] if turn else []))
                seconds = time.perf_counter() - start
                if reply["status"] == CRASHED:
                    break
        return Outcome(case, reply, seconds)

    def _ask(self, case: Case, workspace: Path, request: str, *options: str) -> Reply:
        person = ["--as", case.person] if case.person else []
        about = [part for name in case.files for part in ("--file", str(self.data / name))] or ["--source", "sample"]
        argv = ["--workspace", str(workspace), "--today", case.today, *person, "ask", request, *about, *options]
        printed, errors = (_call if self.in_process else _spawn)([*argv, "--json"])
        try:
            reply: Reply = json.loads(printed)
        except json.JSONDecodeError:
            return {"status": CRASHED, "text": errors or printed}
        return reply


def _spawn(argv: list[str]) -> tuple[str, str]:
    command = [str(Path(sysconfig.get_path("scripts")) / "countersign"), *argv]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=TIME_LIMIT
        )
    except subprocess.TimeoutExpired:
        return "", f"No reply in {TIME_LIMIT} seconds."
    return done.stdout, done.stderr


def _call(argv: list[str]) -> tuple[str, str]:
    from desktop.cli import main

    printed, errors = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8") for _ in range(2))
    with redirect_stdout(printed), redirect_stderr(errors):
        try:
            main(argv)
        except (Exception, SystemExit):
            traceback.print_exc()
    printed.seek(0)
    errors.seek(0)
    return printed.read(), errors.read()


@contextmanager
def served(model: Path, cache: Path) -> Iterator[None]:
    """Keep a model loaded, and name it in the environment, so that no request waits for it to load."""
    from connectors.stop import StopSignal
    from desktop.models.runtime import Runtime

    cache.mkdir()
    runtime = Runtime(model, cache)
    try:
        url = runtime.address(StopSignal()).removesuffix("/v1") + "/v1"
        names = {"COUNTERSIGN_MODEL_URL": url, "COUNTERSIGN_MODEL": model.stem, "COUNTERSIGN_MODEL_KEY": runtime.key}
        with patch.dict(os.environ, names):
            yield
    finally:
        runtime.close()
