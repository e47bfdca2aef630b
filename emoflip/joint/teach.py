"""`emotrace teach`: keep what large teachers say, so that a student can learn without them."""

import argparse
from dataclasses import replace
from pathlib import Path

import torch
import yaml

from emoflip.joint.lessons import SUFFIX, Lessons
from emoflip.joint.lineage import corpora_behind
from emotrace.errors import EmotraceError
from emotrace.training.quiet import quiet_libraries
from emotrace.training.runs import recipes


def teach(config: Path, file: Path, checkpoints: list[str]) -> Lessons:
    """Write their mean answers for the corpora that the config gives `file` as a teacher."""
    student = yaml.safe_load(config.read_text("utf-8"))
    teachers = student.get("model", {}).get("init_args", {}).get("teachers") or {}
    corpora = {corpus for corpus, paths in teachers.items() if file in map(Path, paths)}
    if file.suffix != SUFFIX or not corpora or "class_path" not in student.get("data", {}):
        raise EmotraceError(f"{config} must name its data, and {file} as a {SUFFIX} of `teachers`")
    training = recipes.datamodule(student["data"]).records("train")
    records = [record for record in training if record.corpus in corpora]
    device = torch.accelerator.current_accelerator(True) or torch.device("cpu")
    given = [Lessons.given_by(path, records, device) for path in checkpoints]
    behind = sorted(set().union(*map(corpora_behind, checkpoints)))
    lessons = replace(Lessons.mean(given, given[0].labels), learnt_from=behind)
    lessons.save(file)
    return lessons


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("emotrace teach", description="Write a file of lessons.")
    parser.add_argument("config", type=Path, help="the student's, with its data and `teachers`")
    parser.add_argument("file", type=Path, help="the one of its `teachers` to write")
    parser.add_argument("checkpoints", nargs="+", help="the models to ask")
    options = parser.parse_args(arguments)
    with quiet_libraries():
        lessons = teach(**vars(options))
    print(f"Wrote {options.file}, with lessons for {len(lessons.rows):,} records.")
