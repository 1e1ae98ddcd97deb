import json

import pytest

from desktop.cli import main


@pytest.fixture
def countersign(tmp_path, capsys):
    """Runs a command with --json on one workspace, checks its exit status, and returns what it printed."""

    def run(*arguments, status=0, today="2026-05-09"):
        code = main(["--workspace", str(tmp_path / "workspace"), "--today", today, *map(str, arguments), "--json"])
        printed = capsys.readouterr().out
        assert code == status, printed
        return json.loads(printed) if printed else None

    return run
