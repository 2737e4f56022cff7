"""Models that are cut short, ramble or garble, and servers that fail, from the command line."""

import dataclasses
import json

import pytest

from conftest import read_lines
from provider_server import APIS, Fault, Turn, model_flags, running
from scripted_models import CURRENCIES, CURRENCY_OF, THOUGHT, looks_up_the_currency, region_of

slow = pytest.mark.slow
XML_ERROR = "XML syntax error on line 8: element <function> closed by </parameter>"


@pytest.fixture
def run(berth, tmp_path):
    """Returns the summary, and the last line of each trial by its region."""

    def run(*flags, status=0):
        done = berth(*CURRENCIES, *flags, "-o", "run", "--json", status=status)
        lines = read_lines(tmp_path / "run/trials.jsonl")
        by_region = {
            region: line
            for line in lines
            for region in CURRENCY_OF
            if f"region {region}" in line["instruction"]
        }
        return json.loads(done.stdout), by_region

    return run


def but_for_the_eu(**changes):
    """The EU's answer is right too, so a client that took it would get full marks."""

    def script(conversation):
        turn = looks_up_the_currency(conversation)
        is_spoilt = region_of(conversation) == "EU" and not turn.calls
        return dataclasses.replace(turn, **changes) if is_spoilt else turn

    return script


@pytest.mark.parametrize(
    "garbled",
    [
        pytest.param(Turn(fault=Fault.UNPARSABLE), id="HTTP 500", marks=slow),
        pytest.param(Turn(thought=THOUGHT, fault=Fault.UNPARSABLE), id="swallowed in mid-stream"),
        pytest.param(
            Turn("Let me look.", fault=Fault.ERROR_EVENT, error=XML_ERROR), id="event", marks=slow
        ),
    ],
)
def test_calls_that_ollama_cannot_parse_count_against_the_model(run, garbled):
    def script(conversation):
        answers = {"NA": Turn("USD"), "EU": Turn("wrong")}
        return answers.get(region_of(conversation), garbled)

    with running(script) as server:
        summary, _ = run(*model_flags("chat", server.url), "--max-turns", 2)

    assert (summary["mean"], summary["unscored"]) == (0.25, 0)
    assert summary["limits_reached"] == {"turns": 2}


@slow
@pytest.mark.parametrize("api", ["chat", "generateContent"])
def test_a_model_is_told_of_an_unparsable_call_and_may_try_again(run, api):
    def script(conversation):
        if len(conversation.told) == 1:
            return Turn(thought=THOUGHT, fault=Fault.UNPARSABLE)
        return looks_up_the_currency(conversation)

    with running(script) as server:
        summary, trials = run(*model_flags(api, server.url))

    assert summary["mean"] == 1
    assert [step["kind"] for step in trials["EU"]["steps"]].count("turn") == 3


@slow
def test_geminis_malformed_responses_stay_in_the_mean(run):
    with running(but_for_the_eu(fault=Fault.UNPARSABLE)) as server:
        summary, trials = run(*model_flags("generateContent", server.url), "--max-turns", 4)

    assert (summary["mean"], summary["unscored"], trials["EU"]["limit"]) == (0.75, 0, "turns")
    assert len(server.bodies) == 3 * 2 + 4 and not server.refusals


@slow
@pytest.mark.parametrize("hops", [2, 8])
def test_geminis_continuations_are_one_turn_and_all_paid_for(run, hops):
    def script(conversation):
        return dataclasses.replace(looks_up_the_currency(conversation), hops=hops)

    with running(script) as server:
        summary, trials = run(*model_flags("generateContent", server.url), "--max-turns", 2)

    assert (summary["mean"], summary["truncated"], server.refusals) == (1, 0, [])
    assert trials["EU"]["steps"][0]["reasoning"] == THOUGHT
    used = summary["usage"]
    assert (used["input_tokens"], used["output_tokens"]) == (4 * hops * 2100, 4 * hops * 60)


@slow
@pytest.mark.parametrize("api", APIS)
def test_a_long_thought_has_the_models_whole_length_unless_the_user_caps_it(berth, api):
    with running(but_for_the_eu(thought_tokens=60_000)) as server:
        command = [*CURRENCIES, *model_flags(api, server.url), "--json"]
        command += ["--reasoning", "max" if api == "messages" else "high"]
        whole = json.loads(berth(*command).stdout)
        capped = json.loads(berth(*command, "--max-output-tokens", 16_384).stdout)

    assert (whole["mean"], whole["truncated"]) == (1, 0)
    assert (capped["mean"], capped["truncated"]) == (0.75, 1)
    assert "output tokens a reply 16384" in capped["setup"]["sampling"]


@slow
@pytest.mark.parametrize("api", APIS)
def test_a_model_that_streams_past_the_time_limit_has_reached_it(run, api):
    with running(but_for_the_eu(fault=Fault.ENDLESS)) as server:
        summary, trials = run(*model_flags(api, server.url), "--timeout", 8, "--request-timeout", 4)

    assert (summary["mean"], summary["unscored"]) == (0.75, 0)
    assert (trials["EU"]["limit"], len(server.bodies)) == ("time", 8)


@slow
@pytest.mark.parametrize("api", APIS)
@pytest.mark.parametrize("fault", [Fault.SILENT, Fault.STALLED])
@pytest.mark.parametrize("limit", ["--request-timeout", "--timeout"])
def test_a_silent_server_leaves_the_trial_unscored(run, api, fault, limit):
    with running(but_for_the_eu(fault=fault)) as server:
        summary, trials = run(
            *model_flags(api, server.url), limit, 10, "--max-retries", 0, status=1
        )

    assert (summary["scored"], summary["unscored"]) == (3, 1)
    assert trials["EU"]["status"] == "unscored" and not trials["EU"].get("answer")


BREAKS = [Fault.DROPPED, Fault.UNFINISHED, Fault.ERROR_EVENT]
BROKEN_STREAMS = [(api, fault) for api in APIS for fault in BREAKS] + [("responses", Fault.FAILED)]


@slow
@pytest.mark.parametrize(("api", "fault"), BROKEN_STREAMS)
def test_a_broken_stream_is_no_answer_and_is_not_cached(run, api, fault):
    with running(but_for_the_eu(fault=fault)) as server:
        flags = [*model_flags(api, server.url), "--max-retries", 1, "--reply-cache", "cache"]
        broken, trials = run(*flags, status=1)
        assert (broken["scored"], broken["unscored"], len(server.bodies)) == (3, 1, 9)
        assert trials["EU"]["status"] == "unscored" and not trials["EU"].get("answer")

        server.script = looks_up_the_currency
        mended, _ = run(*flags)

    assert (mended["mean"], len(server.bodies)) == (1, 10)


@slow
@pytest.mark.parametrize("api", APIS)
def test_a_retry_keeps_nothing_of_the_stream_that_broke(run, api):
    broken = set()

    def script(conversation):
        turn = looks_up_the_currency(conversation)
        place = (region_of(conversation), conversation.turns)
        if place in broken:
            return turn
        broken.add(place)
        return dataclasses.replace(turn, fault=Fault.DROPPED)

    with running(script) as server:
        summary, trials = run(*model_flags(api, server.url))

    assert (summary["mean"], len(server.bodies)) == (1, 16)
    assert {trial["tool_calls"] for trial in trials.values()} == {1}
