"""Runs against the scripted model: beside Inspect AI, and against the limit that a delay sets."""

import json
import math
import subprocess
import sys
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from measure import LAUNCHER, TASKS, Timed, median_seconds, require, timed, verdict

HERE = Path(__file__).resolve().parent
ATTEMPTS = 10
TRIALS = 300 * ATTEMPTS
REPLIES = 3


@contextmanager
def scripted_model(delay: float) -> Iterator[str]:
    command = [sys.executable, str(HERE / "scripted_model.py"), str(TASKS), str(delay)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            yield f"http://127.0.0.1:{int(server.stdout.readline())}/v1"
        finally:
            server.terminate()


def served(address: str) -> Any:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as reply:
        return json.load(reply)


def berth(address: str, concurrency: int, folder: Path) -> Timed:
    model = ["-m", "openai/scripted", "--base-url", address]
    flags = ["-k", ATTEMPTS, "-n", concurrency, "-o", folder, "--json"]
    return timed(LAUNCHER, "run", "flowbench", "--tasks", TASKS, *model, *flags)


def write_work(scratch: Path) -> Path:
    """Gives Inspect the prompts, answers and tool schemas that Berth uses."""
    timed(LAUNCHER, "run", "flowbench", "--tasks", TASKS, "-o", scratch / "oracle")
    lines = (scratch / "oracle" / "trials.jsonl").read_text(encoding="utf-8").splitlines()
    tasks = [
        {"id": trial["task_id"], "prompt": trial["instruction"], "gold": trial["answer"]}
        for trial in map(json.loads, lines)
        if trial["status"] == "scored"
    ]
    tools = timed(LAUNCHER, "flowbench", "tools", "--json").json()
    work = scratch / "work.json"
    work.write_text(json.dumps({"tasks": tasks, "tools": tools}), encoding="utf-8")
    return work


def beside_inspect(scratch: Path) -> None:
    work = write_work(scratch)
    with scripted_model(0) as address:

        def inspect(attempts: int, concurrency: int) -> Timed:
            script = HERE / "inspect_flowbench.py"
            flags = [work, address, attempts, concurrency, scratch / "logs"]
            return timed(sys.executable, script, *flags, XDG_DATA_HOME=str(scratch))

        # The first start compiles Python's modules.
        timed(sys.executable, "-c", "import inspect_ai, openai")
        pilots = {count: round(inspect(1, count).seconds, 1) for count in (1, 4, 16, 64)}
        best = min(pilots, key=lambda count: pilots[count])
        served(address)
        theirs = inspect(ATTEMPTS, best)
        require(served(address)["requests"] == TRIALS * REPLIES, "Inspect made other requests")

        def ours(number: int) -> Timed:
            run = berth(address, 16, scratch / f"berth-{number}")
            require(served(address)["requests"] == TRIALS * REPLIES, "Berth made other requests")
            require(run.json()["scored"] == theirs.json()["scored"] == TRIALS, "trials are missing")
            require(math.isclose(run.json()["mean"], theirs.json()["mean"]), "the means differ")
            return run

        seconds = median_seconds(3, ours)
    print(f"Inspect AI {version('inspect-ai')}, seconds for one attempt by concurrency: {pilots}")
    ratio = theirs.seconds / seconds
    figure = f"Berth {seconds:.1f} s, Inspect {theirs.seconds:.1f} s at {best}: {ratio:.1f}x"
    verdict(f"{TRIALS} trials with no delay", figure, "40x", ratio >= 40)


def against_the_delay(scratch: Path) -> None:
    delay, concurrency = 0.5, 256
    with scripted_model(delay) as address:
        run = berth(address, concurrency, scratch / "run")
        requests = served(address)
    require(requests["requests"] == TRIALS * REPLIES, "Berth made other requests")
    require(run.json()["scored"] == TRIALS, "trials are missing")
    limit = TRIALS / concurrency * REPLIES * delay
    busy = requests["seconds"] + delay
    figure = (
        f"the limit is {limit:.1f} s; first request to last reply "
        f"{busy:.1f} s, {limit / busy:.1%}; "
        f"whole process {run.seconds:.1f} s, {limit / run.seconds:.1%}"
    )
    verdict(f"{TRIALS} trials at 500 ms a reply", figure, "90% while running", limit / busy >= 0.9)
