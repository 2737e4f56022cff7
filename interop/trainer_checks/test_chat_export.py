"""TRL trains on what `berth export --format chat` writes, by the example in the docs."""

import json
import math
import re
import subprocess
from pathlib import Path
from typing import Any

import pytest

ROOT = Path(__file__).resolve().parents[2]
SECTION = (ROOT / "docs/sweeps.md").read_text().split("## Export transcripts for fine-tuning")[1]
EXAMPLE = dict(re.findall(r"^```(\w+)\n(.*?)^```", SECTION, re.DOTALL | re.MULTILINE))


def berth(*arguments: str) -> None:
    subprocess.run([ROOT / "berth", *arguments], check=True, timeout=600)


def test_trl_trains_on_the_export(
    tiny_model: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")
    # Calls with different parameters, which a table of fixed columns would fill out with nulls.
    tasks = ["-i", "*currency_lookup_t0", "-i", "*depth2_order_count_t0"]
    berth("run", "flowbench", *tasks, "-o", "runs/new")
    berth(*EXAMPLE["sh"].split()[1:])
    names: dict[str, Any] = {"model": str(tiny_model)}

    exec(EXAMPLE["python"], names)

    trainer = names["trainer"]
    lines = [json.loads(line) for line in Path("train.jsonl").read_bytes().splitlines()]
    assert len(lines) == 2
    for line, row in zip(lines, trainer.train_dataset, strict=True):
        seen = trainer.processing_class.decode(row["input_ids"])
        calls = re.findall(r"<tool_call>\n(.*)\n</tool_call>", seen.split("<|im_end|>", 1)[1])
        assert [json.loads(call) for call in calls] == [
            call["function"] for said in line["messages"] for call in said.get("tool_calls", [])
        ]
        tools = seen.split("<tools>\n")[1].split("\n</tools>")[0].splitlines()
        assert [json.loads(tool) for tool in tools] == line["tools"]
        assert seen.rstrip().endswith(line["messages"][-1]["content"] + "<|im_end|>")
    # A random model starts with no preference among the tokens.
    chance = math.log(len(trainer.processing_class))
    assert trainer.state.log_history[-1]["train_loss"] == pytest.approx(chance, rel=0.05)
    assert trainer.state.global_step == 3
