"""Where Countersign keeps a person's things."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """Holds the default workspace, and the models, which all of a person's workspaces share."""
    return Path(os.environ.get("COUNTERSIGN_HOME") or user_data_path("Countersign", appauthor=False))
