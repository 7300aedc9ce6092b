"""The folder that holds a user's saves, bestiary and map pictures."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    return Path(os.environ.get("ROUNDKEEPER_HOME") or user_data_path("roundkeeper", False))
