"""spark-submit on Spark's own distribution, with two executor JVMs on loopback."""

import contextlib
import filecmp
import json
import os
import re
import signal
import subprocess
import time
from collections import Counter
from pathlib import Path

import pytest

from conftest import ROOT, read_lines
from provider_server import serving

pytestmark = pytest.mark.slow

DISTRIBUTION = ROOT / "interop/.spark/pyspark"
SALT = "salt-of-the-held-out-split-9c41e7"
KEY = "key-of-the-model-5b20d8a6"
SETTINGS = {
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.master.rest.enabled": "false",
    "spark.eventLog.enabled": "true",
    "spark.eventLog.compress": "false",
    # So that a secret is not hidden by luck of its name.
    "spark.redaction.regex": "matches-nothing",
    "spark.log.level": "DEBUG",
}


@pytest.fixture
def submit(berth, tmp_path):
    """Starts the run that these flags of berth run describe, in a process group of its own."""
    home = tmp_path / "spark"
    (home / "events").mkdir(parents=True)
    (home / "RELEASE").touch()
    (home / "jars").symlink_to(DISTRIBUTION / "jars")
    [main] = ROOT.glob("integrations/spark/target/spark/berth-spark-*.jar")
    jars = ",".join(map(str, ROOT.glob("cli/target/launcher/lib/*.jar")))
    (home / "bin").symlink_to(DISTRIBUTION / "bin")
    env = {"SPARK_HOME": str(home), "SPARK_LOCAL_IP": "127.0.0.1", "SPARK_SCALA_VERSION": "2.13"}
    env |= {"SPARK_LOCAL_DIRS": str(home / "local")}

    @contextlib.contextmanager
    def start(run_flags, *own_flags, **variables):
        spec = berth("run", *run_flags, "--print-spec", env=variables).stdout
        (tmp_path / "spec.json").write_text(spec)
        conf = SETTINGS | {"spark.eventLog.dir": home / "events"}
        command = [home / "bin/spark-submit", "--master", "local-cluster[2,1,1024]"]
        command += [f"--conf={name}={value}" for name, value in conf.items()]
        command += ["--jars", jars, "--class", "dev.berth.spark.SparkMain", main]
        command += ["--spec", "spec.json", "-o", "on-spark", "-n", "4", "--json", *own_flags]
        with (
            (home / "driver.log").open("a") as log,
            (home / "summary.json").open("w") as out,
            subprocess.Popen(
                command,
                cwd=tmp_path,
                env=os.environ | env | variables,
                stdout=out,
                stderr=log,
                process_group=0,
            ) as driver,
        ):
            try:
                yield driver
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(driver.pid, signal.SIGKILL)

    return start


def executors(driver):
    tasks = Path(f"/proc/{driver.pid}/task")
    children = []
    for file in tasks.glob("*/children"):
        with contextlib.suppress(OSError):
            children += file.read_text().split()
    commands = {int(pid): Path(f"/proc/{pid}/cmdline").read_bytes() for pid in children}
    return [pid for pid, command in commands.items() if b"ExecutorBackend" in command]


def wait_for_trials(driver, tmp_path):
    log = tmp_path / "on-spark/trials.jsonl"
    deadline = time.monotonic() + 300
    while not (log.exists() and log.read_bytes().count(b"\n") >= 4):
        assert driver.poll() is None and time.monotonic() < deadline
        time.sleep(0.02)


def events(tmp_path, kind):
    files = (tmp_path / "spark/events").rglob("events_*")
    return [event for file in files for event in read_lines(file) if event["Event"] == kind]


def assert_same_run(tmp_path):
    def verdicts(name):
        lines = read_lines(tmp_path / name / "trials.jsonl")
        final = [line for line in lines if line["status"] in ("scored", "agent_failed")]
        assert set(Counter((line["task_id"], line["attempt"]) for line in final).values()) == {1}
        timeless = [line | {"started_at": None, "elapsed_ms": None} for line in final]
        return sorted(timeless, key=lambda line: (line["task_id"], line["attempt"]))

    assert verdicts("on-spark") == verdicts("here")
    predictions = [file.name for file in (tmp_path / "here").glob("predictions.jsonl")]
    for name in ("run.json", "summary.json", *predictions):
        assert filecmp.cmp(tmp_path / "on-spark" / name, tmp_path / "here" / name, shallow=False)


def assert_nowhere(secret, tmp_path):
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    assert any(file.name == "stderr" and file.stat().st_size for file in files)
    assert [file for file in files if secret.encode() in file.read_bytes()] == []


def finish_without_one_executor(driver, tmp_path):
    wait_for_trials(driver, tmp_path)
    log = tmp_path / "spark/driver.log"
    while len(set(re.findall(rb"Finished task.*executor (\d)", log.read_bytes()))) < 2:
        assert driver.poll() is None
        time.sleep(0.05)
    victim = executors(driver)[0]
    # Frozen first, so that it is sure to hold a batch when it dies.
    os.kill(victim, signal.SIGSTOP)
    time.sleep(3)
    os.kill(victim, signal.SIGKILL)

    assert driver.wait(600) == 0
    assert events(tmp_path, "SparkListenerExecutorRemoved")
    reasons = [end["Task End Reason"]["Reason"] for end in events(tmp_path, "SparkListenerTaskEnd")]
    assert "ExecutorLostFailure" in reasons
    assert json.loads((tmp_path / "spark/summary.json").read_text())["complete"]
    assert_same_run(tmp_path)


def test_a_held_out_flowbench(berth, submit, tmp_path):
    flags = ["flowbench", "-k", 40]
    berth("run", *flags, "-o", "here", env={"BERTH_SALT": SALT})

    with submit(flags, BERTH_SALT=SALT) as driver:
        finish_without_one_executor(driver, tmp_path)

    assert_nowhere(SALT, tmp_path)


def test_deepdesk(berth, submit, tmp_path):
    flags = ["deepdesk", "--seed", "1,2,3,4", "-k", 3]
    berth("run", *flags, "-o", "here")

    with submit(flags) as driver:
        finish_without_one_executor(driver, tmp_path)

    berth("compare", "on-spark", "here")


def test_userbench_with_a_model_and_its_key(berth, submit, tmp_path):
    with serving("looks good", KEY) as (address, _):
        flags = ["userbench", "-k", 40, "-m", "openai/m", "--base-url", address]
        berth("run", *flags, "-o", "here", env={"OPENAI_API_KEY": KEY, "OPENAI_BASE_URL": address})

        with submit(flags, "--secret", "api-key=MINE", MINE=KEY) as driver:
            finish_without_one_executor(driver, tmp_path)

    assert_nowhere(KEY, tmp_path)


def test_the_code_sandbox_starts_on_an_executor(berth, submit, tmp_path):
    flags = ["flowbench", "-l", 3, "--substrate", "code"]
    berth("run", *flags, "-o", "here")

    with submit(flags) as driver:
        assert driver.wait(600) == 0

    assert_same_run(tmp_path)


def test_a_lost_driver_costs_only_what_it_had_not_stored(berth, submit, tmp_path):
    flags = ["flowbench", "-a", "baseline", "-k", 100]
    berth("run", *flags, "-o", "here")
    with submit(flags) as driver:
        wait_for_trials(driver, tmp_path)
    stored = (tmp_path / "on-spark/trials.jsonl").read_bytes().rpartition(b"\n")[0]
    assert json.loads(berth("report", "on-spark", "--json", status=1).stdout)["not_run"] > 0

    with submit(flags) as driver:
        assert driver.wait(600) == 0

    assert (tmp_path / "on-spark/trials.jsonl").read_bytes().startswith(stored)
    assert_same_run(tmp_path)
