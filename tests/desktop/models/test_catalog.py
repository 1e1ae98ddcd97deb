import subprocess
import sys

import pytest

from connectors import InvalidInput, UnreadableFile
from desktop.models.base import Message, ModelRequest
from desktop.models.catalog import ModelCatalog
from tests.desktop.models.stand_ins import LlamaCppStandIn, Say


@pytest.fixture
def model_file(tmp_path):
    path = tmp_path / "Tiny-1.5B.gguf"
    path.write_bytes(b"GGUF and no more")
    return path


def test_entries_persist_and_say_where_data_goes(catalog, tmp_path, model_file):
    catalog.add_server("openai", " https://models.invalid/v1/chat/completions/ ", "m1", "sk-private", name="Work")
    catalog.add_server("anthropic", "http://[::1]:8000/v1/messages", "m2", None)
    catalog.add_file(model_file)

    assert [(e.name, e.url, e.info.sends_to) for e in ModelCatalog(tmp_path / "home").entries()] == [
        ("Work", "https://models.invalid/v1", "models.invalid"),
        ("m2", "http://[::1]:8000", None),
        ("Tiny-1.5B", "", None),
    ]
    assert "sk-private" not in (tmp_path / "home" / "models.json").read_text()


def test_replacing_or_removing_a_model_deletes_its_key_but_not_the_persons_file(catalog, vault, model_file):
    catalog.add_server("openai", "https://old.invalid", "m1", "old")
    catalog.add_server("openai", "https://new.invalid", "m1", "new")
    catalog.add_file(model_file)
    catalog.remove("M1")
    catalog.remove("Tiny-1.5B")
    assert (catalog.entries(), vault.entries, model_file.exists()) == ((), {}, True)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "models.invalid",
        "ftp://x.invalid",
        "http://",
        "http://x.invalid:port",
        "http://[",
        "http://a b",
        "https://ann:hunter2@x.invalid",
        "https://x.invalid?key=hunter2",
    ],
)
def test_a_bad_address_is_refused_and_not_quoted(catalog, url):
    with pytest.raises(InvalidInput, match="not the address") as caught:
        catalog.add_server("openai", url, "m1", None)
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(("model", "key"), [(" ", None), ("None", None), ("m1", "密钥"), ("m1", "two\nlines")])
def test_a_bad_name_or_key_is_refused(catalog, model, key):
    with pytest.raises(InvalidInput):
        catalog.add_server("openai", "https://x.invalid", model, key)
    assert catalog.entries() == ()


def test_a_file_that_is_no_model(catalog, model_file, tmp_path):
    model_file.write_text("<html>")
    for path, words in [(model_file, "not a model file"), (tmp_path, "be opened"), (tmp_path / "x.gguf", "be opened")]:
        with pytest.raises(UnreadableFile, match=words):
            catalog.add_file(path)


def test_an_unknown_name_gets_the_real_ones(catalog, model_file):
    catalog.add_file(model_file)
    with pytest.raises(InvalidInput, match=r"Choose one of: Tiny-1\.5B"):
        catalog.open("Tiny")


@pytest.mark.parametrize("content", ['{"version": 2, "models": []}', '{"vers'])
def test_a_newer_or_damaged_list_is_never_overwritten(tmp_path, model_file, content):
    (tmp_path / "models.json").write_text(content)
    with pytest.raises(UnreadableFile, match="newer Countersign"):
        ModelCatalog(tmp_path).add_file(model_file)
    assert (tmp_path / "models.json").read_text() == content


def test_the_environment_names_an_added_model_or_a_server(catalog, model_file, monkeypatch, stop):
    catalog.add_file(model_file)
    assert catalog.from_environment() is None
    with LlamaCppStandIn("sk-1") as server:
        monkeypatch.setenv("COUNTERSIGN_MODEL_URL", server.url)
        with pytest.raises(InvalidInput, match="COUNTERSIGN_MODEL is not"):
            catalog.from_environment()
        monkeypatch.setenv("COUNTERSIGN_MODEL", "Tiny-1.5B")
        monkeypatch.setenv("COUNTERSIGN_MODEL_KEY", "sk-1")
        server.script(Say("Hi"))
        request = ModelRequest(instructions="", messages=(Message(role="user", text="Hello"),))
        assert catalog.from_environment().complete(request, stop).message.text == "Hi"
    monkeypatch.setenv("COUNTERSIGN_MODEL_URL", "")
    assert catalog.from_environment().info == catalog.entry("Tiny-1.5B").info


def test_listing_models_loads_no_slow_library(catalog, model_file, tmp_path):
    catalog.add_file(model_file)
    catalog.add_server("openai", "https://x.invalid", "m1", "key")
    script = """
import pathlib, sys
from desktop.models.catalog import ModelCatalog
catalog = ModelCatalog(pathlib.Path(sys.argv[1]))
catalog.from_environment(), [entry.info for entry in catalog.entries()]
print({"httpx", "keyring", "numpy", "pydantic_ai", "pydantic_settings", "xllamacpp"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path / "home"], text=True).strip() == "set()"
