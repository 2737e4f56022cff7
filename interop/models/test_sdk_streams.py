"""Each provider's own SDK reads the loopback servers' streams, with its own accumulator."""

import json

import anthropic
import openai
import pytest
from google.genai import errors, types
from openai.types.chat import ChatCompletion, ChatCompletionChunk
from openai.types.responses import Response, ResponseStreamEvent
from pydantic import TypeAdapter
from sdk_clients import ANSWER, CALLS, CLIENTS, REMARK, THOUGHT, Gemini, Messages, two_turns

from provider_server import Fault, Turn, running


@pytest.mark.parametrize("api", CLIENTS)
def test_the_sdk_adds_a_stream_up_to_the_scripted_turns(api):
    with running(two_turns, key="k") as server:
        client = CLIENTS[api](server.url)
        first = client.send(client.opening())
        second = client.send(client.following(first))

    calls = [(call.name, call.arguments) for call in CALLS]
    assert client.said(first) == (THOUGHT, REMARK, calls)
    assert client.said(second) == (THOUGHT, ANSWER, [])
    assert (client.tokens(first), client.tokens(second)) == ((1000, 30), (1100, 30))


@pytest.mark.parametrize(
    ("api", "unasked"),
    [
        ("responses", {"reasoning": {"effort": "high"}}),
        ("chat", {"model": "gpt-5.6", "tools": openai.omit}),
        ("messages", {"thinking": {"type": "adaptive"}}),
        ("generateContent", {"thinking_config": None}),
    ],
)
def test_a_thought_is_billed_but_not_shown_unless_asked_for(api, unasked):
    with running(two_turns) as server:
        client = CLIENTS[api](server.url)
        reply = client.send(client.opening() | unasked)

    assert client.said(reply)[0] == "" and client.tokens(reply) == (1000, 30)


def test_each_event_and_whole_reply_has_the_sdks_type():
    # Left to themselves, OpenAI's and Anthropic's SDKs build whatever they are sent.
    with running(two_turns) as server:
        responses, chat, messages = (CLIENTS[api](server.url) for api in list(CLIENTS)[:3])
        for create, request, event, whole in [
            (responses.sdk.responses.create, responses.opening(), ResponseStreamEvent, Response),
            (chat.sdk.chat.completions.create, chat.opening(), ChatCompletionChunk, ChatCompletion),
            (
                messages.sdk.messages.create,
                messages.opening() | {"max_tokens": 100},
                anthropic.types.RawMessageStreamEvent,
                anthropic.types.Message,
            ),
        ]:
            events = [one.to_dict() for one in create(**request, stream=True)]
            assert len(TypeAdapter(list[event]).validate_python(events)) > 15
            request.pop("stream_options", None)
            whole.model_validate(create(**request).to_dict())


def test_geminis_chunks_have_no_field_that_its_sdk_does_not_know():
    with running(two_turns) as server:
        client = Gemini(server.url)
        lines = client.raw({"contents": [{"parts": [{"text": "Go."}]}]}).split("\r\n\r\n")[:-1]
        whole = client.sdk.models.generate_content(model="m", contents="Go.")

    for line in lines:
        types.GenerateContentResponse.model_validate_json(line.removeprefix("data: "))
    assert len(lines) > 3 and len(whole.function_calls) == 2


def test_messages_on_responses_have_a_phase():
    with running(two_turns) as server:
        client = CLIENTS["responses"](server.url)
        first = client.send(client.opening())
        second = client.send(client.following(first))

    assert (first.output[1].phase, second.output[1].phase) == ("commentary", "final_answer")


@pytest.mark.parametrize(
    ("asked", "counts"),
    [({}, (1100, 0, 0)), ({"cache_control": {"type": "ephemeral"}}, (10, 990, 100))],
)
def test_anthropic_caches_only_when_asked(asked, counts):
    with running(two_turns) as server:
        client = Messages(server.url)
        used = client.send(client.following(client.send(client.opening())) | asked).usage

    cached = (used.cache_read_input_tokens, used.cache_creation_input_tokens)
    assert (used.input_tokens, *cached) == counts


def test_anthropic_tells_a_models_most_tokens():
    with running(two_turns) as server:
        model = Messages(server.url).sdk.models.retrieve("claude-opus-5")

    assert anthropic.types.ModelInfo.model_validate(model.to_dict()).max_tokens == 128_000


def test_geminis_sdk_continues_a_reply_to_its_end():
    with running(lambda _: Turn(ANSWER, thought=THOUGHT, hops=3)) as server:
        client = Gemini(server.url)
        reply = client.send(client.opening())

    assert client.said(reply) == (THOUGHT, ANSWER, [])
    assert client.tokens(reply) == (3000, 90)
    assert ["continuationToken" in body for body in server.bodies] == [False, True, True]


def test_geminis_sdk_knows_the_reason_for_a_malformed_response():
    with running(lambda _: Turn(thought=THOUGHT, fault=Fault.UNPARSABLE)) as server:
        client = Gemini(server.url)
        last = client.send(client.opening())[-1]

    assert last.candidates[0].finish_reason is types.FinishReason.MALFORMED_RESPONSE


def test_a_cap_cuts_a_long_thought_short():
    with running(lambda _: Turn(ANSWER, thought=THOUGHT, thought_tokens=500)) as server:
        responses, chat, messages, gemini = (client(server.url) for client in CLIENTS.values())
        events = responses.sdk.responses.create(
            **responses.opening(), max_output_tokens=100, stream=True
        )
        assert list(events)[-1].response.incomplete_details.reason == "max_output_tokens"
        with pytest.raises(openai.LengthFinishReasonError):
            chat.send(chat.opening() | {"max_tokens": 100})
        assert messages.send(messages.opening() | {"max_tokens": 100}).stop_reason == "max_tokens"
        last = gemini.send(gemini.opening() | {"max_output_tokens": 100})[-1]
        assert last.candidates[0].finish_reason is types.FinishReason.MAX_TOKENS


@pytest.mark.parametrize("api", CLIENTS)
def test_the_sdk_raises_an_error_event(api):
    with running(lambda _: Turn(ANSWER, fault=Fault.ERROR_EVENT, error="Out of order")) as server:
        client = CLIENTS[api](server.url)
        with pytest.raises(
            (openai.APIError, anthropic.APIError, errors.APIError), match="of order"
        ):
            client.send(client.opening())


def test_a_failed_response_has_the_sdks_type():
    with running(lambda _: Turn(ANSWER, fault=Fault.FAILED)) as server:
        client = CLIENTS["responses"](server.url)
        last = list(client.sdk.responses.create(**client.opening(), stream=True))[-1]

    failed = TypeAdapter(ResponseStreamEvent).validate_json(json.dumps(last.to_dict()))
    assert (failed.type, failed.response.error.code) == ("response.failed", "server_error")


def test_ollama_tells_of_an_unparsable_call_only_before_it_has_streamed():
    with running(lambda _: Turn(thought=THOUGHT, fault=Fault.UNPARSABLE)) as server:
        create = CLIENTS["chat"](server.url).sdk.chat.completions.create
        request = {"model": "m", "messages": [{"role": "user", "content": "Go."}]}
        assert {chunk.choices[0].finish_reason for chunk in create(**request, stream=True)} == {
            None
        }
        with pytest.raises(openai.InternalServerError, match="XML syntax error"):
            create(**request)
