"""Helpers that tests of every area share."""

import os
from datetime import date
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
SHARED_DATA = ROOT.parent / "shared" / "data"
SAMPLE_DAY = date(2026, 11, 16)


def needs(present, reason):
    """Skip for someone who lacks a file or a server. CI must have them all."""
    if present:
        return
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
