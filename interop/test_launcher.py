"""What only a real process shows: locales, signals, terminals and pipes."""

import json
import os
import shlex
import signal
import subprocess
import time

import pexpect
import pytest

from conftest import LAUNCHER, ROOT, read_lines

RESULTS = ["run.json", "summary.json", "predictions.jsonl"]


def results_of(berth, tmp_path, name, threads, env):
    done = berth("run", "flowbench", "-a", "baseline", "-k", 2, "-n", threads, "-o", name, env=env)
    trials = {}
    for line in read_lines(tmp_path / name / "trials.jsonl"):
        del line["started_at"], line["elapsed_ms"]
        trials[line["task_id"], line["attempt"]] = line
    return done.stdout, trials, [(tmp_path / name / file).read_bytes() for file in RESULTS]


def test_run_all_needs_no_arguments(berth, tmp_path):
    assert "279 of 279 trials passed" in berth("run", "all").stdout
    assert len(list(tmp_path.glob("runs/*/flowbench/summary.json"))) == 1


@pytest.mark.parametrize(
    "locale", ["tr -Duser.country=TR", pytest.param("ar -Duser.country=EG", marks=pytest.mark.slow)]
)
def test_threads_and_locale_change_no_byte(berth, tmp_path, locale):
    awkward = {"LANG": "C", "LC_ALL": "C", "TZ": "Asia/Kathmandu"}
    awkward["JAVA_TOOL_OPTIONS"] = f"-Duser.language={locale}"

    assert results_of(berth, tmp_path, "çalışma", 16, awkward) == results_of(
        berth, tmp_path, "plain", 1, {}
    )


def test_a_misspelt_class_path_entry_is_refused(berth):
    done = berth("list", "flowbench", env={"BERTH_CLASSPATH": "./*:agnet.jar"}, status=2)

    assert done.stderr == "berth: BERTH_CLASSPATH: agnet.jar: no such file or folder\n"


def test_a_salt_outside_ascii_survives_the_c_locale(berth):
    plain = berth("list", "flowbench", "--salt", "sél 🧂").stdout

    assert berth("list", "flowbench", env={"LC_ALL": "C", "BERTH_SALT": "sél 🧂"}).stdout == plain


def test_a_killed_run_resumes_and_keeps_others_out_meanwhile(berth, tmp_path):
    command = ["run", "flowbench", "-k", "12", "-o", "r", "--json"]
    log = tmp_path / "r/trials.jsonl"
    # In our process group, the kernel would wake it if the shell that started the tests left.
    with subprocess.Popen([LAUNCHER, *command], cwd=tmp_path, start_new_session=True) as first:
        try:
            while not log.exists() or log.stat().st_size < 50_000:
                assert first.poll() is None
                time.sleep(0.01)
            first.send_signal(signal.SIGSTOP)
            assert "another run is writing here" in berth(*command, status=2).stderr
        finally:
            first.kill()

    done = berth(*command)

    assert "Resuming" in done.stderr
    assert json.loads(done.stdout)["passed"] == 279 * 12
    assert sum(line["status"] == "scored" for line in read_lines(log)) == 279 * 12


def test_a_batch_answers_each_line_before_the_next_is_sent():
    with pexpect.spawn(str(LAUNCHER), ["flowbench", "call", "--batch"], timeout=60) as batch:
        for region, currency in [("EU", "EUR"), ("APAC", "JPY")]:
            batch.sendline(json.dumps({"tool": "region_currency", "args": {"region": region}}))
            batch.expect_exact(f'{{"result":"{currency}"}}')


def test_a_terminal_gets_a_progress_bar(tmp_path):
    terminal = os.environ | {"TERM": "xterm"}
    command = shlex.join([str(LAUNCHER), "run", "flowbench", "-l", "9"])
    shown = pexpect.run(command, cwd=tmp_path, env=terminal, timeout=60)

    assert b"flowbench [########################] 9/9" in shown


def test_the_jshell_prompt_prints_a_whole_summary():
    terminal = os.environ | {"TERM": "xterm"}
    with pexpect.spawn(str(LAUNCHER), ["jshell"], cwd=ROOT, env=terminal, timeout=60) as shell:
        shell.expect_exact("berth> ")
        shell.sendline('FlowBench.builtIn().score(Path.of("examples/predictions.csv"))')
        for part in ["mean 0.8961", "without currency_lookup", "tool_exposure"]:
            shell.expect_exact(part)


@pytest.mark.slow
def test_a_second_jdk_changes_no_byte(berth, tmp_path):
    second = {"JAVA_HOME": os.environ["SECOND_JAVA_HOME"]}

    assert results_of(berth, tmp_path, "second", 16, second) == results_of(
        berth, tmp_path, "first", 1, {}
    )
