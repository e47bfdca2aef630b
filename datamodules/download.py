"""Fetching the corpora's files, each pinned to a commit and checked against its hash.

That is a SHA-256 or, after `git:`, the id of the file's blob in its repository.
"""

import argparse
import csv
import hashlib
import sys
from functools import cache
from pathlib import Path

import pooch

from emotrace.errors import EmotraceError
from emotrace.files import replacing
from emotrace.training.paths import data_folder


@cache
def sources() -> dict[str, dict[str, str]]:
    lines = Path(__file__).with_name("sources.tsv").read_text().splitlines()
    return {row["file"]: row for row in csv.DictReader(lines, delimiter="\t")}


def fetch(name: str) -> Path:
    """The file's place in the data folder. One that is already there is used as it is."""
    path = data_folder() / name
    if not path.exists():
        url, checksum = sources()[name]["url"], sources()[name]["sha256"]
        print(f"Downloading {url}", file=sys.stderr)
        try:
            with replacing(path) as scratch:
                pooch.HTTPDownloader()(url, scratch, None)
                _check(scratch.read_bytes(), checksum)
        except (OSError, ValueError) as error:
            reason = error if isinstance(error, EmotraceError) else type(error).__name__
            raise EmotraceError(
                f"{path} is missing, and {url} could not be downloaded ({reason}). "
                "Put the file there, or set EMOTRACE_DATA to the folder that holds the corpora."
            ) from None
    return path


def _check(content: bytes, checksum: str) -> None:
    blob = hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()
    if checksum not in (hashlib.sha256(content).hexdigest(), f"git:{blob}"):
        raise EmotraceError("wrong checksum")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("emotrace download", description="Fetch the public corpora.")
    parser.add_argument("files", nargs="*", help="such as meld/dev_sent_emo.csv; by default, all")
    for name in parser.parse_args(arguments).files or sources():
        if name not in sources():
            raise EmotraceError(f"no corpus file is called {name!r}; known: {', '.join(sources())}")
        print(fetch(name))
