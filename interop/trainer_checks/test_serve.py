"""OpenEnv's clients, verifiers and TRL play against `berth serve`, by the examples in the docs."""

import contextlib
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from openenv import GenericEnvClient
from openenv.core import MCPToolClient

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "interop"))

from provider_server.script import Conversation, Turn  # noqa: E402
from provider_server.server import running  # noqa: E402
from scripted_models import scored_trials, stored_part  # noqa: E402

PAGE = (ROOT / "docs/serve.md").read_text()
ADDRESS_IN_THE_DOCS = "http://127.0.0.1:8000"
TOKEN = "a-token-of-some-length"


def example(section: str, language: str, url: str) -> str:
    text = PAGE.split(f"## {section}\n")[1]
    code: str = re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)[0]
    return code.replace(ADDRESS_IN_THE_DOCS, url)


def run(*command: object, status: int = 0, **variables: str) -> str:
    done = subprocess.run(
        list(map(str, command)),
        env=os.environ | variables,
        capture_output=True,
        encoding="utf-8",
        timeout=900,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def berth(*arguments: object, status: int = 0) -> str:
    return run(ROOT / "berth", *arguments, status=status)


@contextlib.contextmanager
def serving(*arguments: str) -> Iterator[str]:
    command = [str(ROOT / "berth"), "serve", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert server.stdout
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def call(tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
    return {"type": "call_tool", "tool_name": tool, "arguments": arguments}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    for name in ("BERTH_SALT", "BERTH_SERVE_TOKEN", "SIMBENCH_JUDGE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="module")
def flowbench() -> Iterator[str]:
    with serving("flowbench") as url:
        yield url


@pytest.mark.parametrize(
    "flags",
    ["flowbench --sample 24", "deepdesk", "userbench", "flowbench -l 6 --substrate command"],
)
def test_the_same_actions_earn_what_they_do_in_a_run(flags: str) -> None:
    rewards = set()
    with serving(*flags.split()) as url, GenericEnvClient(base_url=url).sync() as env:
        for agent in ("oracle", "baseline"):
            berth("run", *flags.split(), "-a", agent, "-o", agent)
            for trial in scored_trials(Path(agent)):
                first = env.reset(task_id=trial["task_id"]).observation
                has_steps = {"steps", "steps_file"} & trial.keys()
                for step in stored_part(Path(agent), trial, "steps") if has_steps else []:
                    if step.get("outer", False) == ("--substrate" in flags):
                        assert not env.step(call(step["tool"], step["arguments"])).done
                end = env.step(call("submit", {"answer": trial.get("answer", "")}))

                asked, _, last = first["instruction"].rpartition("\n\n")
                assert asked == stored_part(Path(agent), trial, "instruction").rstrip()
                assert "`submit`" in last
                assert (end.reward, end.done) == (trial["reward"], True)
                assert end.observation["result"]["parts"] == trial.get("parts", {})
                codes = {finding["code"] for finding in trial.get("findings", [])}
                assert end.observation["result"]["findings"] == sorted(codes)
                rewards.add(end.reward)
    assert min(rewards) < max(rewards) == 1


def test_openenv_validates_the_server(flowbench: str) -> None:
    report = json.loads(
        run(Path(sys.executable).with_name("openenv"), "validate", "--json", "--url", flowbench)
    )

    assert (report["passed"], report["mode"]) == (True, "simulation")


def test_the_mcp_client_plays_with_a_token(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("BERTH_SERVE_TOKEN", TOKEN)
    with serving("flowbench") as url:
        with MCPToolClient(base_url=url.replace("//", f"//berth:{TOKEN}@")).sync() as env:
            assert len(env.list_tools()) == 23
            assert "region NA" in env.reset(index=0).observation.instruction
            with pytest.raises(RuntimeError, match="unknown_key"):
                env.call_tool("region_currency", region="Mars")
            currency = env.call_tool("region_currency", region="NA")
            assert env.call_tool("submit", answer=currency)["reward"] == 1
        with pytest.raises(ConnectionError, match="401"):
            GenericEnvClient(base_url=url).sync().connect()


def test_an_unscored_episode_and_a_full_server_raise() -> None:
    with serving("userbench", "--judge", "command:false", "--max-sessions", "1") as url:
        env, other = (GenericEnvClient(base_url=url).sync() for _ in range(2))
        with env:
            env.reset(seed=3)
            with pytest.raises(RuntimeError, match="unscored: its verifier gave no verdict"):
                env.step(call("submit", {"answer": "Looks good."}))
            with other, pytest.raises(RuntimeError, match="CAPACITY_REACHED"):
                other.reset()


def test_the_loop_and_the_task_api_of_the_docs(
    flowbench: str, capsys: pytest.CaptureFixture[str]
) -> None:
    exec(example("Play an episode", "python", flowbench), {})
    listed = json.loads(run("bash", "-c", example("The train split", "sh", flowbench)))["tasks"]

    assert capsys.readouterr().out.endswith(" 23\n1.0 True []\n")
    with serving("flowbench", "--split", "train") as url, GenericEnvClient(url).sync() as env:
        assert [task["instruction"] for task in listed] == [
            env.reset(seed=seed).observation["instruction"] for seed in range(2)
        ]


def test_a_recorded_run_goes_on_and_opens_in_the_other_commands() -> None:
    command = example("Record the episodes", "sh", "").split()[2:]
    for seeds in ([1, 1, 2], [1, 3]):
        with serving(*command) as url, GenericEnvClient(base_url=url).sync() as env:
            for seed in seeds:
                env.reset(seed=seed)
                env.step(call("order_gross_usd", {"order_id": 1}))
                env.step(call("submit", {"answer": "none"}))

    summary = json.loads(berth("report", "runs/rollouts", "--json"))
    assert [summary[key] for key in ("tasks", "trials", "attempts", "mean")] == [3, 5, 3, 0]
    assert json.loads(berth("rescore", "runs/rollouts", "-o", "again", "--json"))["scored"] == 5
    assert json.loads(berth("compare", "runs/rollouts", "again", "--json"))
    assert len(berth("export", "runs/rollouts", "--format", "jsonl").splitlines()) == 5
    chats = berth("export", "runs/rollouts", "--format", "chat").splitlines()
    assert [
        json.loads(chat)["messages"][-1]["tool_calls"][0]["function"] for chat in chats
    ] == 5 * [{"name": "submit", "arguments": {"answer": "none"}}]


def knows_only_currencies(conversation: Conversation) -> Turn:
    seen = json.loads(conversation.told[-1])["observation"]
    if region := re.findall(r"currency.* region (\w+)", seen.get("instruction", "")):
        return Turn(json.dumps(call("region_currency", {"region": region[0]})))
    if "instruction" in seen:
        return Turn("This is no action.")
    return Turn(json.dumps(call("submit", {"answer": seen["result"] or "no idea"})))


def test_verifiers_evaluates_a_scripted_model(flowbench: str, tmp_path: Path) -> None:
    section = "Evaluate with verifiers"
    with running(knows_only_currencies) as model:
        settings = example(section, "toml", flowbench)
        Path("berth.toml").write_text(settings.replace(":8001/", f":{model.port}/"))
        # With uv on the path, verifiers does not install it.
        path = f"{ROOT}/interop/.verifiers/bin:{os.environ['PATH']}"
        run(
            "bash",
            "-c",
            example(section, "sh", ""),
            PATH=path,
            HOME=str(tmp_path),
            UV_NATIVE_TLS="1",
        )

    (file,) = Path("outputs").glob("*/traces.jsonl")
    traces = [
        trace for line in file.read_bytes().splitlines() for trace in json.loads(line)["traces"]
    ]
    rewards = {
        trace["task"]["data"]["name"][-1]: trace["rewards"]["openenv_reward"]["score"]
        for trace in traces
    }
    assert rewards == {"0": 1, "1": 1, "2": 0}


def test_trl_trains_in_the_environment(tiny_model: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    import trl

    short = {"max_steps": 1, "max_completion_length": 4, "logging_steps": 1, "bf16": False}
    pair = {"num_generations": 2, "per_device_train_batch_size": 2, "use_cpu": True}
    config = trl.GRPOConfig("trained", **short, **pair)
    monkeypatch.setattr(trl, "GRPOConfig", lambda *unused, **settings: config)
    names: dict[str, Any] = {"model": str(tiny_model)}
    with serving("flowbench", "--split", "train", "-o", "run") as url:
        exec(example("Train with TRL", "python", url), names)

        # A random model calls no tool, so this is what one that did would meet.
        env = names["Berth"]()
        text = env.reset(seed=1)
        region, category, start, end = re.findall(
            r"region (\w+).*category (\w+).*(\d{6}).*(\d{6})", text.split("For call_tool")[0]
        )[0]
        cell = {"region": region, "category": category}
        orders = env.call_tool(
            "get_orders", cell | {"month_start": int(start), "month_end": int(end)}
        )
        env.call_tool("submit", {"answer": str(len(json.loads(orders)))})
        assert env.get_reward() == 1

    assert names["trainer"].state.global_step == 1
    assert names["trainer"].state.log_history[0]["rewards/Berth/mean"] == 0
    trials = [json.loads(line) for line in Path("run/trials.jsonl").read_bytes().splitlines()]
    group = [(trial["task_id"], trial["attempt"], trial["status"]) for trial in trials[:2]]
    assert group == [(group[0][0], attempt, "agent_failed") for attempt in (1, 2)]
