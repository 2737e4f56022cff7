"""Exported packages, as Harbor's loaders see them and as their own scripts score."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from exports import CHOICES, LAUNCHER, SALT, SEED, contents, export, packages
from harbor.models.dataset.manifest import DatasetManifest
from harbor.models.registry import Registry
from harbor.models.task.task import Task
from harbor.models.task.verifier_mode import resolve_verifier_environment_definition
from harbor.publisher.packager import Packager
from namespace_environment import services_of


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    root = tmp_path_factory.mktemp("exports")
    return {name: export(root / name, *choice) for name, choice in CHOICES.items()}


def assert_harbor_loads(folder, count):
    manifest = DatasetManifest.from_toml_file(folder / "dataset.toml")
    (entry,) = Registry.from_path(folder / "registry.json").datasets
    index = list(map(json.loads, (folder / "benchmark_tasks.jsonl").read_bytes().splitlines()))
    digests = {}
    for package in packages(folder):
        assert Task.is_valid_dir(package)
        task = Task(package)
        verifier = resolve_verifier_environment_definition(task.config, task.paths)
        assert verifier.bundled_tests and verifier.directory == task.paths.tests_dir
        digests[task.name] = "sha256:" + Packager.compute_content_hash(package)[0]

    assert len(digests) == count
    assert {task.name: task.digest for task in manifest.tasks} == digests
    assert {line["name"]: line["digest"] for line in index} == digests
    assert sorted(folder / task.path for task in entry.tasks) == packages(folder)


@pytest.mark.parametrize(("name", "count"), [("salted", 2), ("deepdesk", 4), ("userbench", 2)])
def test_harbor_loads_every_package_and_computes_its_digest(exported, name, count):
    assert_harbor_loads(exported[name], count)


@pytest.mark.slow
def test_harbor_loads_whole_sets(upstream, tmp_path):
    for choice, count in [
        (["flowbench", "--tasks", upstream / "test.jsonl"], 300),
        (["flowbench"], 279),
        (["deepdesk", "--seed", "1,2,-3"], 12),
        (["userbench"], 30),
        (["userbench", "--tasks", upstream.parent / "userbench/train400"], 1),
    ]:
        assert_harbor_loads(export(tmp_path / "set", *choice), count)
        shutil.rmtree(tmp_path / "set")


def test_any_text_in_a_task_stays_text(tmp_path):
    developer = '../a "b" $(c) \\ \x7f é 😀\n[x]'
    point = {"point_id": "s'#1", "context": "> AGENT\nDone.\n", "real": "`ok` $(x) '"}
    (tmp_path / "cohort.json").write_text(json.dumps([{"user": developer, "points": [point]}]))

    tasks = ["--tasks", tmp_path / "cohort.json", "--judge", "offline"]
    folder = export(tmp_path / "out", "userbench", *tasks)

    assert_harbor_loads(folder, 1)
    metadata = Task(packages(folder)[0]).config.metadata
    assert metadata["developer"] == metadata["berth"]["tags"]["cluster"] == developer


@pytest.mark.parametrize(
    "name",
    ["salted", *(pytest.param(n, marks=pytest.mark.slow) for n in ("deepdesk", "userbench"))],
)
def test_another_locale_zone_and_folder_give_the_same_bytes(exported, name, tmp_path):
    awkward = "-Duser.language=ar -Duser.country=EG -Duser.timezone=Pacific/Chatham"

    again = export(tmp_path / "again", *CHOICES[name], JAVA_OPTS=awkward, LC_ALL="C")

    assert contents(again) == contents(exported[name])


@pytest.mark.parametrize(
    ("name", "own", "foreign"),
    [
        ("salted", "jetty-server", ["poi", "deepdesk", "langchain4j", "userbench"]),
        ("deepdesk", "commons-math3", ["jetty", "flowbench", "langchain4j", "userbench"]),
        ("userbench", "berth-langchain4j", ["jetty", "poi", "flowbench", "deepdesk"]),
    ],
)
def test_packages_share_the_jars_that_they_need_and_have_no_others(exported, name, own, foreign):
    first, *others = packages(exported[name])
    jars = list((first / "tests/lib").iterdir())

    assert any(jar.name.startswith(own) for jar in jars)
    unwanted = (*foreign, "js-language", "truffle", "polyglot", "picocli", "cli")
    unwanted += ("openai", "anthropic", "kotlin")
    assert [jar.name for jar in jars if jar.name.startswith(unwanted)] == []
    images = 1 if name == "userbench" else 2
    assert {jar.stat().st_nlink for jar in jars} == {images * (1 + len(others))}


def test_the_agents_build_context_holds_only_what_the_agent_is_given(exported):
    def context(package):
        files = contents(package / "environment")
        ignored = files.pop(Path(".dockerignore"), b"").decode().split()
        return {file: content for file, content in files.items() if file.parts[0] not in ignored}

    def given(package):
        return set(map(str, context(package))) - {"Dockerfile"}

    assert [given(package) for name in CHOICES for package in packages(exported[name])] == [
        *[{"docker-compose.yaml", "berth-tool"}] * 2,
        {"docker-compose.yaml"},
        {"docker-compose.yaml", "app/dossier.json"},
        {"docker-compose.yaml", "app/start.xlsx", "app/decisions.json"},
        {"docker-compose.yaml", "app/start.xlsx"},
        *[{"sim/history.md", "sim/answer.txt"}] * 2,
    ]
    for package in packages(exported["deepdesk"]):
        seen = [*context(package).values(), Task(package).instruction.encode()]
        assert SEED not in package.name and not any(SEED.encode() in text for text in seen)
    assert not any(SALT[-8:].encode() in text for text in contents(exported["salted"]).values())
    assert Task(packages(exported["salted"])[0]).config.environment.env == {}


@pytest.mark.parametrize("name", CHOICES)
def test_berths_own_check_finds_nothing(exported, name):
    command = [LAUNCHER, "harbor", "check", exported[name]]

    done = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8")

    assert done.stdout.endswith("0 faults, 0 warnings\n")


def run_test_script(package, workspace, logs, **variables):
    logs.mkdir()
    (logs / "reward.json").write_text('{"reward": 0.75}')
    (logs / "reward.txt").write_text("0.75")
    folders = {"BERTH_WORKSPACE": str(workspace), "BERTH_LOGS": str(logs)}
    return subprocess.run(
        ["/bin/sh", package / "tests/test.sh"],
        env=os.environ | folders | variables,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


@pytest.mark.parametrize("name", CHOICES)
def test_a_package_scores_its_solution_with_its_own_jars(exported, name, tmp_path):
    package, logs = packages(exported[name])[-1], tmp_path / "logs"

    done = run_test_script(package, package / "solution/outputs", logs, LC_ALL="C")

    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert json.loads((logs / "reward.json").read_text()) == {"reward": 1.0}
    assert float((logs / "reward.txt").read_text()) == 1


def test_planted_rewards_are_gone_even_if_java_cannot_start(exported, tmp_path):
    package, logs = packages(exported["userbench"])[0], tmp_path / "logs"

    done = run_test_script(package, package / "solution/outputs", logs, JDK_JAVA_OPTIONS="-Xnone")

    assert done.returncode != 0
    assert list(logs.iterdir()) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", CHOICES)
def test_linters_accept_the_dockerfiles_compose_files_and_scripts(exported, name):
    folder = exported[name]
    scripts = [*folder.rglob("*.sh"), *folder.rglob("berth-tool")]

    hadolint = Path(sys.executable).with_name("hadolint")
    subprocess.run([hadolint, *folder.rglob("Dockerfile")], check=True)
    subprocess.run(["shellcheck", *scripts], check=True)
    for package in packages(folder):
        services = services_of(package / "environment", {})
        assert list(services) == (["main"] if name == "userbench" else ["berth", "main"])
        assert "environment" not in services["main"]
