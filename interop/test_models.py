"""What only a real process shows: keys and addresses from the environment, and the C locale."""

import pytest

from conftest import read_lines
from provider_server import serving

KEY = "rIgHt0123456789"


@pytest.mark.parametrize(
    "provider",
    ["openai", *(pytest.param(name, marks=pytest.mark.slow) for name in ("anthropic", "gemini"))],
)
def test_a_wrong_key_is_one_message_and_the_right_one_resumes(berth, tmp_path, provider):
    with serving("继续 🙂", KEY) as (url, _):

        def run(key, status):
            name = provider.upper()
            env = {f"{name}_API_KEY": key, f"{name}_BASE_URL": url, "LC_ALL": "C"}
            command = ["run", "userbench", "-l", 6, "-m", f"{provider}/m", "-o", "run"]
            return berth(*command, env=env, status=status)

        refused = run("wRoNg0123456789", status=1)
        done = run(KEY + "\r\n", status=0)

    assert refused.stdout == "" and refused.stderr.count("HTTP 401") == 1
    assert done.stderr == "Storing the run in run\nFull report: run/report.html\n"
    assert read_lines(tmp_path / "run/trials.jsonl")[-1]["answer"] == "继续 🙂"
    stored = [file.read_text() for file in (tmp_path / "run").rglob("*.json*")]
    assert "0123456789" not in "".join([refused.stderr, done.stdout, *stored])


def test_the_judge_may_be_a_bare_gemini_name_and_its_key_is_no_agents(berth, tmp_path):
    with serving('{"act": "approve"}', KEY) as (url, requests):
        env = {"SIMBENCH_JUDGE": "gemini-m", "GEMINI_BASE_URL": url, "MINE": KEY}
        judge = ["--judge-option", "api-key-env=MINE"]
        berth("run", "userbench", "-l", 1, *judge, "--exec", 'echo "[$MINE]"', "-o", "run", env=env)

    trial = read_lines(tmp_path / "run/trials.jsonl")[-1]
    assert trial["answer"].strip() == "[]"
    assert (trial["details"]["judge"], len(requests)) == ("gemini/gemini-m", 1)


def test_a_missing_key_stops_the_command_before_any_trial(berth, tmp_path):
    agent = berth("run", "flowbench", "-m", "anthropic/m", status=2)
    judge = berth("run", "userbench", "--judge", "gemini-m", status=2)

    assert agent.stderr == "berth: anthropic/m needs a key in ANTHROPIC_API_KEY\n"
    assert "GEMINI_API_KEY" in judge.stderr and "--judge offline" in judge.stderr
    assert not (tmp_path / "runs").exists()


def test_an_agent_that_fails_without_the_judges_key_is_told_of(berth):
    with serving('{"act": "approve"}', KEY) as (url, _):
        judge = ["--judge", "openai/m", "--judge-base-url", url]
        judge += ["--judge-option", "api-key-env=OPENAI_API_KEY"]
        agent = ["--exec", 'test -n "$OPENAI_API_KEY"']
        env = {"OPENAI_API_KEY": KEY}
        done = berth("run", "userbench", "-l", 1, *judge, *agent, env=env, status=1)

    assert "without OPENAI_API_KEY, which Berth withholds" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("at_once", [4, 12])
def test_twelve_replies_of_15_mb_fit_in_a_small_heap(berth, at_once):
    with serving("word " * (3 << 20), "") as (url, _):
        flags = ["-l", 12, "-n", at_once, "-m", "openai/m", "--base-url", url]
        done = berth("run", "flowbench", *flags, env={"JAVA_OPTS": "-Xmx512m"})

    assert "12 scored" in done.stdout
