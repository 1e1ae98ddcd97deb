"""A company's share, and "other computers" that are stand-ins on this one."""

import json

import pytest

SKILL = """+++
title = { en = "Month end" }
when = "Someone closes the month."
+++

Check the totals.
"""
TEMPLATE = """version = 1
name = { en = "Finance note" }
files = ["html"]

[[sections]]
show = "result"
title = { en = "What the company wants to read" }
"""
DICTIONARY = {"fiscal_start": 4, "synonyms": [{"word": "patch", "dataset": "deals", "field": "Region"}]}


@pytest.fixture
def elsewhere(monkeypatch):
    """127.0.0.1 counts as another computer, and localhost as this one. A failed check reaches only a stand-in."""
    for module in ("connectors.central_policy.keys", "connectors.network.clients", "desktop.models.allowed"):
        monkeypatch.setattr(f"{module}.is_this_computer", lambda host: host == "localhost")
    monkeypatch.setattr("urllib.request.getproxies", dict)


def here(url):
    return url.replace("127.0.0.1", "localhost")


@pytest.fixture
def share(tmp_path):
    """The keys that name it."""
    folder = tmp_path / "共享 drive"
    files = {
        "words.json": json.dumps(DICTIONARY),
        "skills/month-end.md": SKILL,
        "templates/finance.toml": TEMPLATE,
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return {
        "shared_dictionary": str(folder / "words.json"),
        "shared_skills": str(folder / "skills"),
        "shared_report_templates": str(folder / "templates"),
    }
