"""Claude Code, Codex and Gemini CLI as they are published. Start these with real-agents."""

import json
import os
import re
from pathlib import Path

import pytest

from conftest import read_lines
from provider_server import Call, Refusal, Turn, running
from scripted_models import CURRENCIES, THOUGHT, scored_trials, stored_part

KEY = "made-up-key-0123456789"
MODELS = {
    "claude-code": "anthropic/claude-opus-5",
    "codex": "openai/gpt-5.5",
    "gemini-cli": "gemini/gemini-3.1-pro-preview",
}
VERSIONS = {"claude-code": "2.1.358", "codex": "0.177.3", "gemini-cli": "0.72.0"}
EUROPE = [*CURRENCIES[:2], "-i", "*currency_lookup_t1"]
slow = pytest.mark.slow


@pytest.fixture(params=os.environ["AGENTS"].split())
def agent(request):
    assert len(Path("/proc/net/route").read_text().splitlines()) <= 1, "there is a network"
    return request.param


@pytest.fixture
def run(berth, agent):
    def run(server, *args, status=0, model=MODELS[agent], env=None):
        flags = ["-a", agent, "-m", model, "--base-url", server.url, "--api-key-env", "REAL_KEY"]
        variables = {"REAL_KEY": KEY} | (env or {})
        return json.loads(
            berth(*args, *flags, "-o", "r", "--json", status=status, env=variables).stdout
        )

    return run


def shell(agent, line):
    return {
        "claude-code": Call("Bash", {"command": line}),
        "codex": Call("exec_command", {"cmd": line}),
        "gemini-cli": Call("run_shell_command", {"command": line}),
    }[agent]


def over_mcp(agent, tool, arguments):
    return {
        "claude-code": Call(f"mcp__berth__{tool}", arguments),
        "codex": Call(tool, arguments, namespace="mcp__berth"),
        "gemini-cli": Call(f"mcp_berth_{tool}", arguments),
    }[agent]


def calling(calls, answer):
    """Makes the calls in turn, with a remark before each, and answers from their results."""

    def script(conversation):
        if not conversation.has_tools:
            return Turn("{}")
        if len(conversation.results) < len(calls):
            return Turn("Let me look.", [calls[len(conversation.results)]], THOUGHT)
        return Turn(answer(conversation.results), thought=THOUGHT)

    return script


def currency_in(results):
    return re.search(r"\b(EUR|USD|JPY|BRL)\b|$", results[-1])[0] or results[-1]


def assert_the_bill_is_the_servers(summary, server):
    counted = summary["usage"]["input_tokens"], summary["usage"]["output_tokens"]
    assert counted == tuple(map(sum, zip(*server.billed, strict=True)))
    assert server.refusals == []


def test_flowbench_over_mcp_with_none_of_the_users_settings(agent, run, tmp_path):
    for name in (".claude/CLAUDE.md", ".codex/AGENTS.md", ".gemini/GEMINI.md", "CLAUDE.md"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("planted-memory")
    calls = [
        shell(agent, "env; berth-tool help"),
        over_mcp(agent, "region_currency", {"region": "EU"}),
    ]
    users = {"HOME": str(tmp_path), "CLAUDE_CODE_MAX_OUTPUT_TOKENS": "planted-setting"}
    with running(calling(calls, currency_in), key=KEY) as server:
        summary = run(server, *EUROPE, "--reasoning", "low", env=users)

    (trial,) = scored_trials(tmp_path / "r")
    assert (summary["mean"], trial["answer"], trial["tool_calls"]) == (1, "EUR", 1)
    assert_the_bill_is_the_servers(summary, server)
    assert summary["setup"]["framework"].startswith(f"{agent} {VERSIONS[agent]},")
    assert list(summary["served_by"]) == [MODELS[agent].partition("/")[2]]
    sent = json.dumps(server.bodies)
    assert "planted-" not in sent and KEY not in sent and "get_orders" in sent
    assert re.search(r'"(effort|thinkingLevel)": "(low|LOW)"', sent)
    assert not re.search(r'"(name|type)": "\w*web_?(search|fetch)', sent, re.IGNORECASE)
    steps = stored_part(tmp_path / "r", trial, "steps")
    tools = [step.get("tool") for step in steps]
    assert {"(system)", "(user)", calls[0].name, calls[1].name, "region_currency"} <= set(tools)
    assert THOUGHT in [step.get("reasoning") for step in steps]


def test_deepdesks_workbook(agent, run, berth, tmp_path):
    task = ["run", "deepdesk", "-i", "*-04-*"]
    berth(*task, "-o", "oracle")
    (oracle,) = scored_trials(tmp_path / "oracle")
    steps = stored_part(tmp_path / "oracle", oracle, "steps")
    fetch = "import sys, urllib.request as r; print(r.urlopen(sys.argv[1]).status)"
    calls = [shell(agent, f"python3 -c '{fetch}' $BERTH_PORTAL_URL")]
    calls += [
        over_mcp(agent, step["tool"], step["arguments"])
        for step in steps
        if "portal" not in step["tool"]
    ]
    with running(calling(calls, lambda results: results[0]), key=KEY) as server:
        summary = run(server, *task)

    assert summary["mean"] == 1
    assert re.search(r"\b200\b", scored_trials(tmp_path / "r")[0]["answer"])
    assert_the_bill_is_the_servers(summary, server)


@slow
def test_userbench(agent, run, tmp_path):
    calls = [shell(agent, "test -s history.md && echo 'looks good, go ahead' > answer.txt")]
    with running(calling(calls, lambda _: "I wrote it."), key=KEY) as server:
        summary = run(server, "run", "userbench", "-l", 1)

    (trial,) = scored_trials(tmp_path / "r")
    assert (summary["complete"], trial["answer"].strip()) == (True, "looks good, go ahead")
    assert_the_bill_is_the_servers(summary, server)


@pytest.mark.parametrize(
    ("status", "message"),
    [
        pytest.param(401, "invalid key", marks=slow),
        (529, "Overloaded"),
        pytest.param(400, "Your credit balance is too low", marks=slow),
        pytest.param(429, "insufficient_quota", marks=slow),
    ],
)
def test_a_providers_fault_leaves_the_trial_unscored(agent, run, tmp_path, status, message):
    def script(conversation):
        if conversation.results:
            raise Refusal(status, {"error": {"message": message}})
        return Turn("EUR", [shell(agent, "true")])

    with running(script, key=KEY) as server:
        summary = run(server, *EUROPE, "--max-retries", 1, status=1)

    assert (summary["mean"], summary["unscored"]) == (None, 1)
    assert f"HTTP {status}: {message}" in read_lines(tmp_path / "r/trials.jsonl")[-1]["error"]


@slow
def test_an_error_of_its_own_request_counts_against_it(agent, run):
    def script(conversation):
        if conversation.results:
            raise Refusal(400, {"error": {"code": 400, "message": "messages: not a conversation"}})
        return Turn("EUR", [shell(agent, "true")])

    with running(script, key=KEY) as server:
        assert run(server, *EUROPE)["mean"] == 0


@slow
def test_a_model_that_goes_on_and_on_is_ended_at_the_turn_limit(agent, run):
    calls = [shell(agent, f"echo {number}") for number in range(50)]
    with running(calling(calls, str), key=KEY) as server:
        summary = run(server, *EUROPE, "--max-turns", 3)

    assert (summary["mean"], summary["limits_reached"], len(server.billed)) == (0, {"turns": 1}, 3)


@slow
def test_it_runs_unconfined_if_asked(agent, run):
    calls = [shell(agent, "berth-tool region_currency EU")]
    with running(calling(calls, currency_in), key=KEY) as server:
        summary = run(server, *EUROPE, "--sandbox", "none")

    assert summary["mean"] == 1
    assert summary["setup"]["caution"].startswith("UNCONFINED")


@slow
def test_codexs_newest_models_call_tools_from_code(agent, run, tmp_path):
    if agent != "codex":
        pytest.skip("only Codex has this mode")
    code = 'text(JSON.stringify(await tools.mcp__berth__region_currency({region: "EU"})))'
    with running(calling([Call("exec", code)], currency_in), key=KEY) as server:
        summary = run(server, *EUROPE, model="openai/gpt-6.2-sol")

    assert summary["mean"] == 1
    assert_the_bill_is_the_servers(summary, server)
    steps = stored_part(tmp_path / "r", scored_trials(tmp_path / "r")[0], "steps")
    assert {"input": code} in [step.get("arguments") for step in steps]
