"""Where the app is, for the commands that need it."""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

APP = Path(__file__).resolve().parents[2] / "app.py"


def from_the_app(module: str) -> ModuleType:
    """It imports `engine` and `ui` from its own folder, as it does under Streamlit."""
    sys.path.insert(0, str(APP.parent))
    return import_module(module)
