"""Scripts that play a model behind the loopback servers."""

import json
import re
from pathlib import Path
from typing import Any

from provider_server import Call, Conversation, Json, Script, Turn

THOUGHT = "The tools will know, señor."
# FlowBench's four shortest tasks, one for each region.
CURRENCIES = ["run", "flowbench", "-i", "*currency_lookup*"]
CURRENCY_OF = {"NA": "USD", "EU": "EUR", "APAC": "JPY", "LATAM": "BRL"}


def region_of(conversation: Conversation) -> str:
    return str(re.findall(r"region (\w+)", conversation.instruction)[0])


def looks_up_the_currency(conversation: Conversation) -> Turn:
    if conversation.results:
        return Turn(conversation.results[-1].strip('"'), thought=THOUGHT)
    call = Call("region_currency", {"region": region_of(conversation)})
    return Turn("Let me look 🙂", [call], THOUGHT)


def scored_trials(run: Path) -> list[Json]:
    lines = map(json.loads, (run / "trials.jsonl").read_bytes().splitlines())
    return [trial for trial in lines if trial["status"] == "scored"]


def stored_part(run: Path, trial: Json, name: str) -> Any:
    if name in trial:
        return trial[name]
    text = (run / "artifacts" / trial[f"{name}_file"]).read_text(encoding="utf-8")
    return json.loads(text)["steps"] if name == "steps" else text


def replaying(oracle: Path, calls_a_turn: int = 5) -> Script:
    """Makes the calls of a stored run, and answers only if each had its stored result."""
    transcripts = {
        stored_part(oracle, trial, "instruction"): (stored_part(oracle, trial, "steps"), trial)
        for trial in scored_trials(oracle)
    }

    def script(conversation: Conversation) -> Turn:
        steps, trial = transcripts[conversation.instruction]
        for step, result in zip(steps, conversation.results, strict=False):
            if result != step["result"] and json.loads(result) != step["result"]:
                return Turn(f"{step['tool']} gave {result}")
        coming = steps[len(conversation.results) :][:calls_a_turn]
        calls = [Call(step["tool"], step["arguments"]) for step in coming]
        return Turn("On it." if calls else trial["answer"], calls, THOUGHT)

    return script
