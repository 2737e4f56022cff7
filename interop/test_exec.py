"""What only a real process shows of the exec agent: its environment, folder and signals."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from conftest import LAUNCHER, ROOT, read_lines

CURRENCY_AGENT = """#!/bin/sh
region=$(sed -n 's/.*region \\([A-Z]*\\) .*/\\1/p')
berth-tool submit "$(berth-tool region_currency --region "$region")"
"""


def answers(tmp_path):
    return [line["answer"] for line in read_lines(tmp_path / "r/predictions.jsonl")]


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("gave up waiting")


def test_the_scripts_that_an_agent_is_given_pass_shellcheck():
    scripts = ROOT / "integrations/mcp/src/main/resources/dev/berth/mcp"
    subprocess.run(
        ["shellcheck", *(scripts / name for name in ("berth-tool", "enter", "launch"))], check=True
    )
    subprocess.run(["perl", "-wc", scripts / "relay"], check=True)


def test_a_relative_script_solves_tasks(berth, tmp_path):
    (tmp_path / "ajanı.sh").write_text(CURRENCY_AGENT)
    (tmp_path / "ajanı.sh").chmod(0o755)
    command = ["run", "flowbench", "-i", "*currency_lookup*", "--exec", "./ajanı.sh", "-o", "r"]
    done = berth(*command, env={"LANG": "C", "LC_ALL": "C"})

    assert "4 of 4 trials passed" in done.stdout
    assert "was sandboxed, but had the host's network" in done.stdout
    assert done.stderr == "Storing the run in r\nFull report: r/report.html\n"


def test_a_script_that_cannot_run_is_no_score(berth, tmp_path):
    (tmp_path / "agent.sh").write_text(CURRENCY_AGENT)
    done = berth("run", "flowbench", "--exec", "./agent.sh", "--json", status=1)

    assert json.loads(done.stdout)["mean"] is None


def test_the_salt_and_judges_keys_are_not_inherited(berth, tmp_path):
    salt = "a salt that is long enough"
    names = "BERTH_SALT COPY SIMBENCH_JUDGE GEMINI_API_KEY CURSOR_API_KEY"
    env = dict.fromkeys(names.split(), "made-up") | {"BERTH_SALT": salt, "COPY": f"({salt})"}
    agent = f'for name in {names}; do printenv "$name" >/dev/null && echo "$name"; done'
    flags = ["-l", 1, "--exec", agent, "--exec-env", "CURSOR_API_KEY", "-o", "r"]
    berth("run", "flowbench", *flags, env=env)

    assert answers(tmp_path) == ["CURSOR_API_KEY"]
    berth("run", "flowbench", "--exec", "true", "--exec-env", "BERTH_SALT", status=2)


def test_a_task_with_a_portal_gives_its_address(berth, tmp_path):
    fetch = "import os, urllib.request as r; print(r.urlopen(os.environ['BERTH_PORTAL_URL']).url)"
    berth("run", "deepdesk", "-l", 1, "--exec", f"'{sys.executable}' -c \"{fetch}\"", "-o", "r")

    assert read_lines(tmp_path / "r/trials.jsonl")[-1]["answer"].startswith("http://127.0.0.1:")


def processes_with(word):
    found = []
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):
            found += [file.parent.name] * (file.read_bytes().split(b"\0")[1:2] == [word.encode()])
    return found


@pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="needs /proc")
@pytest.mark.parametrize("sandbox", ["bubblewrap", pytest.param("none", marks=pytest.mark.slow)])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_berth_ends_the_agent_and_scores_nothing(tmp_path, stop, sandbox):
    # With no sandbox, only the process group can be reached once Berth is killed outright.
    escape = "" if (stop, sandbox) == (signal.SIGKILL, "none") else "setsid"
    seconds = f"300.{os.getpid()}{stop}"
    agent = f"echo 1; ({escape} sleep {seconds} &); sleep {seconds}"
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    with subprocess.Popen(
        [LAUNCHER, "run", "flowbench", "-n", "1", "--exec", agent, "--sandbox", sandbox, "-o", "r"],
        cwd=tmp_path,
        env=os.environ | {"JAVA_OPTS": f"-Djava.io.tmpdir={temporary}"},
        # A shell's background job inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        try:
            wait_until(lambda: len(processes_with(seconds)) == 2)
            run.send_signal(stop)
            run.wait(timeout=120)
        finally:
            run.kill()

    wait_until(lambda: not processes_with(seconds))
    assert {trial["status"] for trial in read_lines(tmp_path / "r/trials.jsonl")} <= {"unscored"}
    assert stop == signal.SIGKILL or not list(temporary.iterdir())
