"""Reading the central policy on each system, and what a faulty one does."""

import ctypes
import json
import os
import plistlib
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

import connectors.central_policy
from connectors import central_policy
from connectors.central_policy import Managed, macos, managed, sources

KEYS = {key.name: key for key in Managed.declared()}
EXAMPLES = {name: key.example for name, key in KEYS.items()}
CLOSED = {
    "local_only": True, "allowed_hosts": (), "allowed_model_hosts": (), "allowed_models": (), "model_file": None,
    "block_own_connections": True, "allowed_mcp_servers": (), "team_store": None, "keep_days": None, "max_steps": 0,
    "max_request_tokens": 0, "monthly_tokens": 0, "monthly_spending": 0, "proxy": None, "hide_sample": True,
    "require_tls": True, "kept_from_models": ("*",),
}  # fmt: skip


@pytest.fixture
def read_on(monkeypatch):
    def read(platform):
        with monkeypatch.context() as patched:
            for module in (central_policy, sources):
                patched.setattr(module, "sys", SimpleNamespace(platform=platform))
            patched.setattr(connectors.central_policy, "_in_force", None)
            return managed()

    return read


@pytest.fixture
def file(tmp_path, monkeypatch):
    """Whoever runs the tests stands for root."""
    path = tmp_path / "countersign" / "policy.json"
    path.parent.mkdir(mode=0o755)
    path.write_text(json.dumps(EXAMPLES))
    path.chmod(0o644)
    monkeypatch.setattr(sources, "FILE", path)
    monkeypatch.setattr(sources, "_ROOT", os.getuid())
    return path


def test_a_file_sets_every_key_and_its_absence_none(file, read_on):
    policy = read_on("linux")
    assert (policy.problems, policy.values.keys()) == ([], KEYS.keys())
    assert (policy.keep_days, policy.hide_sample, policy.connections[0].name) == (365, True, "Warehouse")
    file.write_text('{"language": "zh"}', "utf-8-sig")
    assert read_on("linux").values == {"language": "zh"}
    for remove in (file.unlink, file.parent.rmdir):
        remove()
        assert (read_on("linux").values, read_on("linux").problems) == ({}, [])


SPOILED = {
    "others can write it": (lambda file: file.chmod(0o646), "other than root"),
    "its group can write it": (lambda file: file.chmod(0o664), "other than root"),
    "others can write in its folder": (lambda file: file.parent.chmod(0o777), "other than root"),
    "and have removed it": (lambda file: (file.parent.chmod(0o777), file.unlink()), "other than root"),
    "someone else owns it": (lambda _: setattr(sources, "_ROOT", os.getuid() + 1), "other than root"),
    "cut short": (lambda file: file.write_text('{"hide_sample": tr'), "line 1 column 17"),
    "empty": (lambda file: file.write_text(""), "cannot be read"),
    "a list": (lambda file: file.write_text("[]"), "cannot be read"),
    "not text": (lambda file: file.write_bytes(b"{\xff\xfe\xfd"), "cannot be read"),
    "too deep": (lambda file: file.write_text("[" * 100_000), "cannot be read"),
    "too large": (lambda file: file.write_text("{}" + " " * 1_000_000), "1,000,000"),
    "a broken link": (lambda file: (file.unlink(), file.symlink_to("gone")), "cannot be read"),
    "a folder": (lambda file: (file.unlink(), file.mkdir(0o755)), "cannot be read"),
}


@pytest.mark.parametrize("how", SPOILED)
def test_a_file_that_cannot_be_relied_on_closes_all_that_restricts(file, read_on, how):
    spoil, said = SPOILED[how]
    spoil(file)
    policy = read_on("linux")
    assert policy.values == CLOSED
    [problem] = policy.problems
    assert said in problem.message
    assert str(file) in problem.next_step
    assert said in str(policy.refusal("proxy"))


def test_a_key_given_twice_is_faulty(file, read_on):
    file.write_text('{"local_only": true, "language": "zh", "local_only": false}')
    policy = read_on("linux")
    assert policy.values == {"local_only": True, "language": "zh"}
    assert [problem.key for problem in policy.problems] == ["local_only"]


@pytest.mark.parametrize("name", KEYS)
@pytest.mark.parametrize("wrong", [None, -1, 1.5, "", b"\x01", [1], {"a": 1}, "no\nsense"])
def test_a_wrong_value_closes_only_its_own_key_and_is_named(name, wrong):
    policy, others = Managed(EXAMPLES | {name: wrong}), Managed({k: v for k, v in EXAMPLES.items() if k != name})
    assert policy.values == others.values | ({name: CLOSED[name]} if name in CLOSED else {})
    [problem] = policy.problems
    assert problem.key == name
    assert f"“{name}” must be" in problem.message
    assert all(each.shown for each in policy.listed())


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("hide_sample", "false"),
        ("keep_days", True),
        ("keep_days", 0),
        ("keep_days", 36_501),
        ("allowed_hosts", "crm.example.com"),
        ("allowed_hosts", ["https://crm.example.com"]),
        ("allowed_hosts", ["*"]),
        ("model_file", "model.gguf"),
        ("shared_skills", r"%HOMEPATH%\skills"),
        ("language", "fr"),
        ("proxy", "http://ann:hunter2@proxy.example.com"),
        ("proxy", "socks5://proxy.example.com"),
        ("proxy", "http://proxy.example.com:port"),
        ("team_store", "ann:hunter2@db.example.com/team"),
        ("team_store", "db.example.com/team?password=hunter2"),
        ("team_store", "db.example.com"),
        ("connections", [{"name": "A", "kind": "smtp", "writeing": True}]),
        ("connections", [{"name": "A", "kind": "smtp"}, {"name": "a", "kind": "slack"}]),
        ("model_prices", {"m": {"input": 1, "output": 2}}),
    ],
)
def test_a_value_that_is_nearly_right_is_faulty_and_never_quoted(name, wrong):
    policy = Managed({name: wrong})
    assert [problem.key for problem in policy.problems] == [name]
    assert "hunter2" not in f"{policy.problems} {policy.listed()}"


def test_an_unknown_key_is_reported_with_the_nearest():
    policy = Managed({"LocalOnly": True, "colour": "red"})
    near, far = policy.problems
    assert (near.key, far.key, policy.values) == ("LocalOnly", "colour", {})
    assert "“local_only” was meant" in near.next_step


class Registry:
    HKEY_LOCAL_MACHINE, KEY_READ, KEY_WOW64_64KEY = 0x80000002, 0x20019, 0x100

    def __init__(self, values=(), subkeys=(), error=None):
        self.values, self.subkeys, self.error = list(dict(values).items()), subkeys, error

    def OpenKey(self, root, path, _, access):
        assert (root, path, access) == (0x80000002, r"Software\Policies\Countersign", 0x20119)
        if self.error:
            raise self.error
        return nullcontext()

    def QueryInfoKey(self, _):
        return len(self.subkeys), len(self.values), 0

    def EnumValue(self, _, at):
        return *self.values[at], 0

    def EnumKey(self, _, at):
        return self.subkeys[at]


def test_the_registry_gives_the_same_policy_as_a_file(monkeypatch, read_on):
    def read(*values, **more):
        monkeypatch.setitem(sys.modules, "winreg", Registry(*values, **more))
        return read_on("win32")

    values = {name.title(): int(value) if isinstance(value, bool) else value for name, value in EXAMPLES.items()}
    values |= {"Connections": json.dumps(EXAMPLES["connections"], indent=1).splitlines(), "": "the default value"}
    policy = read(values | {"Model_Prices": json.dumps(EXAMPLES["model_prices"])})
    assert (policy.values, policy.problems) == (Managed(EXAMPLES).values, [])
    assert read({"model_file": r"\\server\models\a.gguf", "allowed_models": [""]}).problems == []
    assert read(subkeys=["allowed_hosts"]).values == {"allowed_hosts": ()}
    assert read(error=FileNotFoundError()).values == {}
    assert read(error=PermissionError("Access is denied")).values == CLOSED


def core_foundation(forced, own):
    """References are numbers, and `held` has those not yet released."""
    held = {}

    def hold(value):
        held[max(held, default=0) + 1] = value
        return max(held)

    def is_forced(key, domain):
        return held[domain] == "org.countersign.desktop" and held[key] in forced

    return SimpleNamespace(
        held=held,
        CFStringCreateWithCString=lambda _, text, encoding: hold(text.decode()),
        CFPreferencesAppValueIsForced=is_forced,
        CFPreferencesCopyAppValue=lambda key, _: hold((own | forced)[held[key]]),
        CFPropertyListCreateData=lambda _, value, *rest: hold(ctypes.create_string_buffer(plistlib.dumps(held[value]))),
        CFDataGetLength=lambda data: len(held[data].value),
        CFDataGetBytePtr=lambda data: ctypes.addressof(held[data]),
        CFRelease=lambda reference: held.pop(reference),
    )


def test_macos_takes_only_what_is_forced(monkeypatch, read_on, tmp_path):
    forced = {name: value for name, value in EXAMPLES.items() if name != "language"}
    system = core_foundation(forced | {"hide_sampel": True}, own={"language": "zh", "hide_sample": False})
    monkeypatch.setattr(macos.ctypes, "CDLL", lambda _: system)
    monkeypatch.setattr(macos, "PROFILE", tmp_path / "profile.plist")
    assert read_on("darwin").values == Managed(forced).values
    macos.PROFILE.write_bytes(plistlib.dumps({"hide_sampel": True, "language": "zh"}))
    assert [problem.key for problem in read_on("darwin").problems] == ["hide_sampel"]
    assert system.held == {}
    assert system.CFPreferencesCopyAppValue.restype is ctypes.c_void_p


def test_reading_it_loads_nothing_slow():
    code = (
        f"import sys; from connectors.central_policy import Managed; Managed({EXAMPLES!r}).listed();"
        "print(sorted({'pydantic', 'asyncio', 'ssl', 'httpx', 'ctypes'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"
