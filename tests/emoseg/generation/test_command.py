import itertools
import json
import os
import threading
from pathlib import Path

import pytest
from pytest_httpserver import HTTPServer
from werkzeug import Response

from emoseg.generation.command import main
from emoseg.generation.prompt import EXAMPLES
from emotrace.corpora.segmentation import read_sentences
from emotrace.errors import EmotraceError

ROUTE = "/v1/chat/completions"
SPLITS = ("train", "val", "test")
REPLY = """Of course!
1. Sentence: "I'm on bus {n}," but it's LATE!
Emotions: <Neutral-Start>"I'm on bus {n}"<Neutral-End><Angry-Start> but it's LATE!<Angry-End>
2. Sentence: Same again.
Emotions: <Sad-Start>Same again.<Sad-End>
3. Sentence: Mould {n}, yuck.
Emotions: <Disgusted-Start>Mould {n}, yuck.<Disgusted-End>
4. Sentence: Fingers crossed.
Emotions: <Hopeful-Start>Fingers crossed.<Hopeful-End>
5. Sentence: Out of tok"""


def completion(content):
    return Response(json.dumps({"choices": [{"message": {"content": content}}]}))


def load(folder, name):
    return json.loads((folder / f"{name}.json").read_text("utf-8"))


@pytest.fixture
def llm(httpserver):
    numbers = itertools.count()
    httpserver.expect_request(ROUTE).respond_with_handler(
        lambda _: completion(REPLY.format(n=next(numbers)))
    )
    return httpserver


@pytest.fixture
def generate(tmp_path):
    def run(server, options):
        main([str(tmp_path), "--url", server.url_for("/v1"), "--model", "llm", *options.split()])
        return load(tmp_path, "report")

    return run


@pytest.fixture
def raw(tmp_path):
    path = tmp_path / "raw.txt"
    path.write_text("\n".join([EXAMPLES, *(REPLY.format(n=n) for n in range(8))]))
    return str(path)


def test_a_run_ends_in_splits_that_training_reads(llm, generate, tmp_path):
    report = generate(llm, "--requests 6")
    assert report["parse"]["dropped"]["unknown_emotion"] == 6
    assert report["parse"]["dropped"]["missing_line"] == 6
    assert report["deduplicate"]["dropped"]["duplicate"] == 5
    assert report["balance"]["before"]["1"] == {"sadness": 1, "disgust": 6}
    assert report["balance"]["after"] == {"1": {"sadness": 1}, "2": {"neutral": 6, "anger": 6}}
    assert [len(read_sentences(tmp_path / f"{name}.json", None)) for name in SPLITS] == [5, 1, 1]
    assert {
        "full sentence": "i am on bus 0 but it is late",
        "num_segments": 2,
        "segments": [
            {"Segment": "i am on bus 0", "Emotion": "Neutral"},
            {"Segment": "but it is late", "Emotion": "Angry"},
        ],
    } in [entry for name in SPLITS for entry in load(tmp_path, name).values()]


def test_requests_differ_and_run_at_the_same_time(generate):
    together = threading.Barrier(3, timeout=10)
    with HTTPServer(threaded=True) as server:
        server.expect_request(ROUTE).respond_with_handler(
            lambda _: completion(REPLY.format(n=together.wait()))
        )
        assert generate(server, "--requests 3")["prompt"] == {"answered": 3, "failed": 0}
    assert len({request.data for request, _ in server.log}) == 3


def test_a_second_run_asks_only_for_what_the_first_did_not_get(llm, generate):
    busy = [Response("", status, {"retry-after-ms": "1"}) for status in (429, 500)]
    for response in [*busy, Response("<html>"), completion(None)]:
        llm.expect_oneshot_request(ROUTE).respond_with_response(response)
    options = "--requests 5 --concurrency 1"
    assert generate(llm, options)["prompt"] == {"answered": 3, "failed": 2}
    llm.clear_log()
    assert generate(llm, options)["prompt"] == {"answered": 5, "failed": 0}
    assert len(llm.log) == 2


def test_a_server_that_refuses_everything_stops_the_run_early(httpserver, generate):
    httpserver.expect_request(ROUTE).respond_with_data("who are you", 401)
    with pytest.raises(EmotraceError, match="Check the key in LLM_API_KEY"):
        generate(httpserver, "--requests 500 --concurrency 2")
    assert len(httpserver.log) < 50


def test_the_key_goes_to_the_server_and_nowhere_else(llm, generate, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("MY_KEY", "sk-secret")
    llm.expect_oneshot_request(ROUTE).respond_with_data("sk-secret is slow", 400)
    generate(llm, "--requests 4 --key-variable MY_KEY")
    assert llm.log[0][0].headers["Authorization"] == "Bearer sk-secret"
    written = [path.read_text() for path in tmp_path.rglob("*.*")]
    assert "sk-secret" not in "".join([*written, *capsys.readouterr()])


def test_useless_replies_end_in_an_error_and_a_report(httpserver, generate, tmp_path):
    httpserver.expect_request(ROUTE).respond_with_response(completion("1. No tags."))
    with pytest.raises(EmotraceError, match="No sentence is left after the parse step"):
        generate(httpserver, "--requests 1")
    assert load(tmp_path, "report")["parse"]["files_without_examples"] == 1


def test_the_prompts_own_examples_are_valid_but_stay_out_of_the_corpus(raw, tmp_path):
    main([str(tmp_path), "--replies", raw])
    dropped = load(tmp_path, "report")["deduplicate"]["dropped"]
    assert dropped["copied_from_prompt"] == EXAMPLES.count("Sentence:")


def test_steps_run_alone_give_the_same_corpus_as_one_run(raw, tmp_path):
    main([str(tmp_path / "once"), "--replies", raw])
    for step in ("parse", "normalise", "deduplicate", "balance", "split"):
        main([str(tmp_path / "alone"), "--replies", raw, "--steps", step])
    for name in (*SPLITS, "report"):
        assert load(tmp_path / "alone", name) == load(tmp_path / "once", name)


def test_repeating_a_step_takes_stale_counts_out_of_the_report(raw, tmp_path):
    main([str(tmp_path), "--replies", raw])
    main([str(tmp_path), "--steps", "balance", "--emotions", "Disgusted"])
    report = load(tmp_path, "report")
    assert list(report) == ["parse", "normalise", "deduplicate", "balance"]
    assert report["balance"]["after"] == {"1": {"disgust": 8}}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("new --steps parse", "has no replies"),
        ("new --steps split", "run the earlier steps"),
        ("new --replies absent.txt", "absent.txt"),
        ("raw.txt --replies raw.txt", "raw.txt: File exists"),
    ],
)
def test_a_missing_input_is_explained(raw, emotrace, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    status, _, errors = emotrace("generate", *arguments.split())
    assert status == 1
    assert message in errors


@pytest.mark.parametrize(
    ("options", "message"),
    [("--model llm", "name a server"), ("--steps balance --quantiles 2", "between 0 and 1")],
)
def test_bad_options_are_refused(tmp_path, capsys, options, message):
    with pytest.raises(SystemExit):
        main([str(tmp_path), *options.split()])
    assert message in capsys.readouterr().err


def test_the_published_report_is_what_the_real_replies_give(tmp_path, pytestconfig):
    raw = Path(os.environ.get("EMOTRACE_DATA", "")) / "segmentation" / "raw_data_new.txt"
    if not raw.exists():
        pytest.skip("needs the segmentation corpus in EMOTRACE_DATA")
    main([str(tmp_path), "--replies", str(raw)])
    assert load(tmp_path, "report") == load(pytestconfig.rootpath / "results/generation", "llama2")


@pytest.mark.parametrize(
    ("flags", "sent"),
    [
        ("", {}),
        ("--temperature 0 --max-tokens 9", {"temperature": 0, "max_tokens": 9}),
        ("--max-completion-tokens 9", {"max_completion_tokens": 9}),
    ],
)
def test_only_the_sampling_settings_that_were_given_are_sent(flags, sent, llm, generate):
    generate(llm, f"--requests 1 --steps prompt {flags}")
    [(request, _)] = llm.log
    assert {k: v for k, v in request.json.items() if k not in ("model", "messages")} == sent
