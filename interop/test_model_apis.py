"""A scripted model through each of the four APIs, on servers that refuse what the real ones do."""

import json
import re

import pytest

from provider_server import APIS, Call, Turn, model_flags, running
from scripted_models import (
    CURRENCIES,
    THOUGHT,
    looks_up_the_currency,
    replaying,
    scored_trials,
)

slow = pytest.mark.slow


@pytest.fixture
def run(berth):
    return lambda *args: json.loads(berth(*args, "--json", timeout=900).stdout)


# Each trial has two requests, of 1,000 and 1,100 tokens, and each reply has 30. Where there is a
# cache, the first writes 990 tokens to it, and the second reads those and writes 100.
@pytest.mark.parametrize(
    ("api", "read", "written"),
    [
        ("responses", 990, 1090),
        pytest.param("chat", 0, 0, marks=slow),
        ("messages", 990, 1090),
        ("generateContent", 990, 0),
    ],
)
def test_a_model_gets_full_marks_and_its_reasoning_and_bill_are_stored(
    run, tmp_path, api, read, written
):
    (tmp_path / "system.txt").write_text("Sé breve.", encoding="utf-8")
    systems = set()

    def script(conversation):
        systems.add(conversation.system)
        return looks_up_the_currency(conversation)

    with running(script) as server:
        flags = ["--reasoning", "high", "--system", "system.txt", "--price", "4,20,1", "-o", "run"]
        summary = run(*CURRENCIES, *model_flags(api, server.url), *flags)

    assert (summary["mean"], summary["setup"]["api"], server.refusals) == (1, api, [])
    assert systems == {"Sé breve."}
    for trial in scored_trials(tmp_path / "run"):
        turns = [step for step in trial["steps"] if step["kind"] == "turn"]
        assert [turn["reasoning"] for turn in turns] == [THOUGHT, THOUGHT]
        assert trial["usage"].get("cache_write_tokens", 0) == written
    bill = 4 * (2100 - read - written) + 1 * read + 5 * written + 20 * 60
    assert summary["cost"] == pytest.approx(4 * bill / 1e6)


@slow
@pytest.mark.parametrize("api", APIS)
@pytest.mark.parametrize("benchmark", ["flowbench", "deepdesk"])
def test_the_oracles_calls_get_full_marks(run, tmp_path, benchmark, api):
    oracle = run("run", benchmark, "-o", "oracle")
    with running(replaying(tmp_path / "oracle")) as server:
        summary = run("run", benchmark, *model_flags(api, server.url), "-o", "run")

    assert (summary["mean"], summary["passed"], server.refusals) == (1, oracle["trials"], [])
    calls = [
        {trial["task_id"]: trial["tool_calls"] for trial in scored_trials(tmp_path / name)}
        for name in ("oracle", "run")
    ]
    assert calls[0] == calls[1]


@slow
@pytest.mark.parametrize("api", APIS)
def test_userbench_gets_full_marks_from_a_judge_on_the_same_api(run, tmp_path, api):
    # Every task has the same instruction, so the model tells them apart by their histories. The
    # real message word for word would pass with no judge, so it writes another with the same move.
    run("run", "userbench", "--exec", "cat history.md", "-o", "histories")
    moves = {
        trial["answer"].strip(): trial["details"]["gold_move"]
        for trial in scored_trials(tmp_path / "histories")
    }

    def script(conversation):
        if not conversation.has_tools:
            move = re.search(r"<message>my move is (\w+)</message>", conversation.instruction)[1]
            return Turn(json.dumps({"act": move}), thought=THOUGHT)
        if not conversation.results:
            return Turn(calls=[Call("read_file", {"path": "history.md"})], thought=THOUGHT)
        if len(conversation.results) == 1:
            history = json.loads(conversation.results[0])["text"]
            text = f"my move is {moves[history.strip()]}"
            return Turn(calls=[Call("write_answer", {"message": text})], thought=THOUGHT)
        return Turn("Done.")

    with running(script) as server:
        flags = model_flags(api, server.url)
        judge = ["--judge", flags[1], "--judge-base-url", server.url]
        judge += ["--judge-option", "api=responses"] if api == "responses" else []
        summary = run("run", "userbench", *flags, *judge, "-o", "run")

    assert (summary["mean"], summary["passed"]) == (1, 30)
    assert len({request.path for request in server.requests if request.method == "POST"}) == 1
    for trial in scored_trials(tmp_path / "run"):
        assert trial["details"]["judge_replies"] and trial["tool_calls"] == 2
    # A judge asks for temperature 0 until it is refused.
    assert all("temperature" in refusal for refusal in server.refusals)


@slow
@pytest.mark.parametrize("model", ["gpt-5.6", "gpt-6-astra"])
def test_a_model_that_refuses_tools_on_chat_completions_runs_on_responses(berth, run, model):
    with running(looks_up_the_currency) as server:
        command = [*CURRENCIES, "-m", f"openai/{model}", "--base-url", server.url]
        refused = berth(*command, status=1)
        server.bodies.clear()
        summary = run(*command, "--api", "responses")

    assert "--api responses" in refused.stderr
    assert summary["mean"] == 1
    assert all(body["store"] is False and body["stream"] for body in server.bodies)
    # Without its phase, a remark would read as a final answer.
    items = [item for body in server.bodies for item in body["input"]]
    assert {item.get("phase") for item in items if item.get("role") == "assistant"} == {
        "commentary"
    }


@slow
@pytest.mark.parametrize(
    ("flags", "options"),
    [
        (["openai/gpt-4.1", "--api", "responses"], {}),
        (["openai/gpt-5.6", "--api", "responses"], {"is_verified": False}),
        (["openai/gpt-5.6", "--api", "responses", "--reasoning", "none"], {}),
        (["openai/gpt-5.6", "--reasoning", "none", "--max-output-tokens", 500], {}),
        (["anthropic/claude-opus-5", "--reasoning", "none"], {}),
        (["anthropic/claude-opus-4-1", "--reasoning", 2048], {}),
        (["gemini/gemini-2.5-flash", "--reasoning", "none"], {}),
        (["gemini/gemini-2.5-flash-lite"], {}),
    ],
    ids=str,
)
def test_berths_own_defaults_keep_no_model_from_running(run, flags, options):
    with running(looks_up_the_currency, **options) as server:
        assert run(*CURRENCIES, "-m", *flags, "--base-url", server.url)["mean"] == 1


@slow
@pytest.mark.parametrize(
    ("model", "describes_models", "cap"),
    [("claude-opus-5", True, 128_000), ("claude-opus-4-1", True, 32_000), ("m", False, 128_000)],
)
def test_anthropics_cap_is_the_models_own(run, model, describes_models, cap):
    with running(looks_up_the_currency, describes_models=describes_models) as server:
        summary = run(*CURRENCIES, "-m", f"anthropic/{model}", "--base-url", server.url)

    assert summary["mean"] == 1 and summary["setup"]["sampling"].endswith(f" {cap}")
    assert {body["max_tokens"] for body in server.bodies} == {cap}
    assert [request.method for request in server.requests].count("GET") == 1


@slow
def test_a_write_to_the_cache_may_have_its_own_price(run):
    with running(looks_up_the_currency) as server:
        summary = run(*CURRENCIES, *model_flags("messages", server.url), "--price", "4,20,1,8")

    assert summary["cost"] == pytest.approx(4 * (4 * 20 + 1 * 990 + 8 * 1090 + 20 * 60) / 1e6)


@slow
@pytest.mark.parametrize("api", APIS)
def test_a_rerun_from_the_reply_cache_asks_nothing_and_is_the_same(run, tmp_path, api):
    with running(looks_up_the_currency) as server:
        command = [*CURRENCIES, *model_flags(api, server.url), "--reasoning", "high"]
        first = run(*command, "--reply-cache", "cache", "-o", "first")
        server.requests.clear()
        again = run(*command, "--reply-cache", "cache", "-o", "again")

    assert (again["mean"], again["setup"], server.requests) == (1, first["setup"], [])
    transcripts = [
        {
            trial["task_id"]: [step | {"replayed": True} for step in trial["steps"]]
            for trial in scored_trials(tmp_path / name)
        }
        for name in ("first", "again")
    ]
    assert transcripts[0] == transcripts[1]
