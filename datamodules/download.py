"""Fetching the corpora's files, each pinned to a commit and checked against its SHA-256."""

import csv
from functools import cache
from pathlib import Path

import pooch

from emotrace.errors import EmotraceError
from emotrace.training.paths import data_folder


@cache
def sources() -> dict[str, dict[str, str]]:
    lines = Path(__file__).with_name("sources.tsv").read_text().splitlines()
    return {row["file"]: row for row in csv.DictReader(lines, delimiter="\t")}


def fetch(name: str) -> Path:
    """The file's place in the data folder. One that is already there is used as it is."""
    path = data_folder() / name
    if not path.exists():
        url, sha256 = sources()[name]["url"], sources()[name]["sha256"]
        try:
            # pooch downloads beside the target, and renames the file only once it is checked.
            pooch.retrieve(url, None if sha256 == "unknown" else sha256, path.name, path.parent)
        except (OSError, ValueError) as error:
            reason = "wrong checksum" if "SHA256" in str(error) else type(error).__name__
            raise EmotraceError(
                f"{path} is missing, and {url} could not be downloaded ({reason}). "
                "Put the file there, or set EMOTRACE_DATA to the folder that holds the corpora."
            ) from None
    return path


def main(arguments: list[str]) -> None:
    for name in arguments or sources():
        if name not in sources():
            raise EmotraceError(f"no corpus file is called {name!r}; known: {', '.join(sources())}")
        print(fetch(name))
