import ast
import logging
import subprocess
import sys
from pathlib import Path

from desktop import logs
from tests.support import ROOT

WRITER = """
import sys
from desktop import logs
logs.MOST_BYTES = 4000
for number in range(100):
    logs.note(f"{sys.argv[1]}-{number}")
"""


def test_starting_makes_no_file_and_loads_nothing():
    code = "import sys; from desktop import logs; logs.start(); sys.exit('filelock' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
    assert not logs.folder().exists()


def test_several_processes_lose_no_line_while_it_rotates():
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, name], cwd=ROOT) for name in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    texts = logs.texts()
    assert len(texts) > 2
    written = sorted(line.split()[-1] for text in texts.values() for line in text.splitlines())
    assert written == sorted(f"{name}-{number}" for name in "abc" for number in range(100))


def test_the_oldest_goes_and_a_file_that_is_held_open_costs_no_older_one(monkeypatch):
    monkeypatch.setattr(logs, "MOST_BYTES", 30)
    for number in range(8):
        logs.note(str(number))
    assert [text.split()[-1] for text in logs.texts().values()] == list("76543")

    def as_on_windows(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "replace", as_on_windows)
    for _ in range(8):
        logs.note("later")
    newest, *older = logs.texts().values()
    assert (newest.count("later"), [text.split()[-1] for text in older]) == (1, list("6543"))


def test_a_log_that_cannot_be_written_fails_nothing():
    logs.folder().parent.mkdir()
    logs.folder().write_text("in the way")
    logs.note("lost")
    assert logs.texts() == {}


def test_our_own_words_are_kept_without_their_arguments():
    logs.start()
    logger = logging.getLogger("connectors.kinds")
    place = str(ROOT / "connectors" / "kinds.py")
    logger.handle(logger.makeRecord(logger.name, logging.ERROR, place, 1, "No %s", ("Alder",), None))
    assert logs.texts()["countersign.log"].endswith("ERROR No %s\n")


def test_all_that_the_source_logs_is_a_literal():
    levels = {"debug", "info", "warning", "error", "exception", "critical", "note"}
    said = [
        (path.name, node.args[0])
        for package in ("desktop", "connectors", "role_templates")
        for path in (ROOT / package).rglob("*.py")
        if "log" in (source := path.read_text("utf-8")) and ("import logging" in source or "logs.note" in source)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in levels
        if "log" in ast.unparse(node.func).lower()
    ]
    assert len(said) > 8
    assert [name for name, words in said if not isinstance(words, ast.Constant)] == []
