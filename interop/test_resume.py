"""Real processes that are killed, interrupted, doubled or short of disk."""

import contextlib
import json
import os
import random
import re
import resource
import shlex
import shutil
import signal
import subprocess
import threading
import time
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from conftest import LAUNCHER


@pytest.fixture
def model():
    """Answers with its region's currency. It keeps the instruction of each trial that starts."""
    state = SimpleNamespace(asked=[], goes=threading.Event())
    state.goes.set()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            with contextlib.suppress(OSError, ValueError):
                self.answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

        def answer(self, request):
            instruction = request["messages"][0]["content"]
            luck = zlib.crc32(instruction.encode())
            if len(request["messages"]) == 1:
                state.asked.append(instruction)
                region = re.search(r"\b(NA|EU|APAC|LATAM)\b", instruction)[0]
                call = {"name": "region_currency", "arguments": json.dumps({"region": region})}
                # A long turn is stored as a file of its own.
                message = {"content": "hm " * (luck % 5000), "tool_calls": [{"function": call}]}
            else:
                state.goes.wait()
                message = {"content": request["messages"][-1]["content"]}
            usage = {"prompt_tokens": 100, "completion_tokens": 10}
            reply = {"choices": [{"message": message, "finish_reason": "stop"}], "usage": usage}
            time.sleep(0.01)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        state.run = ["run", "flowbench", "-m", "openai/m", "--base-url", url, "--json"]
        yield state
        state.goes.set()
        server.shutdown()


@contextlib.contextmanager
def started(*args, file_limit=None):
    """In a group of its own, as at a terminal."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}

    def prepare():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if file_limit:
            resource.setrlimit(resource.RLIMIT_FSIZE, (file_limit, file_limit))

    command = [LAUNCHER, *map(str, args)]
    with subprocess.Popen(command, process_group=0, preexec_fn=prepare, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(process, condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert process.poll() is None, process.communicate()
        assert time.monotonic() < deadline
        time.sleep(0.002)


def whole_lines(folder):
    log = folder / "trials.jsonl"
    lines = log.read_bytes().split(b"\n")[:-1] if log.exists() else []
    return [json.loads(line) for line in lines]


def results(folder):
    counted = [line for line in whole_lines(folder) if line["status"] in ("scored", "agent_failed")]
    return [(line["task_id"], line["attempt"]) for line in counted]


@pytest.mark.slow
@pytest.mark.parametrize(("kills", "tasks"), [(6, 60), (50, 279)])
def test_kills_lose_no_work_and_repeat_none(berth, model, tmp_path, kills, tasks):
    command = [*model.run, "--sample", tasks, "-k", 2, "-n", 3]
    folder = tmp_path / "killed"
    dice = random.Random(kills)

    for kill in range(kills + 1):
        lines = whole_lines(folder)
        stored = {(line["task_id"], line["attempt"]): line for line in lines if "answer" in line}
        model.asked.clear()
        if kill == kills:
            resumed = berth(*command, "-o", folder)
            assert len(model.asked) == 2 * tasks - len(stored) > 0
        else:
            with started(*command, "-o", folder) as process:
                # One in five falls in the start, while the plan and the log are opened.
                if kill % 5 == 0:
                    wait_until(process, (folder / ".lock").exists)
                    deadline = time.monotonic() + (dice.uniform(0.3, 2) if kill else 0)
                    wait_until(process, lambda at=deadline: model.asked or time.monotonic() > at)
                else:
                    count = dice.randint(1, 12)
                    wait_until(process, lambda count=count: len(model.asked) >= count)
                    time.sleep(dice.uniform(0, 0.03))
                process.kill()
                assert process.wait() == -signal.SIGKILL
        done = [line["instruction"] for line in stored.values()]
        for instruction in model.asked:
            assert model.asked.count(instruction) + done.count(instruction) <= 2
        assert whole_lines(folder)[: len(lines)] == lines

    assert len(results(folder)) == len(set(results(folder))) == 2 * tasks
    assert resumed.stdout == berth(*command, "-o", "unbroken").stdout
    assert json.loads(resumed.stdout)["mean"] > 0
    assert not list(folder.rglob("*.tmp"))


@pytest.mark.parametrize("substrate", ["tools", pytest.param("code", marks=pytest.mark.slow)])
def test_ctrl_c_stops_cleanly_and_a_second_writer_is_refused(berth, model, tmp_path, substrate):
    command = [*model.run, "--sample", 30, "--substrate", substrate, "-o", tmp_path / "run"]
    with started(*command) as process:
        wait_until(process, lambda: len(model.asked) > 8)
        model.goes.clear()
        assert "another run is writing here" in berth(*command, status=2).stderr
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)

    stopped = json.loads(out)
    assert process.returncode == 130
    assert f"To go on, give the command again with -o {tmp_path / 'run'}" in err
    assert stopped["scored"] > 0 and stopped["not_run"] > 0 and stopped["agent_failed"] == 0
    assert (tmp_path / "run/report.html").exists()
    model.goes.set()
    model.asked.clear()
    assert json.loads(berth(*command).stdout)["scored"] == 30
    assert len(model.asked) == 30 - stopped["scored"]


@pytest.mark.parametrize("flags", ["--exec PROGRAM", "-a baseline --judge command:PROGRAM"])
def test_a_program_that_ctrl_c_ends_earns_no_zero(tmp_path, flags):
    mark = tmp_path / "marks/started"
    mark.parent.mkdir()
    words = [word.replace("PROGRAM", f"touch {mark}; sleep 60") for word in flags.split()]
    mount = ["--exec-mount", f"{mark.parent}:rw"] if "--exec" in words else []
    command = ["run", "userbench", *words, *mount, "--json"]
    with started(*command, "--cache", tmp_path / "cache", "-o", tmp_path / "run") as process:
        wait_until(process, mark.exists)
        os.killpg(process.pid, signal.SIGINT)
        out, _ = process.communicate(timeout=60)

    assert json.loads(out)["mean"] is None


def test_a_full_workspace_earns_no_zero(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    own_mounts = ["unshare", "--map-root-user", "--mount"]
    mount = ["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", disk]
    if not shutil.which("unshare") or subprocess.run([*own_mounts, *mount]).returncode:
        pytest.skip("needs to mount a small disk in a namespace")
    agent = f"cat /dev/zero >{disk}/other; echo ok >answer.txt"
    run = [
        LAUNCHER,
        "run",
        "userbench",
        "-l",
        "1",
        "--exec",
        agent,
        "--json",
        "-o",
        tmp_path / "run",
    ]

    done = subprocess.run(
        [*own_mounts, "sh", "-c", " && ".join(shlex.join(map(str, part)) for part in (mount, run))],
        env=os.environ | {"JAVA_OPTS": f"-Djava.io.tmpdir={disk}"},
        capture_output=True,
    )

    assert json.loads(done.stdout)["unscored"] == 1


def test_a_full_disk_is_an_error_that_loses_nothing(berth, tmp_path):
    folder = tmp_path / "run"
    command = ["run", "flowbench", "--sample", 60, "--json", "-o"]
    with started(*command, folder, file_limit=80_000) as process:
        _, err = process.communicate(timeout=120)

    before = whole_lines(folder)
    assert process.returncode == 1
    assert "trials.jsonl: cannot be written" in err and "To go on" in err and "\tat " not in err
    assert 0 < len(results(folder)) < 60
    assert berth(*command, folder).stdout == berth(*command, "unbroken").stdout
    assert whole_lines(folder)[: len(before)] == before
