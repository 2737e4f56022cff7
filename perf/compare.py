"""Runs the comparisons that its arguments name, or all of them. Start it with perf/run."""

import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import LAUNCHER, ROOT, TASKS, median_seconds, require, timed, verdict
from model_runs import against_the_delay, beside_inspect
from outside_agents import sandbox_and_gateway
from served_episodes import beside_openenv, memory_of_the_server
from workbooks import beside_libreoffice

TARGET_MILLISECONDS = {"plansTyped": 2, "plansThroughTheToolbox": 5, "saltedWorld": 3}


def hot_paths(scratch: Path) -> None:
    results = scratch / "jmh.json"
    java = ["java", f"-Dtasks={TASKS}", "-cp", ROOT / "perf" / "target" / "perf" / "lib" / "*"]
    timed(*java, "org.openjdk.jmh.Main", "-foe", "true", "-rf", "json", "-rff", results)
    for result in json.loads(results.read_text(encoding="utf-8")):
        name, metric = result["benchmark"].split(".")[-1], result["primaryMetric"]
        figure = f"{metric['score']:.2f} ± {metric['scoreError']:.2f} ms"
        if target := TARGET_MILLISECONDS.get(name):
            verdict(name, figure, f"{target} ms", metric["score"] <= target)
        else:
            print(f"{name}: {figure}")


def start_up(scratch: Path) -> None:
    timed(LAUNCHER, "run", "flowbench", "--tasks", TASKS, "-a", "baseline", "-o", scratch / "run")
    flags = ["--tasks", TASKS, "--predictions", scratch / "run" / "predictions.jsonl"]
    ours = median_seconds(11, lambda _: timed(LAUNCHER, "score", "flowbench", *flags))
    bare = median_seconds(11, lambda _: timed("java", "-version"))
    figure = f"{ours:.2f} s; java -version {bare:.2f} s"
    verdict("scoring 300 predictions", figure, "1 s", ours <= 1)


def scale(scratch: Path) -> None:
    heap = {"JAVA_OPTS": "-Xmx256m"}
    seconds: dict[str, list[float]] = {"run": [], "report": [], "resume": []}
    for attempts in (1, 100, 1000):
        folder = scratch / str(attempts)
        run = ["run", "flowbench", "--tasks", TASKS, "-k", attempts, "-o", folder, "--json"]
        commands = {"run": run, "report": ["report", folder, "--json"], "resume": run}
        for name, command in commands.items():
            done = timed(LAUNCHER, *command, **heap)
            require(done.json()["passed"] == 300 * attempts, f"{name} lost trials")
            seconds[name].append(done.seconds)
        size = sum(file.stat().st_size for file in folder.rglob("*"))
        print(f"{300 * attempts} oracle trials take {size / 1e6:.0f} MB")
    for name, (start, small, large) in seconds.items():
        # Less the start, which would weigh ten times as much in the smaller run.
        few, many = (small - start) / 29_700 * 1e6, (large - start) / 299_700 * 1e6
        figure = f"{small:.1f} s and {large:.1f} s; {few:.0f} and {many:.0f} µs a further trial"
        verdict(f"{name} in 256 MB", figure, "at most 20% more", many <= 1.2 * few)


COMPARISONS: dict[str, Callable[[Path], None]] = {
    "jmh": hot_paths,
    "start": start_up,
    "delay": against_the_delay,
    "scale": scale,
    "sandbox": sandbox_and_gateway,
    "workbooks": beside_libreoffice,
    "inspect": beside_inspect,
    "serve": beside_openenv,
    "serve-memory": memory_of_the_server,
}

if __name__ == "__main__":
    names = sys.argv[1:] or list(COMPARISONS)
    require(set(names) <= COMPARISONS.keys(), f"expected some of {', '.join(COMPARISONS)}")
    require(TASKS.is_file(), f"needs FlowBench's tasks in {TASKS}; set BERTH_DATA")
    for name in names:
        with tempfile.TemporaryDirectory(prefix="berth-perf-") as scratch:
            COMPARISONS[name](Path(scratch))
