import json
import socket
import time
import traceback

import numpy as np
import pytest
from werkzeug import Response

from emotrace.errors import EmotraceError
from emotrace.training import server
from emotrace.training.encoders.endpoint import Endpoint
from emotrace.training.encoders.frozen import EncoderSpec, FrozenEncoder

SOON = {"retry-after-ms": "1"}


def voyage(request):
    """Embeds a text as its length, under Voyage's limits, and answers in reverse order."""
    texts = request.json["input"]
    if len(texts) > 128 or len("".join(texts).encode()) > 120_000 or not all(texts):
        return Response("over the limits", 400)
    rows = [{"index": i, "embedding": [len(text), 0.5]} for i, text in enumerate(texts)]
    return Response(json.dumps({"data": rows[::-1]}), content_type="application/json")


@pytest.fixture
def route(httpserver):
    return httpserver.expect_request("/v1/embeddings", method="POST")


@pytest.fixture
def service(httpserver, monkeypatch):
    monkeypatch.setenv("EMBEDDINGS_API_KEY", "pa-secret\n")
    return Endpoint(httpserver.url_for("/v1"), "voyage-lite-02-instruct", input_type="document")


def test_the_request_has_voyages_fields_and_no_others(httpserver, route, service):
    route.respond_with_handler(voyage)
    service.embed(["Hi"])
    [(request, _)] = httpserver.log
    assert request.headers["Authorization"] == "Bearer pa-secret"
    assert request.json == {
        "model": "voyage-lite-02-instruct",
        "input": ["Hi"],
        "input_type": "document",
    }


def test_many_long_and_empty_texts_come_back_in_order(route, service):
    route.respond_with_handler(voyage)
    lengths = [*range(300), 30_000, 30_001, 30_002]
    vectors = service.embed(["é" * length for length in lengths])
    assert [vector[0] for vector in vectors] == [max(length, 1) for length in lengths]
    assert vectors[0].dtype == np.float32


def test_no_texts_need_no_request(httpserver, service):
    assert service.embed([]) == httpserver.log == []


def test_a_busy_or_failing_service_is_tried_again(httpserver, route, service):
    for status in (429, 500):
        httpserver.expect_oneshot_request("/v1/embeddings").respond_with_data("", status, SOON)
    route.respond_with_handler(voyage)
    assert len(service.embed(["Hi"])) == 1
    assert [response.status_code for _, response in httpserver.log] == [429, 500, 200]


@pytest.mark.parametrize("status", [200, 401, 503])
def test_errors_quote_the_service_but_never_the_key(route, service, status):
    route.respond_with_data("no credit for pa-secret", status, SOON)
    with pytest.raises(EmotraceError, match="no credit for") as caught:
        service.embed(["Hi"])
    assert "pa-secret" not in "".join(traceback.format_exception(caught.value))


def test_a_key_that_cannot_be_sent_is_named_but_not_shown(service, monkeypatch):
    monkeypatch.setenv("EMBEDDINGS_API_KEY", "pa-\nsecret")
    with pytest.raises(EmotraceError, match="EMBEDDINGS_API_KEY") as caught:
        service.embed(["Hi"])
    assert "secret" not in str(caught.value)


def test_the_users_openai_account_stays_at_home(httpserver, route, service, monkeypatch):
    monkeypatch.delenv("EMBEDDINGS_API_KEY")
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    route.respond_with_handler(voyage)
    service.embed(["Hi"])
    [(request, _)] = httpserver.log
    assert "Authorization" not in request.headers
    assert "private" not in str(request.headers)


@pytest.mark.parametrize(
    "embeddings", [[[1]], [[1], [1, 2]], [[], []], [1, 2], [[1], [None]], ["AAAA", "AAAA"]]
)
def test_unfit_vectors_are_refused(route, service, embeddings):
    rows = [{"index": i, "embedding": embedding} for i, embedding in enumerate(embeddings)]
    route.respond_with_json({"data": rows})
    with pytest.raises(EmotraceError, match="/v1 sent"):
        service.embed(["Hi", "Ho"])


def test_a_server_that_is_down_is_named(monkeypatch):
    monkeypatch.setattr(server, "RETRIES", 0)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/v1"
        with pytest.raises(EmotraceError, match=f"{url} does not answer"):
            Endpoint(url, "model").embed(["Hi"])


@pytest.mark.parametrize("url", ["", "localhost:8000", "http://localhost:port/v1"])
def test_a_malformed_url_is_explained(url):
    with pytest.raises(EmotraceError, match="must look like"):
        Endpoint(url, "model").embed(["Hi"])


def test_geminis_limit_and_its_missing_first_index_are_met(route, service):
    def gemini(request):
        rows = [{"embedding": [len(text)]} for text in request.json["input"]]
        rows[1:] = [row | {"index": i} for i, row in enumerate(rows[1:], 1)]
        return Response(json.dumps({"data": rows}), 200 if len(rows) <= 100 else 400)

    route.respond_with_handler(gemini)
    assert np.hstack(service.embed(["a" * n for n in range(1, 150)])).tolist() == [*range(1, 150)]


def test_three_requests_a_minute_are_waited_for(route, service, monkeypatch):
    waits, served = [], []
    monkeypatch.setattr(time, "sleep", waits.append)

    def limited(request):
        if sum(sum(waits) - then < 60 for then in served) == 3:
            return Response("3 requests a minute", 429)
        served.append(sum(waits))
        return voyage(request)

    route.respond_with_handler(limited)
    assert len(service.embed(["Hi"] * 700)) == 700
    assert served[-1] >= 120


def test_what_was_answered_before_a_failure_is_not_asked_again(httpserver, route):
    answers = iter([voyage] * 2 + [lambda _: Response("", 402)] + [voyage])
    route.respond_with_handler(lambda request: next(answers)(request))
    spec = EncoderSpec("interrupted", endpoint=httpserver.url_for("/v1"))
    texts = [f"text {number}" for number in range(250)]
    with pytest.raises(EmotraceError, match="402"):
        FrozenEncoder(spec, "mean")(texts)
    assert len(FrozenEncoder(spec, "mean")(texts)) == 250
    assert len(httpserver.log[-1][0].json["input"]) == 50
