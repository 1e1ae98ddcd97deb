import shutil

import pytest

from desktop.workspace import Workspace
from tests.desktop.reports.making import TODAY, ask, frozen_report, table, two_years


@pytest.fixture
def folder(tmp_path, generated_sample):
    shutil.copytree(generated_sample, tmp_path / "workspace" / "sample")
    return tmp_path / "workspace"


@pytest.fixture
def workspace(folder):
    with Workspace(folder, today=TODAY) as opened:
        yield opened


@pytest.fixture
def takings(tmp_path):
    """From 600 to 750: Alder +200, Birch -60, Cedar +10."""
    return table(
        tmp_path, two_years({"Alder": 100, "Birch": 200, "Cedar": 300}, {"Alder": 300, "Birch": 140, "Cedar": 310})
    )


@pytest.fixture
def report(workspace, takings):
    return frozen_report(workspace, ask(workspace, "Amount by team in 2025", takings))
