"""Against the real runtime and SmolLM2-135M-Instruct."""

import os
import signal
import socket
import struct
import subprocess
import sys
import threading
import time
from contextlib import closing

import pytest

from connectors import Stopped, StopSignal, Unavailable
from connectors.network import clients
from desktop.models import runtime
from desktop.models.base import Abilities, Message, ModelRequest
from desktop.models.catalog import ModelCatalog
from desktop.models.failures import TooLong
from desktop.workspace import Workspace

PREFIX = ModelRequest(
    instructions="Answer in one short sentence.",
    messages=(Message(role="user", text="What colour is grass?"), Message(role="assistant", text="Green.")),
)
ENDLESS = 'root ::= "a" root'


def asking(text, **changes):
    return PREFIX.but(messages=(*PREFIX.messages, Message(role="user", text=text)), **{"max_tokens": 12, **changes})


@pytest.fixture(scope="module")
def home(tmp_path_factory, gguf):
    folder = tmp_path_factory.mktemp("home")
    ModelCatalog(folder).add_file(gguf)
    return folder


@pytest.fixture(scope="module")
def model(home, gguf):
    with closing(ModelCatalog(home).open(gguf.stem)) as opened:
        yield opened


def test_it_answers_sensibly_and_follows_a_grammar(model, stop):
    assert model.prepare(stop) == Abilities(window=8192, guided=True)
    assert "Paris" in model.complete(asking("What is the capital of France?"), stop).message.text
    reply = model.complete(asking("Hello", grammar='root ::= "华东"'), stop)
    assert (reply.message.text, reply.cut_off) == ("华东", False)
    assert model.complete(asking("Hello", grammar=ENDLESS, max_tokens=3), stop).cut_off


def test_what_does_not_fit_is_refused_and_not_trimmed(model, stop):
    with pytest.raises(TooLong):
        model.complete(asking("word " * 9000), stop)


def test_it_serves_only_countersign_on_loopback(model, stop):
    model.prepare(stop)
    url = model.runtime.address(stop)
    assert url.startswith("http://127.0.0.1:")
    with clients.client(url) as client:
        assert client.post(f"{url}/v1/chat/completions", json={}).status_code == 401
        assert client.get(url, headers={"Authorization": f"Bearer {model.runtime.key}"}).status_code == 404


def test_it_is_recognised_as_llama_cpp_when_added_as_a_server(model, catalog, stop):
    model.prepare(stop)
    catalog.add_server("openai", model.runtime.address(stop) + "/v1", "any", model.runtime.key)
    assert catalog.open("any").prepare(stop) == Abilities(window=8192, guided=True)
    assert catalog.test_saved("any", stop) == "any works. Nothing leaves this computer."


def test_stop_frees_it_for_the_next_request(model, stop):
    model.prepare(stop)
    threading.Timer(0.5, stop.stop).start()
    with pytest.raises(Stopped):
        model.complete(asking("Hello", grammar=ENDLESS, max_tokens=8000), stop)
    assert model.complete(asking("Hello", grammar='root ::= "yes"'), StopSignal()).message.text == "yes"


def test_a_crash_is_explained_and_followed_by_a_restart(model, stop):
    model.prepare(stop)
    threading.Timer(0.3, os.kill, (model.runtime.pid, signal.SIGTERM)).start()
    with pytest.raises(Unavailable, match="stopped unexpectedly"):
        model.complete(asking("Hello", grammar=ENDLESS, max_tokens=8000), stop)
    assert model.complete(asking("Hello", grammar='root ::= "yes"'), stop).message.text == "yes"


def test_a_new_process_need_not_read_the_prefix_and_no_request_is_on_disk(model, home, stop):
    question = asking("What is the capital of France?")
    before = model.complete(asking("The margin of our secret project is a third. " * 10), stop)
    expected = model.complete(question, stop)
    model.complete(asking("The margin of our secret project is a third. " * 10), stop)
    model.warm(PREFIX, stop)
    [saved] = (home / "models" / "cache").iterdir()
    identity = saved.stat().st_ino
    model.close()

    model.warm(PREFIX, stop)
    reply = model.complete(question, stop)

    assert saved.stat().st_ino == identity
    assert (reply.message.text, reply.cached_tokens) == (expected.message.text, expected.cached_tokens)
    # After its magic and its version, the file says how many tokens it holds.
    assert struct.unpack("<3I", saved.read_bytes()[:12])[2] < reply.input_tokens + 5 < before.input_tokens

    saved.write_bytes(saved.read_bytes()[:1000])
    model.close()
    model.warm(PREFIX, stop)
    assert model.complete(question, stop).message.text == expected.message.text
    assert saved.stat().st_size > 1000


def test_the_datas_description_is_kept_in_the_workspace_and_goes_with_the_data(gguf, tmp_path, monkeypatch, stop):
    monkeypatch.setenv("COUNTERSIGN_HOME", str(tmp_path / "home"))
    (tmp_path / "fees.csv").write_text("Site,Fee\nLake,3\nBay,4\n")
    with Workspace(tmp_path / "workspace") as workspace:
        workspace.use_model(workspace.models.add_file(gguf).name)
        workspace.add_file(tmp_path / "fees.csv")
        workspace.assistant.warm({"files": ("fees",)}, stop)
        [own], [shared] = (list((tmp_path / each).iterdir()) for each in ("workspace/prompts", "home/models/cache"))
        assert shared.stat().st_size < own.stat().st_size
        workspace.files.remove("fees")
        assert (own.exists(), shared.exists()) == (False, True)


def test_a_smaller_window_of_the_model_is_respected(gguf, catalog, stop, monkeypatch):
    monkeypatch.setattr(runtime, "WINDOW", 9216)
    with closing(catalog.open(catalog.add_file(gguf).name)) as model:
        assert model.prepare(stop).window == 8192


def test_it_ends_when_its_parent_is_killed(home, gguf):
    script = """
import pathlib, sys
from connectors import StopSignal
from desktop.models.catalog import ModelCatalog
model = ModelCatalog(pathlib.Path(sys.argv[1])).open(sys.argv[2])
model.prepare(StopSignal())
print(model.runtime.address(StopSignal()).rpartition(":")[2], flush=True)
input()
"""
    command = [sys.executable, "-c", script, home, gguf.stem]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        port = int(parent.stdout.readline())
        parent.kill()
    with pytest.raises(ConnectionError):
        for _ in range(200):
            socket.create_connection(("127.0.0.1", port)).close()
            time.sleep(0.05)


def test_a_damaged_model_is_explained(gguf, catalog, tmp_path, stop):
    half = tmp_path / "half.gguf"
    with gguf.open("rb") as whole:
        half.write_bytes(whole.read(3_000_000))
    with pytest.raises(Unavailable, match="could not be started"):
        catalog.test_saved(catalog.add_file(half).name, stop)


def test_a_missing_extra_is_explained(catalog, tmp_path, stop, monkeypatch):
    monkeypatch.setitem(sys.modules, "xllamacpp", None)
    (tmp_path / "m.gguf").write_bytes(b"GGUF")
    with pytest.raises(Unavailable, match=r"\[local\]"):
        catalog.test_saved(catalog.add_file(tmp_path / "m.gguf").name, stop)
