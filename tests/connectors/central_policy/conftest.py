import shutil

import pytest

from tests.connectors.central_policy.office import elsewhere, share  # noqa: F401
from tests.desktop.cli.conftest import countersign  # noqa: F401
from tests.desktop.connections.conftest import depot, no_browser, pipe  # noqa: F401
from tests.desktop.models.conftest import vault  # noqa: F401
from tests.desktop.ui.conftest import deals  # noqa: F401


@pytest.fixture
def with_sample(tmp_path, generated_sample):
    shutil.copytree(generated_sample, tmp_path / "workspace" / "sample")
