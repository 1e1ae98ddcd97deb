import argparse
import io

import keyring.core
import pytest
from keyring.backends import fail

from connectors import InvalidInput, UnreadableFile
from desktop.cli import model
from desktop.workspace import Workspace
from tests.desktop.models.stand_ins import OpenAIStandIn, Say


@pytest.fixture
def run(tmp_path):
    parser = argparse.ArgumentParser()
    model.add_parser(parser.add_subparsers())
    with Workspace(tmp_path / "workspace") as workspace:

        def run(*words):
            args = parser.parse_args(["model", *map(str, words)])
            return args.run(workspace, args)

        yield run


def test_a_file_is_added_chosen_and_removed(run, tmp_path):
    (tmp_path / "tiny.gguf").write_bytes(b"GGUF")
    assert 'countersign model use "tiny"' in run("add", tmp_path / "tiny.gguf").text
    assert run("list").data["in_use"] is None
    run("use", "TINY")
    assert "* tiny  Nothing leaves this computer." in run("list").text
    run("use", "none")
    assert run("list").data["in_use"] is None
    run("use", "tiny")
    run("remove", "tiny")
    listed = run("list").data
    assert (listed["models"], listed["in_use"], listed["downloadable"][0]["name"]) == ([], None, "SmolLM3-3B")


def test_a_server_is_added_with_a_key_from_standard_input_and_tested(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("sk-private\n"))
    with OpenAIStandIn("sk-private") as server:
        added = run("add", "m1", "--url", server.url, "--name", "Work")
        server.script(Say(calls=[("confirm", {"word": "ready"})]))
        assert run("test", "Work").text.startswith("Work works.")
    assert added.data["key_saved"]
    assert "sk-private" not in str(added)


def test_a_key_that_could_not_be_saved_is_said(run, monkeypatch):
    monkeypatch.setattr(keyring.core, "_keyring_backend", fail.Keyring())
    monkeypatch.setattr("sys.stdin", io.StringIO("sk-private\n"))
    added = run("add", "m1", "--url", "https://models.invalid/v1")
    assert "The key was not saved" in added.text
    assert (added.data["key_saved"], added.data["sends_to"]) == (False, "models.invalid")


@pytest.mark.parametrize(
    ("words", "kind", "advice"),
    [
        (["add", "gone.gguf"], UnreadableFile, "could not be opened"),
        (["add", "unheard-of"], InvalidInput, "Qwen3-4B"),
        (["add", "m1", "--kind", "ollama"], InvalidInput, "--url"),
        (["use", "m1"], InvalidInput, "Add a model first"),
    ],
)
def test_mistakes_are_explained(run, words, kind, advice):
    with pytest.raises(kind, match=advice):
        run(*words)
