"""The analyst's path: analyse, correct, evaluate, adapt."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from emotrace.runtime.bundle import DEFAULT

SUPPORT = Path(__file__).parents[3] / "examples" / "support.csv"


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(path, table, **dialect):
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, table[0], **dialect)
        writer.writeheader()
        writer.writerows(table)
    return path


@pytest.fixture
def scores(emotrace):
    def scores(*arguments):
        status, output, errors = emotrace("evaluate", *arguments, "--format=json")
        assert status == 0, errors
        return json.loads(output)

    return scores


@pytest.fixture
def ours(emotrace, tmp_path):
    emotrace("analyze", SUPPORT, "-o", tmp_path / "ours.csv")
    return rows(tmp_path / "ours.csv")


def test_our_csv_edited_in_a_spreadsheet_reads_back(ours, scores, tmp_path):
    ours[3]["emotion"] = ours[20]["emotion"] = " Bored"
    found = scores(save(tmp_path / "edited.csv", ours, delimiter=";"))
    assert (found["turns"], len(found["disagreements"])) == (len(ours), 2)
    assert found["labels"]["bored"]["turns"] == 2
    assert f"2 of {len(ours)} were corrected" in found["notes"][-1]


def test_once_rows_are_marked_only_they_and_the_corrections_count(ours, scores, tmp_path):
    ours[0]["checked"], ours[1]["checked"], ours[2]["checked"] = "TRUE", "x", "FALSE"
    ours[40]["emotion"] = "bored"
    found = scores(save(tmp_path / "edited.csv", ours))
    assert (found["turns"], found["accuracy"]) == (3, 0.6667)


def test_our_workbook_reads_back(emotrace, scores, tmp_path):
    emotrace("analyze", SUPPORT, "-o", path := tmp_path / "ours.xlsx")
    sheet = (workbook := openpyxl.load_workbook(path)).active
    sheet.cell(2, [cell.value for cell in sheet[1]].index("checked") + 1, True)
    sheet["F5"] = "bored"
    workbook.save(path)
    assert scores(path)["accuracy"] == 0.5


def test_the_pages_corrections_read_back(scores, tmp_path):
    (path := tmp_path / "corrections.csv").write_text(
        "\ufeffconversation,turn,speaker,time,text,emotion,predicted,checked\r\n"
        "c,0,Ana,,Hello,neutral,neutral,\r\nc,1,Ben,,'=1+1,bored,neutral,yes\r\n",
        encoding="utf-8",
    )
    found = scores(path)
    assert (found["turns"], found["disagreements"][0]["text"]) == (1, "=1+1")


def test_the_report_and_the_disagreements_match_the_json(emotrace, scores, tmp_path):
    found = scores(SUPPORT)
    output = emotrace("evaluate", SUPPORT, "--disagreements", tmp_path / "wrong.csv")[1]
    assert f"kappa        {found['kappa']:.3f}" in output
    assert "The model never answers confusion" in output
    texts = [row["text"] for row in rows(tmp_path / "wrong.csv")]
    assert texts == [each["text"] for each in found["disagreements"]]


def test_adapting_the_example_gives_a_better_model_without_torch(scores, tmp_path):
    code = "import sys; from emotrace.command import main; assert not main();"
    command = [sys.executable, "-c", code + "assert 'torch' not in sys.modules"]
    run = subprocess.run([*command, "adapt", SUPPORT, "-o", tmp_path], capture_output=True)
    assert (run.returncode, b"cross-validated by conversation" in run.stdout) == (0, True)
    assert scores(SUPPORT, "--model", tmp_path)["macro_f1"] > scores(SUPPORT)["macro_f1"]


def test_a_model_that_is_no_better_is_scored_but_not_written(emotrace, ours, tmp_path):
    status, output, errors = emotrace("adapt", tmp_path / "ours.csv", "-o", tmp_path / "model")
    assert (status, (tmp_path / "model").exists()) == (1, False)
    assert "accuracy      1.000" in output
    assert "no model was written" in errors


def test_adapting_overwrites_neither_its_source_nor_other_files(emotrace, tmp_path):
    (precious := tmp_path / "manifest.json").write_text("precious")
    for target in (DEFAULT, tmp_path, precious):
        status, output, errors = emotrace("adapt", SUPPORT, "-o", target)
        assert (status, output, errors.count("\n")) == (1, "", 1)
    assert precious.read_text() == "precious"


def test_a_bad_file_among_several_stops_adapting(emotrace, tmp_path):
    assert emotrace("adapt", SUPPORT, tmp_path / "missing.csv", "-o", tmp_path / "model")[0] == 1
    assert not (tmp_path / "model").exists()
