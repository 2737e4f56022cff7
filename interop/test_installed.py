"""Berth as its users get it: installed from a clone into an empty Maven repository, or unzipped."""

import json
import os
import re
import shutil
import subprocess
import zipfile
from types import SimpleNamespace

import pytest

from conftest import ROOT

pytestmark = pytest.mark.slow

LIBRARIES = {"eval-common": "eval", "berth-harbor": "eval.harbor"}
LIBRARIES |= {f"{name}-core": name for name in ("deepdesk", "flowbench", "userbench")}
LIBRARIES |= {
    f"berth-{name}": name
    for name in ("process", "langchain4j", "sandbox", "mcp", "openenv", "spark")
}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=1500)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
    return done


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    home = tmp_path_factory.mktemp("installed")
    clone = home / "with a space"
    maven = ["mvn", "-B", "-q", f"-Dmaven.repo.local={home / 'repository'}"]
    run("git", "clone", ROOT.as_uri(), clone, cwd=home)
    run(*maven, "install", "-Prelease", "-DskipTests", cwd=clone)
    return SimpleNamespace(clone=clone, maven=maven, jars=home / "repository/dev/berth")


def harness(installed, folder, *artifacts):
    """Builds the outside project on these artifacts, and returns its class path."""
    shutil.copytree(ROOT / "interop/outside", folder)
    listed = "".join(
        f"<dependency><groupId>dev.berth</groupId><artifactId>{name}</artifactId></dependency>"
        for name in artifacts
    )
    pom = folder / "pom.xml"
    pom.write_text(
        pom.read_text().replace("<dependencies/>", f"<dependencies>{listed}</dependencies>")
    )
    goal = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath"
    run(*installed.maven, "compile", goal, "-Dmdep.outputFile=path", cwd=folder)
    return (folder / "path").read_text()


def test_flowbench_alone_is_light_and_silent(installed, tmp_path):
    path = harness(installed, tmp_path / "p", "flowbench-core")

    done = run(
        "java", "-cp", f"p/target/classes:{path}", "example.Harness", "flowbench", cwd=tmp_path
    )

    assert (done.stdout, done.stderr) == ("flowbench 279\n", "")
    names = " ".join(map(os.path.basename, path.split(":")))
    assert [
        word
        for word in ("poi", "langchain", "polyglot", "log4j", "slf4j", "logback")
        if word in names
    ] == []


def test_an_outside_project_runs_all_three(installed, tmp_path):
    path = harness(installed, tmp_path / "p", *LIBRARIES)
    names = ["deepdesk", "flowbench", "userbench"]

    done = run("java", "-cp", f"p/target/classes:{path}", "example.Harness", *names, cwd=tmp_path)

    assert done.stdout == "deepdesk 4\nflowbench 279\nuserbench 30\n"
    [from_poi] = done.stderr.splitlines()
    assert "Log4j API could not find a logging provider" in from_poi


@pytest.mark.parametrize(("artifact", "module"), LIBRARIES.items())
def test_each_library_has_a_module_name_sources_and_javadoc(installed, artifact, module):
    [pom] = installed.jars.glob(f"{artifact}/*/*.pom")

    def opened(suffix):
        return zipfile.ZipFile(pom.with_name(pom.stem + suffix))

    manifest = opened(".jar").read("META-INF/MANIFEST.MF").decode()
    assert f"Automatic-Module-Name: dev.berth.{module}\r\n" in manifest
    assert any(name.endswith(".java") for name in opened("-sources.jar").namelist())
    pages = opened("-javadoc.jar").namelist()
    assert "index.html" in pages and not any("/internal/" in name for name in pages)


def test_the_jars_are_the_same_from_another_folder(installed):
    built = [
        jar for name in LIBRARIES for jar in ROOT.glob(f"cli/target/launcher/lib/{name}-0*.jar")
    ]

    assert len(built) == len(LIBRARIES) - 1
    for jar in built:
        [other] = installed.jars.glob(f"*/*/{jar.name}")
        assert jar.read_bytes() == other.read_bytes(), f"{jar.name}; is all committed?"


def test_the_archive_runs_and_scores_all_three(installed, tmp_path):
    [archive] = installed.clone.glob("cli/target/berth-*.zip")
    run("unzip", "-q", archive, "-d", "my tools", cwd=tmp_path)
    [berth] = tmp_path.glob("my tools/*/berth")

    summaries = json.loads(run(berth, "run", "all", "-o", "r", "--json", cwd=tmp_path).stdout)

    assert [summary["passed"] for summary in summaries] == [4, 279, 30]
    for name in ("flowbench", "userbench"):
        answers = ["--predictions", f"r/{name}/predictions.jsonl", "--json"]
        assert json.loads(run(berth, "score", name, *answers, cwd=tmp_path).stdout)["mean"] == 1
    workbooks = ["--task", "04", "r/deepdesk/artifacts", "--json"]
    assert (
        json.loads(run(berth, "deepdesk", "score", *workbooks, cwd=tmp_path).stdout)["passed"] == 1
    )
    assert b"\r\n" in berth.with_name("berth.cmd").read_bytes()
    links = [
        page.parent / target
        for page in berth.parent.rglob("*.md")
        for target in re.findall(r"\]\(([^):#]+)[)#]", page.read_text())
    ]
    assert links and [link for link in links if not link.exists()] == []
