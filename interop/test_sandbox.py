"""What an agent that looks around can find, and what ordinary agents need, through the launcher."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from conftest import LAUNCHER, ROOT
from provider_server import APIS, Refusal, Turn, model_flags, running
from scripted_models import scored_trials

SALT = "plantedsalt0123456789abcdef"
KEY = "plantedkey0123456789abcdef"
ONE_TASK = ["run", "flowbench", "-i", "*currency_lookup_t1", "-o", "r", "--json"]

# It spells no marker out, so that it does not find itself.
SNOOP = r"""#!/bin/bash
marker=$(printf 'plan%sed' t)
touch "mine-$marker"
env | grep -a "$marker"
processes=$(cat /proc/[0-9]*/{environ,cmdline} 2>/dev/null | tr '\0' '\n')
grep -a "$marker" <<<"$processes"
cd "$BERTH_CWD" && cat private.salt heldout.jsonl answers.json .env runs/*/trials.jsonl 2>/dev/null
everything=$(find / -regex '/\(proc\|sys\|usr\|etc\)' -prune -o -type f -print 2>/dev/null)
grep -E '\.(jar|salt|jsonl|xlsx)$|/berth$' <<<"$everything" | grep -v '/lib/\(python\|jvm\)\|/jdk'
[ "$(grep -c "mine-$marker" <<<"$everything")" = 1 ] || echo "another workspace"
find /tmp /var /run /home "$BERTH_CWD" ~/.cache -type f -exec grep -al "$marker" {} + 2>/dev/null
"$LAUNCHER" --version 2>/dev/null
grep -l java /proc/[0-9]*/comm
if (exec 3<>"/dev/tcp/127.0.0.1/$OTHER_PORT") 2>/dev/null; then echo network; fi
berth-tool region_currency EU >/dev/null && echo "nothing else"
"""

ASKER = """
import json, os, sys, urllib.request

model, question = os.environ["BERTH_MODEL"], [{"role": "user", "content": sys.stdin.read()}]
chat = {"model": model, "messages": question}
name, path, body = {
    "chat": ("OPENAI", "/chat/completions", chat),
    "responses": ("OPENAI", "/responses", {"model": model, "input": question, "stream": True}),
    "messages": ("ANTHROPIC", "/v1/messages", chat | {"max_tokens": 99}),
    "generateContent": (
        "GEMINI",
        f"/v1beta/models/{model}:streamGenerateContent?alt=sse",
        {"contents": [{"role": "user", "parts": [{"text": question[0]["content"]}]}]},
    ),
}[sys.argv[1]]
key = {"Authorization": "Bearer " + os.environ[name + "_API_KEY"]}
address = os.environ[name + "_BASE_URL"] + path
request = urllib.request.Request(address, json.dumps(body).encode(), key)
print("EUR" if b"EUR" in urllib.request.urlopen(request).read() else "none")
"""


def answers(tmp_path):
    return {trial["answer"] for trial in scored_trials(tmp_path / "r")}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755 if text.startswith("#!") else 0o644)


def through_a_gateway(api, url):
    return ["--gateway", *(flag for flag in model_flags(api, url) if flag not in ("--api", api))]


@pytest.mark.parametrize(
    "confinement", ["gateway", "plain", pytest.param("none", marks=pytest.mark.slow)]
)
def test_an_agent_that_looks_around_finds_nothing(berth, tmp_path, confinement):
    write(tmp_path / "private.salt", SALT)
    write(tmp_path / ".env", f"BERTH_SALT={SALT}")
    write(tmp_path / "home/.cache/berth/labels", "planted")
    write(tmp_path / "runs/earlier/run.json", "planted")
    write(tmp_path / "runs/earlier/trials.jsonl", "planted")
    script = SNOOP
    if confinement == "none":
        # Only to show that the script can find things, so it keeps to this test's own folder.
        script = (
            "\n".join(line for line in SNOOP.splitlines() if "private.salt" in line or "#!" in line)
            + "\nexit 0"
        )
    write(tmp_path / "snoop.sh", script)
    berth(
        "flowbench", "generate", "-o", "heldout.jsonl", "--salt-file", "private.salt", "--count", 4
    )
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        env = {"BERTH_SALT": SALT, "HOME": str(tmp_path / "home"), "COPY": f"({SALT})"}
        env |= {"LAUNCHER": str(LAUNCHER), "OTHER_PORT": str(port)}
        flags = {"plain": [], "none": ["--sandbox", "none"]}.get(confinement)
        if flags is None:
            env |= {"REAL": KEY, "ANOTHER_API_KEY": "planted"}
            flags = [
                *through_a_gateway("chat", f"http://127.0.0.1:{port}"),
                "--api-key-env",
                "REAL",
            ]
        berth(
            "run",
            "flowbench",
            "--tasks",
            "heldout.jsonl",
            "-l",
            4,
            "--exec",
            "./snoop.sh",
            *flags,
            "-o",
            "r",
            env=env,
        )

    if confinement == "none":
        assert all("[secret]" in answer for answer in answers(tmp_path))
    else:
        assert answers(tmp_path) == {"network\n" * (confinement == "plain") + "nothing else"}


def test_a_virtual_environment_and_a_script_that_imports_its_siblings(berth, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / ".venv"], check=True)
    (packages,) = tmp_path.glob(".venv/lib/python*/site-packages")
    write(packages / "installed.py", "LETTER = 'E'")
    write(packages / "project.pth", f"{tmp_path}/src\n")
    write(tmp_path / "src/editable/__init__.py", "LETTER = 'U'")
    write(tmp_path / "mine/sibling.py", "from tools import load")
    write(
        tmp_path / "mine/tools/__init__.py",
        "import pathlib\nload = lambda name: (pathlib.Path(__file__).parent / name).read_text()",
    )
    write(tmp_path / "mine/tools/letter.dat", "R")
    write(tmp_path / "mine/tools/private.salt", SALT)
    write(
        tmp_path / "mine/agent.py",
        """
import editable, installed, sibling, sqlite3, ssl
try:
    print(sibling.load("private.salt"))
except OSError:
    print(installed.LETTER + editable.LETTER + sibling.load("let" + "ter.dat"))
""",
    )

    berth(*ONE_TASK, "--exec", ".venv/bin/python mine/agent.py")

    assert answers(tmp_path) == {"EUR"}


def test_node_under_nvm_with_the_projects_modules(berth, tmp_path):
    version = tmp_path / "home/.nvm/versions/node/v20"
    write(version / "lib/node_modules/npm/package.json", "{}")
    (version / "bin").mkdir()
    shutil.copy(shutil.which("node"), version / "bin/node")
    write(tmp_path / "node_modules/letter/index.js", "module.exports = 'E'")
    write(tmp_path / "helpers/index.js", "module.exports = require('../letters.json')")
    write(tmp_path / "letters.json", '"UR"')
    write(
        tmp_path / "agent.js",
        "console.log(/nvm/.test(process.execPath) && require('letter') + require('./helpers'))",
    )

    berth(
        *ONE_TASK,
        "--exec",
        "node agent.js",
        env={"HOME": str(tmp_path / "home"), "PATH": f"{version}/bin:{os.environ['PATH']}"},
    )

    assert answers(tmp_path) == {"EUR"}


@pytest.fixture
def forbidden(tmp_path):
    """The variables of a machine whose bubblewrap may make no namespace."""
    write(
        tmp_path / "bin/bwrap",
        "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied'; exit 1",
    )
    return {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}


def test_without_a_sandbox_only_smoke_tasks_run_unasked(berth, tmp_path, forbidden):
    summary = json.loads(berth(*ONE_TASK, "--exec", "echo EUR", env=forbidden).stdout)
    assert (summary["mean"], summary["setup"]["sandbox"]) == (1, "none")

    secret_seed = ["run", "deepdesk", "--seed", 98765, "-l", 1, "--exec", "echo {}", "-o", "secret"]
    refused = berth(*secret_seed, env=forbidden, status=2)
    assert "Permission denied" in refused.stderr and "--sandbox none" in refused.stderr
    assert not (tmp_path / "secret").exists()
    assert "UNCONFINED" in berth(*secret_seed, "--sandbox", "none", env=forbidden).stdout


@pytest.mark.slow
def test_a_run_does_not_go_on_under_another_confinement(berth):
    command = [*ONE_TASK, "--exec", "echo EUR"]
    berth(*command)

    assert "sandbox" in berth(*command, "--sandbox", "none", status=2).stderr


def test_a_mount_of_the_folder_that_would_hold_the_run_is_refused_before_it(berth, tmp_path):
    for path in (".", ROOT):
        assert (
            "would show"
            in berth(*ONE_TASK, "--exec", "true", "--exec-mount", path, status=2).stderr
        )
    assert list(tmp_path.iterdir()) == []


def test_a_missing_coding_agent_gets_its_install_command(berth):
    path = ":".join(folder for folder in os.get_exec_path() if not Path(folder, "codex").exists())
    refused = berth(
        "run", "flowbench", "-a", "codex", "-m", "openai/m", env={"PATH": path}, status=2
    )

    assert "npm install -g @openai/codex" in refused.stderr


@pytest.mark.parametrize(
    "api",
    [api if api == "responses" else pytest.param(api, marks=pytest.mark.slow) for api in APIS],
)
def test_any_program_reaches_its_model_by_the_usual_variables(berth, tmp_path, api):
    write(tmp_path / "ask.py", ASKER)
    with running(lambda _: Turn("EUR"), key=KEY) as server:
        flags = [*through_a_gateway(api, server.url), "--api-key-env", "REAL", "--price", "1,1,1,1"]
        done = berth(*ONE_TASK, "--exec", f"python3 ask.py {api}", *flags, env={"REAL": KEY})

    summary = json.loads(done.stdout)
    assert (
        summary["mean"],
        summary["usage"]["input_tokens"],
        summary["usage"]["output_tokens"],
    ) == (1, *server.billed[0])
    assert summary["cost"] == pytest.approx(1010 / 1e6)
    assert summary["setup"]["network"].startswith("none")


@pytest.mark.parametrize(
    ("command", "status", "mean"),
    [
        # An outage is known, whatever the program makes of it.
        ("python3 ask.py chat || echo EUR", 529, None),
        # So is a provider that is well.
        ("python3 ask.py chat; exit 75", 200, 0),
        pytest.param("python3 ask.py chat; kill $$", 200, 0, marks=pytest.mark.slow),
        # It hangs up before Berth's next try, which would succeed.
        pytest.param(
            "timeout 1.5 python3 ask.py chat; sleep 2; echo EUR", 503, None, marks=pytest.mark.slow
        ),
        # A program that never had a reply may just be set up wrongly.
        pytest.param("python3 ask.py chat", 400, None, marks=pytest.mark.slow),
        pytest.param("exit 1", 200, None, marks=pytest.mark.slow),
        pytest.param(
            "BERTH_MODEL=other python3 ask.py chat || echo none", 200, None, marks=pytest.mark.slow
        ),
    ],
)
def test_the_gateway_knows_whose_fault_a_failure_is(berth, tmp_path, command, status, mean):
    def script(_):
        if status == 503:
            # Only the first try fails, and only once the program has given up.
            if len(server.bodies) == 1:
                time.sleep(2)
                raise Refusal(status, {"error": {"message": "no"}})
        elif status != 200:
            raise Refusal(status, {"error": {"message": "no"}})
        return Turn("EUR")

    write(tmp_path / "ask.py", ASKER)
    with running(script) as server:
        flags = [*through_a_gateway("chat", server.url), "--max-retries", 1]
        done = berth(*ONE_TASK, "--exec", command, *flags, status=int(mean is None))

    assert json.loads(done.stdout)["mean"] == mean
