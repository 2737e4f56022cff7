"""What the sandbox adds to a trial, and the gateway to a request."""

import shlex
import sys
from pathlib import Path

from measure import LAUNCHER, TASKS, Timed, median_seconds, require, timed, verdict

from provider_server import Turn, running
from scripted_models import scored_trials

AT_ONCE = 64


def run(folder: Path, command: str, *flags: object) -> Timed:
    tasks = ["run", "flowbench", "--tasks", TASKS, "-o", folder, "--json"]
    return timed(LAUNCHER, *tasks, "--exec", command, *flags)


def sandbox_and_gateway(scratch: Path) -> None:
    with running(lambda _: Turn("A reply of a few events.")) as server:
        gateway = ["--gateway", "-m", "openai/m", "--base-url", server.url]
        trials(scratch, gateway)
        requests(scratch, gateway, server.url + "/v1")
        many_at_once(scratch, gateway)


def trials(scratch: Path, gateway: list[str]) -> None:
    def milliseconds(name: str, *flags: str) -> float:
        def once(number: int) -> Timed:
            return run(scratch / f"{name}{number}", "echo 1", "-n", 1, *flags)

        return median_seconds(3, once) / 300 * 1000

    bare = milliseconds("bare", "--sandbox", "none")
    for name, flags in {"the sandbox": [], "the sandbox with a gateway": gateway}.items():
        added = milliseconds(name, *flags) - bare
        verdict(f"{name}, to a trial of {bare:.0f} ms", f"{added:.0f} ms", "50 ms", added <= 50)


def requests(scratch: Path, gateway: list[str], address: str) -> None:
    def milliseconds(name: str, *flags: str) -> float:
        command = shlex.join(
            [sys.executable, str(Path(__file__).with_name("timed_requests.py")), address]
        )
        run(scratch / name, command, "-l", 1, "--max-turns", 1000, *flags)
        return float(scored_trials(scratch / name)[0]["answer"])

    direct = milliseconds("direct")
    added = milliseconds("relayed", *gateway) - direct
    verdict(f"the gateway, to a request of {direct:.1f} ms", f"{added:.1f} ms", "5 ms", added <= 5)


def many_at_once(scratch: Path, gateway: list[str]) -> None:
    meeting = scratch / "meeting"
    meeting.mkdir()
    place = shlex.quote(str(meeting))
    # None can end until all have begun.
    command = (
        f"mktemp -p {place} >&2; until [ $(ls {place} | wc -l) -eq {AT_ONCE} ]; do sleep 0.5; done"
    )
    flags = ["-l", AT_ONCE, "-n", AT_ONCE, "--timeout", 120, "--exec-mount", f"{meeting}:rw"]
    done = run(scratch / "many", command + "; berth-tool region_currency EU", *flags, *gateway)
    answers = [trial["answer"] for trial in scored_trials(scratch / "many")]
    require(answers == ["EUR"] * AT_ONCE, f"{AT_ONCE} sandboxed trials did not run at once")
    print(f"{AT_ONCE} sandboxed trials at once, each with a gateway: {done.seconds:.1f} s")
