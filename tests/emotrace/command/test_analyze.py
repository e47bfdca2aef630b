import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

CHAT = Path(__file__).parents[3] / "examples" / "chat.txt"
SUPPORT = CHAT.with_name("support.csv")
COMMAND = [sys.executable, "-m", "emotrace", "analyze"]


def test_analysis_never_imports_torch():
    code = (
        "import sys; from emotrace.command import main; main(['analyze', '--text', 'Hello']);"
        "assert 'onnxruntime' in sys.modules and "
        "not {'torch', 'transformers', 'sklearn', 'scipy'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_training_command_without_the_extra_names_it():
    code = (
        "import sys; sys.modules.update(torch=None, transformers=None);"
        "from emotrace.command import main; sys.exit(main(['fit']))"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert "needs the train extra" in run.stderr


def test_output_reads_back_as_input(emotrace, tmp_path):
    assert emotrace("analyze", CHAT, "-o", tmp_path / "first.jsonl")[0] == 0
    first = (tmp_path / "first.jsonl").read_text()
    assert emotrace("analyze", tmp_path / "first.jsonl", "--format", "jsonl")[1] == first
    assert json.loads(first)["flips"]


def test_standard_input_gives_what_a_file_gives(emotrace):
    piped = subprocess.run(
        [*COMMAND, "-", "--format=jsonl"], stdin=CHAT.open(), capture_output=True
    )
    from_file = emotrace("analyze", CHAT, "--format=jsonl")[1]
    assert json.loads(piped.stdout)["turns"] == json.loads(from_file)["turns"]


def test_a_failed_run_leaves_the_output_as_it_was(emotrace, tmp_path):
    (broken := tmp_path / "broken.jsonl").write_text('{"turns": [{"text": "Hi"}]}\n' * 900 + "{")
    (output := tmp_path / "out.csv").write_text("precious")
    status, _, errors = emotrace("analyze", broken, "-o", output)
    assert (status, errors.count("\n")) == (1, 1)
    assert "broken.jsonl, line 901" in errors
    assert output.read_text() == "precious"
    assert len(list(tmp_path.iterdir())) == 2


def test_an_error_message_does_not_pass_on_escape_codes(emotrace, tmp_path):
    (path := tmp_path / "a.jsonl").write_text(json.dumps({"id": "\x1b[2J", "turns": ["Hi"]}))
    errors = emotrace("analyze", path, "--given-emotions")[2]
    assert errors.startswith("emotrace: ␛[2J: none of its turns")


def test_an_output_never_overwrites_its_input_under_any_name(emotrace, tmp_path):
    source = Path(shutil.copy(CHAT, tmp_path))
    (link := tmp_path / "link.txt").symlink_to(source)
    assert emotrace("analyze", source, "-o", link)[0] == 1
    assert subprocess.run([*COMMAND, "-", "-o", link], stdin=source.open()).returncode == 1
    assert source.read_bytes() == CHAT.read_bytes()


@pytest.mark.parametrize("ending", ["closed pipe", "interrupt"])
def test_a_long_job_ends_quietly(ending, tmp_path):
    lines = (json.dumps({"turns": [{"text": f"Message {n}"}]}) for n in range(20_000))
    (path := tmp_path / "many.jsonl").write_text("\n".join(lines))
    process = subprocess.Popen(
        [*COMMAND, path],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # `&` would ignore it
    )
    process.stdout.readline()
    if ending == "interrupt":
        process.send_signal(signal.SIGINT)
        process.stdout.read()
    process.stdout.close()
    assert process.stderr.read() == b""
    assert process.wait() == (130 if ending == "interrupt" else 141)


def test_other_columns_travel_through_and_read_back(emotrace, tmp_path):
    emotrace("analyze", SUPPORT, "-o", tmp_path / "first.csv")
    emotrace("analyze", tmp_path / "first.csv", "-o", tmp_path / "second.csv")
    assert (tmp_path / "first.csv").read_bytes() == (tmp_path / "second.csv").read_bytes()
    line = emotrace("analyze", SUPPORT, "--format=jsonl")[1].splitlines()[0]
    expected = {"agent": "Priya", "product": "kettle", "rating": "1"}
    assert json.loads(line)["turns"][0]["columns"] == expected


def test_the_example_shows_what_sets_people_off_and_how_agents_compare(emotrace):
    output = emotrace("analyze", SUPPORT, "--per", "conversation", "--by", "Agent")[1]
    assert "ten working days" in output.partition("Before a negative flip")[2]
    assert output.partition("By agent\n")[2].splitlines()[1].startswith("Priya")


def test_rows_stay_rows_when_groups_are_compared(emotrace):
    _, output, errors = emotrace("analyze", SUPPORT, "--by=product", "--format=jsonl")
    assert all(json.loads(line)["turns"] for line in output.splitlines())
    assert "By product" in errors


def test_an_unknown_column_is_refused_with_the_choices(emotrace):
    status, output, errors = emotrace("analyze", SUPPORT, "--by=team")
    assert (status, output) == (1, "")
    assert "agent, product, rating" in errors
