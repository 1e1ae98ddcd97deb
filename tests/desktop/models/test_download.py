import hashlib
import random
import shutil
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest

from connectors import InvalidInput, Stopped, StopSignal, Unavailable
from tests.desktop.models.stand_ins import Raw, StandIn
from tests.support import needs

NAME = "Qwen3-4B"
CONTENT = b"GGUF" + random.Random(0).randbytes(1_000_000)


class Hub(StandIn):
    """Describes a file in a redirect to where it lies, as Hugging Face does."""

    def __init__(self):
        super().__init__()
        self.content, self.digest, self.honours_ranges, self.blocked = CONTENT, None, True, False
        # For each coming transfer, the bytes after which it breaks.
        self.cuts = []
        self.starts = []

    def answer(self, request):
        if self.blocked:
            return Raw(403, "<html>Blocked</html>")
        if request.path != "/storage":
            tag = self.digest or hashlib.sha256(self.content).hexdigest()
            return Raw(
                302, "", {"Location": "/storage", "X-Linked-Etag": f'"{tag}"', "X-Linked-Size": len(self.content)}
            )
        if request.method == "HEAD":
            return Raw(200, self.content)
        start = int(request.headers.get("range", "0").strip("bytes=-")) if self.honours_ranges else 0
        self.starts.append(start)
        return Raw(206 if start else 200, self.content[start:], cut_after=self.cuts.pop(0) if self.cuts else None)


@pytest.fixture(autouse=True)
def hub(monkeypatch):
    needs(find_spec("xllamacpp"), "the extra `local` is not installed")
    monkeypatch.setattr("desktop.models.download.RETRY_SECONDS", 0)
    with Hub() as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        yield server


def fetch(catalog, progress=lambda *_: None):
    return Path(catalog.download(NAME, progress, StopSignal()).model).read_bytes()


def test_too_little_memory_is_said_before_anything_is_fetched(hub, catalog, monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=4e9))
    with pytest.raises(Unavailable, match="this one has 4 GB"):
        fetch(catalog)
    assert hub.starts == []


def break_off(hub, catalog):
    hub.cuts = [300_000, 0, 0, 0]
    with pytest.raises(Unavailable, match="cut off"):
        fetch(catalog)
    assert catalog.entries() == ()
    hub.starts.clear()


def test_a_download_shows_progress_and_is_deleted_with_its_model(catalog, hub, tmp_path):
    steps = []
    assert fetch(catalog, lambda *step: steps.append(step)) == CONTENT
    assert steps == sorted(steps)
    assert (steps[0][0], steps[-1]) == (0, (len(CONTENT), len(CONTENT), "Downloading Qwen3-4B"))
    assert (fetch(catalog), hub.starts) == (CONTENT, [0])
    catalog.remove(NAME)
    assert sum(file.stat().st_size for file in tmp_path.rglob("*") if file.is_file()) < 100


def test_a_broken_connection_resumes_by_itself(catalog, hub):
    hub.cuts = [100_000] * 4
    assert (fetch(catalog), hub.starts) == (CONTENT, [0, 100_000, 200_000, 300_000, 400_000])


def test_a_failed_download_resumes_next_time(catalog, hub):
    break_off(hub, catalog)
    assert (fetch(catalog), hub.starts) == (CONTENT, [300_000])


def test_stop_keeps_what_has_arrived(catalog, hub, stop):
    with pytest.raises(Stopped):
        catalog.download(NAME, lambda done, *_: done and stop.stop(), stop)
    assert catalog.entries() == ()
    assert fetch(catalog) == CONTENT
    assert hub.starts.count(0) == 1


def test_a_server_that_ignores_ranges(catalog, hub):
    break_off(hub, catalog)
    hub.honours_ranges = False
    assert fetch(catalog) == CONTENT


def test_a_file_that_changed_meanwhile_starts_afresh(catalog, hub):
    break_off(hub, catalog)
    hub.content = b"GGUF" + CONTENT
    assert (fetch(catalog), hub.starts) == (hub.content, [0])


def test_a_damaged_download_is_discarded(catalog, hub):
    hub.digest, hub.content = hashlib.sha256(CONTENT).hexdigest(), CONTENT[:-1] + b"?"
    with pytest.raises(Unavailable, match="damaged"):
        fetch(catalog)
    hub.content = CONTENT
    assert fetch(catalog) == CONTENT


def test_too_little_room_is_said_before_anything_is_fetched(catalog, hub, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(Unavailable, match="disk space"):
        fetch(catalog)
    assert hub.starts == []


def test_a_second_download_of_the_same_model_is_refused(catalog):
    def again(done, *_):
        if not done:
            with pytest.raises(Unavailable, match="already being downloaded"):
                fetch(catalog)

    assert fetch(catalog, again) == CONTENT


def test_a_blocked_hub(catalog, hub):
    hub.blocked = True
    with pytest.raises(Unavailable, match="did not hand out"):
        fetch(catalog)


def test_an_unknown_name_gets_the_real_ones(catalog, hub, stop):
    with pytest.raises(InvalidInput, match="one of: SmolLM3-3B"):
        catalog.download("gpt", print, stop)
    assert hub.received == []
