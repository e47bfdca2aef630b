import hashlib

import pytest
from werkzeug import Response

from datamodules import download
from emotrace import EmotraceError

CONTENT = b"the whole corpus"


@pytest.fixture
def served(httpserver, monkeypatch, tmp_path):
    source = {"url": httpserver.url_for("/file"), "sha256": hashlib.sha256(CONTENT).hexdigest()}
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
