import hashlib
import re

import pytest
from werkzeug import Response

from datamodules import download
from emotrace import EmotraceError

CONTENT = b"the whole corpus"
BLOB = "58b43c0aac87ad1c2bd8b19368ecf80619f9570b"  # from `git hash-object`


@pytest.fixture(params=[hashlib.sha256(CONTENT).hexdigest(), f"git:{BLOB}"], ids=["sha256", "git"])
def served(request, httpserver, monkeypatch, tmp_path):
    source = {"url": httpserver.url_for("/file"), "sha256": request.param}
    monkeypatch.setattr(download, "sources", lambda: {"corpus/file": source})
    monkeypatch.setenv("EMOTRACE_DATA", str(tmp_path))
    return httpserver.expect_request("/file")


def test_a_file_is_downloaded_once(served, httpserver):
    served.respond_with_data(CONTENT)
    assert [download.fetch("corpus/file").read_bytes() for _ in range(2)] == [CONTENT] * 2
    assert len(httpserver.log) == 1


@pytest.mark.parametrize(
    "response",
    [
        Response(b"another corpus"),
        Response(iter([CONTENT[:4]]), headers={"Content-Length": str(len(CONTENT))}),
        Response(status=404),
    ],
    ids=["altered", "interrupted", "gone"],
)
def test_a_failed_download_names_the_file_and_leaves_nothing(response, served, tmp_path):
    served.respond_with_response(response)
    with pytest.raises(EmotraceError, match="corpus/file is missing"):
        download.fetch("corpus/file")
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_the_command_has_help(emotrace, capsys):
    with pytest.raises(SystemExit, match="0"):
        emotrace("download", "--help")
    assert "usage: emotrace download" in capsys.readouterr().out


def test_every_file_has_a_checksum():
    for source in download.sources().values():
        assert re.fullmatch("[0-9a-f]{64}|git:[0-9a-f]{40}", source["sha256"]), source["file"]
