import pytest

from connectors.files import FileConnector


@pytest.fixture
def files(tmp_path):
    connector = FileConnector(tmp_path / "workspace")
    yield connector
    connector.close()


@pytest.fixture
def add(files, tmp_path):
    """Saves text or bytes as a file, adds it, and gives its first dataset."""

    def add(content, name="data.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return files.add(tmp_path / name, **options)[0]

    return add
