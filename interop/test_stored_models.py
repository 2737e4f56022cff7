"""Reply caches and unfinished runs from before Berth streamed, which stored_models.py made."""

import contextlib
import errno
import json
import shutil

import pytest

from conftest import ROOT
from provider_server import Turn, running
from scripted_models import CURRENCIES, looks_up_the_currency
from stored_models import JUDGED, KEY, MODELS, PORT, environment

slow = pytest.mark.slow
SAMPLES = ROOT / "interop/stored/models-format-1"
# The end of the path, and the cap, of each sample's requests.
SENT = {
    "openai": ("/chat/completions", None),
    "anthropic": ("/v1/messages", 16_384),
    "anthropic-budget": ("/v1/messages", 16_384 + 2048),
    "gemini": (":streamGenerateContent", None),
}


@pytest.fixture
def old_server():
    with contextlib.ExitStack() as stack:
        try:
            yield stack.enter_context(running(looks_up_the_currency, key=KEY, port=PORT))
        except OSError as e:
            if e.errno != errno.EADDRINUSE:
                raise
            pytest.skip(f"the samples' replies are for port {PORT}, which is taken")


@pytest.fixture
def run(berth):
    def run(server, *args):
        return json.loads(berth(*args, "--json", env=environment(server.url)).stdout)

    return run


def cap_of(body):
    caps = [body.get(name) for name in ("max_tokens", "max_completion_tokens")]
    return next(filter(None, caps), body.get("generationConfig", {}).get("maxOutputTokens"))


@pytest.mark.parametrize(
    "name", [name if name == "anthropic" else pytest.param(name, marks=slow) for name in MODELS]
)
def test_an_old_cache_replays_in_a_new_run_and_no_reply_is_asked_for(
    run, old_server, tmp_path, name
):
    shutil.copytree(SAMPLES / name / "cache", tmp_path / "cache")
    all_but_the_eu = [*CURRENCIES, "-x", "*_t1"]

    summary = run(old_server, *all_but_the_eu, *MODELS[name], "--reply-cache", "cache")

    assert (summary["passed"], summary["trials"]) == (3, 3)
    assert old_server.bodies == []


@slow
@pytest.mark.parametrize("name", MODELS)
def test_an_old_trial_goes_on_from_its_last_cached_reply(run, old_server, tmp_path, name):
    shutil.copytree(SAMPLES / name, tmp_path, dirs_exist_ok=True)

    summary = run(old_server, *CURRENCIES, *MODELS[name], "--reply-cache", "cache", "-o", "run")

    # The server would refuse that reply if its signed thought were lost.
    assert (summary["passed"], len(old_server.bodies), old_server.refusals) == (4, 1, [])


@slow
@pytest.mark.parametrize("name", MODELS)
def test_an_old_run_resumes_with_its_api_and_its_cap(run, tmp_path, name):
    shutil.copytree(SAMPLES / name / "run", tmp_path / "run")
    before = json.loads((tmp_path / "run/run.json").read_text())["spec"]["setup"]
    command = [*CURRENCIES, *MODELS[name], "-o", "run"]
    with running(looks_up_the_currency, key=KEY) as server:
        once = run(server, *command)
        twice = run(server, *command, "-k", 2)

    assert (once["passed"], twice["passed"], len(server.bodies)) == (4, 8, 2 + 8)
    assert twice["setup"]["sampling"] == before["sampling"]
    path, cap = SENT[name]
    assert all(request.path.endswith(path) for request in server.requests if request.body)
    assert {cap_of(body) for body in server.bodies} == {cap}


@slow
@pytest.mark.parametrize(
    ("name", "change"),
    [("openai", ["--api", "responses"]), ("anthropic", ["--max-output-tokens", 128_000])],
)
def test_an_old_run_takes_no_other_api_or_cap(berth, tmp_path, name, change):
    shutil.copytree(SAMPLES / name / "run", tmp_path / "run")
    with running(looks_up_the_currency, key=KEY) as server:
        command = [*CURRENCIES, *MODELS[name], *change, "-o", "run"]
        refused = berth(*command, env=environment(server.url), status=2)

    assert str(change[1]) in refused.stderr and not server.bodies


@slow
def test_an_old_run_resumes_with_its_judge(run, tmp_path):
    shutil.copytree(SAMPLES / "judged/run", tmp_path / "run")
    with running(lambda _: Turn('{"act": "directive"}'), key=KEY) as server:
        summary = run(server, *JUDGED, "-o", "run")

    assert (summary["passed"], len(server.bodies)) == (2, 1)
