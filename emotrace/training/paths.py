"""Where corpora, caches and the shipped configs are."""

import os
from pathlib import Path

from platformdirs import user_cache_path

import emotrace


def cache_folder() -> Path:
    return Path(os.environ.get("EMOTRACE_CACHE") or user_cache_path("emotrace"))


def data_folder() -> Path:
    return Path(os.environ.get("EMOTRACE_DATA") or cache_folder() / "data")


def shipped_config(name: str) -> Path:
    """A file under configs/, which a wheel keeps inside the package and a checkout beside it."""
    package = Path(emotrace.__file__).parent
    return (package if (package / "configs").is_dir() else package.parent) / "configs" / name
