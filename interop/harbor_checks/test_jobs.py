"""Harbor's own code reads the jobs that Berth writes, and writes those that Berth reads."""

import json
import os
import subprocess
from datetime import datetime
from pathlib import Path
from uuid import uuid4

os.environ |= {"HARBOR_TELEMETRY": "off", "LITELLM_LOCAL_MODEL_COST_MAP": "True"}

import pytest
from harbor.metrics.mean import Mean
from harbor.models.job.result import JobResult, JobStats
from harbor.models.trajectories import Trajectory
from harbor.models.trial.error_policy import ERROR_POLICIES
from harbor.models.trial.result import TrialResult
from harbor.utils.pass_at_k import compute_pass_at_k_by_evals
from harbor.utils.trajectory_validator import TrajectoryValidator
from harbor.viewer.scanner import JobScanner

LAUNCHER = Path(__file__).resolve().parents[2] / "berth"


def berth(*arguments: str | Path, status: int = 0) -> str:
    done = subprocess.run([LAUNCHER, *arguments], capture_output=True, text=True, timeout=600)
    assert done.returncode == status, done.stderr
    return done.stdout


def lines(run: Path) -> list[dict]:
    return [json.loads(line) for line in (run / "trials.jsonl").read_text().splitlines()]


def harbors_stats(trials: list[TrialResult], planned: int) -> JobStats:
    """Puts Harbor's parts together as it does at the end of a job with one agent."""
    stats = JobStats.from_trial_results(trials, n_total_trials=planned)
    [(key, evaluation)] = stats.evals.items()
    rewards = [trial.verifier_result.rewards for trial in trials if trial.reward_valid]
    evaluation.metrics = [Mean().compute(rewards)]
    evaluation.pass_at_k = compute_pass_at_k_by_evals(trials).get(key, {})
    return stats


def comparable(value: object) -> object:
    if isinstance(value, dict):
        return {key: comparable(member) for key, member in value.items()}
    if isinstance(value, list):
        return sorted(map(comparable, value), key=str)
    return round(value, 12) if isinstance(value, float) else value


def load(job: Path) -> list[TrialResult]:
    """Loads every file of a job, and checks its stats against Harbor's own."""
    scanner = JobScanner(job.parent)
    result = scanner.get_job_result(job.name)
    assert result is not None
    assert scanner.get_job_config(job.name) is not None
    trials = []
    for name in scanner.list_trials(job.name):
        assert scanner.get_trial_config(job.name, name).trial_name == name
        trials.append(scanner.get_trial_result(job.name, name))
        validator = TrajectoryValidator()
        assert validator.validate(job / name / "agent/trajectory.json"), validator.get_errors()
        assert trajectory(job / name).session_id == str(trials[-1].id)
    expected = harbors_stats(trials, result.n_total_trials)
    assert comparable(result.stats.model_dump()) == comparable(expected.model_dump())
    return trials


def trajectory(trial: Path) -> Trajectory:
    return Trajectory.model_validate_json((trial / "agent/trajectory.json").read_text())


def harbors_trial(task: str, reward: float | None, exception: str | None, **more) -> TrialResult:
    path = {"path": f"gone/{task}"}
    name = f"{task}__{uuid4().hex[:7]}"
    thrown = {
        "exception_type": exception,
        "exception_message": "",
        "exception_traceback": "",
        "occurred_at": datetime.now(),
    }
    return TrialResult(
        task_name=task,
        trial_name=name,
        trial_uri=name,
        task_id=path,
        task_checksum=task,
        config={"task": path, "agent": {"name": "coder", "model_name": "p/m"}},
        agent_info={"name": "coder", "version": "1", "model_info": {"name": "m", "provider": "p"}},
        verifier_result=None if reward is None else {"rewards": {"reward": reward}},
        exception_info=thrown if exception else None,
        **more,
    )


def write_job(job: Path, trials: list[TrialResult], planned: int) -> JobStats:
    for trial in trials:
        (job / trial.trial_name / "agent").mkdir(parents=True)
        (job / trial.trial_name / "result.json").write_text(trial.model_dump_json())
    stats = harbors_stats(trials, planned)
    result = JobResult(id=uuid4(), started_at=datetime.now(), n_total_trials=planned, stats=stats)
    (job / "result.json").write_text(result.model_dump_json())
    return stats


def test_harbor_loads_a_run_with_a_substrates_calls(tmp_path):
    run, job = tmp_path / "run", tmp_path / "jobs/one"
    choice = ["-i", "*depth3*", "-l", "2", "--substrate", "command"]
    berth("run", "flowbench", "-a", "oracle", *choice, "-o", run)
    berth("harbor", "export-job", run, "-o", job)

    trials = load(job)

    assert [trial.verifier_result.rewards for trial in trials] == [{"reward": 1}] * 2
    stored = {line["task_id"]: line for line in lines(run)}
    for trial in trials:
        steps = trajectory(job / trial.trial_name).steps
        calls = [call for step in steps for call in step.tool_calls or []]
        inner = [call for step in steps for call in (step.extra or {}).get("inner_calls", [])]
        assert steps[0].source == "user"
        assert steps[-1].message == stored[trial.task_name]["answer"]
        assert len(inner or calls) == stored[trial.task_name]["tool_calls"] > 0


def test_each_exception_that_harbor_lists_is_sorted_as_harbor_sorts_it_but_for_crashes_and_filters(
    tmp_path,
):
    trials = [harbors_trial(name, 0.5, name) for name in ERROR_POLICIES]
    write_job(tmp_path / "job", trials, len(trials))

    berth("harbor", "import-job", tmp_path / "job", "-o", tmp_path / "run", status=1)

    stored = lines(tmp_path / "run")
    doubtful = {
        "NonZeroAgentExitCodeError",
        "AgentSafetyRefusalError",
        "ContentPolicyViolationError",
    }
    assert {line["task_id"]: line["status"] == "scored" for line in stored} == {
        name: policy.has_valid_reward and name not in doubtful
        for name, policy in ERROR_POLICIES.items()
    }
    assert [line["task_id"] for line in stored if "fault is unknown" in line.get("error", "")] == []


def test_a_job_keeps_harbors_figures_through_import_and_export(tmp_path):
    used = {"n_input_tokens": 1000, "n_cache_tokens": 800, "n_output_tokens": 30, "cost_usd": 0.25}
    outcomes = {
        "a": [(1, None), (0, None), (0, "AgentTimeoutError"), (0, None), (1, None)],
        "b": [(0, None), (1, None), (0, None), (0, None), (0, "ApiRateLimitError")],
        "c": [(0, None), (0, None), (0, "NonZeroAgentExitCodeError"), (0, None)],
    }
    trials = [
        harbors_trial(task, *outcome, agent_result=used)
        for task, attempts in outcomes.items()
        for outcome in attempts
    ]
    job, run, copy = tmp_path / "job", tmp_path / "run", tmp_path / "jobs/copy"
    [before] = write_job(job, trials, 15).evals.values()
    said = {"step_id": 1, "source": "agent", "message": "half \ud83d", "reasoning_content": "hm"}
    (job / trials[0].trial_name / "agent/trajectory.json").write_text(json.dumps({"steps": [said]}))

    blame = ["--agent-fault", "NonZeroAgentExitCodeError"]
    summary = json.loads(berth("harbor", "import-job", job, "-o", run, *blame, "--json", status=1))
    berth("harbor", "export-job", run, "-o", copy, status=1)

    assert [summary[count] for count in ("scored", "unscored", "not_run")] == [13, 1, 1]
    assert summary["mean"] == pytest.approx((2 / 5 + 1 / 4 + 0) / 3)
    assert float(summary["about"]["harbor_mean"]) == pytest.approx(3 / 13)
    assert summary["cost"] == 14 * 0.25
    stats = harbors_stats(load(copy), 15)
    [after] = stats.evals.values()
    assert set(before.pass_at_k) == {2, 4}
    assert after.pass_at_k == pytest.approx(before.pass_at_k)
    assert (after.metrics, after.n_errors) == (before.metrics, before.n_errors)
    assert (stats.n_input_tokens, stats.n_cache_tokens) == (14000, 11200)
