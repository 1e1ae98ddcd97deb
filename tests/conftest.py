import os

import pytest

import connectors.central_policy
from connectors.central_policy import Managed
from desktop.workspace import Workspace
from tests.support import SAMPLE_DAY, SHARED_DATA, needs

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Here too, for the fixtures that outlive one test.
connectors.central_policy._in_force = Managed()


@pytest.fixture(scope="session")
def shared():
    needs(SHARED_DATA.is_dir(), "the public test data is not in ../shared/data")
    return SHARED_DATA


@pytest.fixture(scope="session")
def generated_sample(tmp_path_factory):
    """Generating the sample takes longer than most tests, so they copy this one."""
    with Workspace(tmp_path_factory.mktemp("generated"), today=SAMPLE_DAY) as workspace:
        workspace.sample.describe()
    return workspace.folder / "sample"


@pytest.fixture(autouse=True)
def no_real_settings(monkeypatch, tmp_path):
    """Tests never see the developer's own models, workspace or keys, or this computer's central policy."""
    monkeypatch.setattr(connectors.central_policy, "_in_force", Managed())
    for name in list(os.environ):
        if name.startswith("COUNTERSIGN_") and not name.startswith("COUNTERSIGN_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("COUNTERSIGN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COUNTERSIGN_LANGUAGE", "en")
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.setenv("LC_TIME", "C")


@pytest.fixture
def central_policy(no_real_settings, monkeypatch):
    """Puts a policy with these keys in force, in this process. With none, it lifts the policy."""

    def put_in_force(**keys):
        monkeypatch.setattr(connectors.central_policy, "_in_force", Managed(keys))
        return connectors.central_policy.managed()

    return put_in_force
