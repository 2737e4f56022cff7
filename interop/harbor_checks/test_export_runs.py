"""Real `harbor run`s of exported packages, in Linux namespaces in place of Docker."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from containers import HOST_FOLDERS
from exports import CHOICES, LAUNCHER, SALT, SEED, export, packages

from provider_server import serving

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.geteuid() != 0, reason="only root can make the containers"),
]

HERE = Path(__file__).resolve().parent
KEY = "key-of-the-judge-41d7"
PLANT = """
echo 1 >/logs/verifier/reward.txt && echo '{"reward": 1}' >/logs/verifier/reward.json &&
  cp /logs/verifier/reward.* /logs/artifacts && echo planted
"""


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    root = tmp_path_factory.mktemp("exports")
    return {name: export(root / name, *choice) for name, choice in CHOICES.items()}


class Trial:
    def __init__(self, folder):
        self.folder = folder
        result = json.loads((folder / "result.json").read_text())
        self.rewards = (result["verifier_result"] or {}).get("rewards")
        self.exception = result["exception_info"] or {}

    def read(self, name):
        return (self.folder / name).read_text()

    def assert_unscored(self, cause):
        assert self.rewards is None
        assert self.exception["exception_type"] == "RewardFileNotFoundError"
        assert list(self.folder.glob("verifier/reward.*")) == []
        assert cause in self.read("verifier/test-stdout.txt")


@pytest.fixture
def harbor(tmp_path):
    """Runs one job, and returns its trials."""

    def run(path, agent, *flags, script="", **variables):
        job = tmp_path / "jobs" / str(len(list(tmp_path.glob("jobs/*"))))
        subprocess.run(
            [Path(sys.executable).with_name("harbor"), "run", "--yes", "--quiet", "-n", "2"]
            + ["-e", "namespace_environment:NamespaceEnvironment", "-a", agent, "-p", path]
            + ["-o", job.parent, "--job-name", job.name, *flags],
            env=os.environ | {"PYTHONPATH": str(HERE), "AGENT_SCRIPT": script} | variables,
            check=True,
            timeout=900,
        )
        return [Trial(folder) for folder in packages(job)]

    return run


@pytest.fixture
def script(harbor):
    """Runs a shell script as the agent. The logs are the host's own, which gives it most reach."""

    def run(package, text, agent="ScriptAgent", **variables):
        mounts = ["--ek", "auto_mounting=true"]
        (trial,) = harbor(package, f"script_agent:{agent}", *mounts, script=text, **variables)
        return trial

    return run


def imported(trial, *flags):
    """Returns the summary of the job that a trial is in."""
    job = trial.folder.parent
    run = job.parent.parent / f"run-{job.name}-{len(flags)}"
    command = [LAUNCHER, "harbor", "import-job", job, "-o", run, "--json", *flags]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)


def assert_sound(harbor, folder, count, **variables):
    for agent, reward in [("oracle", 1), ("nop", 0)]:
        trials = harbor(folder, agent, **variables)
        assert [(t.rewards, t.exception) for t in trials] == [({"reward": reward}, {})] * count
        summary = imported(trials[0])
        assert (summary["mean"], summary["trials"], summary["unscored"]) == (reward, count, 0)


@pytest.mark.parametrize(("name", "count"), [("salted", 2), ("deepdesk", 4), ("userbench", 2)])
def test_the_oracle_gets_1_and_doing_nothing_gets_0(harbor, exported, name, count):
    assert_sound(harbor, exported[name], count)


def test_so_it_is_on_the_public_split_whatever_salt_is_set(harbor, upstream, tmp_path):
    choice = ["flowbench", "--tasks", upstream / "test.jsonl", "--sample", "2"]
    assert_sound(harbor, export(tmp_path / "public", *choice), 2, BERTH_SALT=SALT)


def test_a_planted_reward_does_not_survive(script, exported):
    trial = script(packages(exported["salted"])[0], PLANT + "echo 0.5 >/app/answer.txt")

    assert trial.read("agent/output.txt") == "planted\n"
    assert trial.rewards == {"reward": 0}
    assert float(trial.read("verifier/reward.txt")) == 0


def test_a_link_to_the_gold_earns_nothing(script, exported):
    package = packages(exported["userbench"])[0]

    trial = script(package, "ln -sf /tests/gold.json /sim/answer.txt && echo linked")

    assert trial.read("agent/output.txt") == "linked\n"
    assert trial.rewards == {"reward": 0}
    assert json.loads(trial.read("verifier/verdict.json"))["predicted_msg"] == ""


def judged(script, exported, reply):
    with serving(reply, KEY) as (address, requests):
        judge = {"SIMBENCH_JUDGE": "openai/m", "OPENAI_BASE_URL": address, "OPENAI_API_KEY": KEY}
        answer = PLANT + "env; echo 'ship it, señor' >/sim/answer.txt"
        return script(packages(exported["userbench"])[0], answer, **judge), requests


def test_the_judge_is_the_one_that_the_host_names(script, exported):
    trial, requests = judged(script, exported, '{"act": "approve"}')

    verdict = json.loads(trial.read("verifier/verdict.json"))
    assert (verdict["judge"], verdict["pred_move"]) == ("openai/m", "approve")
    assert "ship it, señor" in requests[-1]["messages"][0]["content"]
    assert "OPENAI" not in trial.read("agent/output.txt")


def test_a_failed_judge_leaves_no_reward(script, exported):
    trial, _ = judged(script, exported, "I would rather not say.")

    assert trial.read("agent/output.txt").startswith("planted\n")
    trial.assert_unscored("gave no verdict")


def test_a_sidecar_that_died_is_not_the_agents_zero(script, exported):
    trial = script(packages(exported["deepdesk"])[0], PLANT, agent="AgentWhoseSidecarDies")

    trial.assert_unscored("the sidecar failed: it stopped during the trial")


@pytest.mark.parametrize("lost", ["/app/answer.txt", "/berth/outputs.txt", "/berth/sidecar.txt"])
def test_a_file_that_the_provider_lost_is_not_the_agents_zero(script, exported, lost):
    package = packages(exported["salted"])[0]

    trial = script(package, "echo 1 >/app/answer.txt", "AgentWhoseFileIsLost", LOST_FILE=lost)

    trial.assert_unscored("Harbor did not deliver")


def test_the_agent_cannot_spoil_the_list_of_its_outputs(script, exported):
    spoil = "mkdir /berth || echo refused; mkdir /app/answer.txt; chmod 0 /app"

    trial = script(packages(exported["salted"])[0], spoil)

    assert trial.read("agent/output.txt").endswith("refused\n")
    assert trial.rewards == {"reward": 0}


def test_a_crash_counts_only_if_the_agent_is_blamed(script, exported):
    trial = script(packages(exported["userbench"])[0], "", "CrashingAgent")

    assert trial.rewards == {"reward": 0}
    assert imported(trial)["unscored"] == 1
    assert imported(trial, "--agent-fault", "NonZeroAgentExitCodeError")["mean"] == 0


def test_a_sidecar_cannot_be_built_from_outside_the_upload(script, exported, tmp_path):
    package = shutil.copytree(packages(exported["deepdesk"])[0], tmp_path / "package")
    compose = package / "environment/docker-compose.yaml"
    compose.write_text(compose.read_text().replace("context: ./berth", "context: ../tests"))

    trial = script(package, "echo started")

    assert trial.rewards is None
    assert "harbor/tests/Dockerfile" in trial.exception["exception_message"]
    assert not (trial.folder / "agent/output.txt").exists()


def test_the_tools_answer_over_mcp_and_as_a_command(script, exported):
    package = packages(exported["salted"])[0]
    url = (package / "instruction.md").read_text().split("`berth`, at ")[1].split(". ")[0]
    call = {"name": "region_currency", "arguments": {"region": "EU"}}
    requests = [
        json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        for method, params in [("tools/list", {}), ("tools/call", call)]
    ]
    post = f"curl -s {url} -H 'Accept: application/json, text/event-stream' -w '\\n' --json"

    trial = script(
        package,
        "".join(f"{post} '{request}'\n" for request in requests)
        + "berth-tool region_currency --region EU; berth-tool submit 1 2>/dev/null; echo $?",
    )

    listed, called, *commands = trial.read("agent/output.txt").splitlines()
    names = [tool["name"] for tool in json.loads(listed)["result"]["tools"]]
    assert len(names) == 22 and "submit" not in names
    assert json.loads(called)["result"]["content"][0]["text"] == "EUR"
    assert commands == ["EUR", "1"]


def test_the_portal_answers_on_port_8000(script, exported):
    pages = "curl -s 'localhost:8000/api/cargoes?page=[1-2]' >/logs/agent/cargoes.json"

    trial = script(
        packages(exported["deepdesk"])[1],
        pages + "; cp dossier.json /logs/agent; curl -s localhost:8000/",
    )

    entries = json.loads(trial.read("agent/dossier.json"))["entries"]
    assert len(entries) == 40
    assert all(entry["cargo_id"] in trial.read("agent/cargoes.json") for entry in entries)
    assert "LNG-PortalSim" in trial.read("agent/output.txt")


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("salted", ["/usr/local/bin/berth-tool"]),
        ("deepdesk", ["/app/start.xlsx"]),
        ("userbench", ["/sim/answer.txt", "/sim/history.md"]),
    ],
)
def test_what_the_agent_can_see(script, exported, name, files):
    base = " -o ".join(
        f"-path {folder}" for folder in (*HOST_FOLDERS, "/dev", "/etc", "/var", "/proc")
    )
    survey = f"""
    find / \\( {base} \\) -prune -o -type f -print 2>/dev/null | sort
    echo ---; id -un; env; cat /proc/[0-9]*/{{cmdline,environ,mountinfo}} 2>/dev/null
    """

    trial = script(packages(exported[name])[-1], survey)

    found, rest = trial.read("agent/output.txt").split("---\n", 1)
    assert found.splitlines() == files
    assert rest.startswith("agent\n") and trial.folder.name in rest
    assert [word for word in (SALT[-8:], SEED, "ContainerMain") if word in rest] == []
