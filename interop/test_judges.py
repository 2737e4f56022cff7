"""Where labels are kept and where text goes by default, which depend on the real environment."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

from provider_server import serving

Berth = Callable[..., subprocess.CompletedProcess[str]]

KEY = "rIgHt0123456789"
RUN = ["run", "userbench", "--tasks", "task", "-a", "baseline", "--json"]


def write_task(folder: Path, more_metadata: str = "") -> None:
    files = {
        "task.toml": f'[metadata]\ndeveloper = "d"\npoint_id = "s#1"\n{more_metadata}',
        "environment/history.md": "> AGENT\n\nDone.",
        "tests/gold.json": '{"real": "why?"}',
    }
    for name, text in files.items():
        (folder / "task" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "task" / name).write_text(text)


def test_an_edited_script_gets_no_earlier_label(berth: Berth, tmp_path: Path) -> None:
    write_task(tmp_path)
    env = {"XDG_CACHE_HOME": str(tmp_path / "cache")}

    for move in ("approve", "critical"):
        (tmp_path / "judge.sh").write_text(f"echo '{json.dumps({'act': move})}'")
        done = berth(*RUN, "--judge", "command:sh judge.sh", "-o", move, env=env)

        assert json.loads(done.stdout)["mean"] == 1
    assert not (tmp_path / "cache").exists()


@pytest.mark.parametrize("by_flag", [True, False])
def test_another_server_gets_no_earlier_label(berth: Berth, tmp_path: Path, by_flag: bool) -> None:
    write_task(tmp_path)

    for move in ("approve", "critical"):
        with serving(json.dumps({"act": move}), "") as (url, _):
            flags = ["--judge-base-url", url] if by_flag else []
            env = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "OPENAI_BASE_URL": url}
            done = berth(*RUN, "--judge", "openai/m", *flags, "-o", move, env=env)

        assert json.loads(done.stdout)["mean"] == 1
    assert not (tmp_path / "cache").exists()


def test_a_key_that_happens_to_be_set_judges_only_published_tasks(
    berth: Berth, tmp_path: Path
) -> None:
    with serving('{"act": "approve"}', KEY) as (url, requests):
        env = {"GOOGLE_API_KEY": KEY, "GEMINI_BASE_URL": url}
        write_task(tmp_path)
        refused = berth(*RUN, env=env, status=2)
        assert "--judge" in refused.stderr and not requests

        write_task(tmp_path, 'author_name = "userbench"\nlegacy_task_id = "d__1"')
        done = berth(*RUN, env=env)

    assert json.loads(done.stdout)["about"]["judge"] == "gemini/gemini-3.1-pro-preview"


def test_a_judges_server_gets_the_key_only_once_it_is_named(berth: Berth, tmp_path: Path) -> None:
    write_task(tmp_path)
    with serving('{"act": "approve"}', KEY) as (url, _):
        command = [*RUN, "--judge", "openai/m", "--judge-base-url", url, "-o", "run"]
        env = {"OPENAI_API_KEY": KEY}
        refused = berth(*command, env=env, status=1)
        done = berth(*command, "--judge-option", "api-key-env=OPENAI_API_KEY", env=env)

    assert "--judge-option api-key-env=NAME" in refused.stderr
    assert json.loads(done.stdout)["mean"] == 1
