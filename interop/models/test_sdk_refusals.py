"""Each refusal of the loopback servers fires, for one change to a request that they accept."""

import copy
import re

import anthropic
import openai
import pytest
from google.genai import errors
from sdk_clients import CLIENTS, Messages, Responses, two_turns

from provider_server import running

REFUSED = (openai.APIStatusError, anthropic.APIStatusError, errors.ClientError)
GONE = object()


def changed(request, changes):
    """A change is a path, such as `input.1.id`, and its new value or GONE."""
    request = copy.deepcopy(request)
    for path, value in changes.items():
        *parents, last = [
            int(step) if step.lstrip("-").isdigit() else step for step in path.split(".")
        ]
        owner = request
        for step in parents:
            owner = owner[step]
        if value is GONE:
            del owner[last]
        else:
            owner[last] = value
    return request


# The input is the question, a reasoning item, a message, two calls and their two results.
RESPONSES = [
    ({"input.1": GONE}, "of type 'message' was provided without its required 'reasoning' item"),
    ({"input.2": GONE, "input.1": GONE}, "'function_call' was provided without its required"),
    ({"input.1.encrypted_content": GONE}, "Items are not persisted when `store` is set to false"),
    ({"input.1.encrypted_content": "+//+"}, "could not be verified"),
    ({"input.1": {"type": "item_reference", "id": "rs_1"}}, "Item with id 'rs_1' not found"),
    ({"input.1.summary": GONE}, "Missing required parameter: 'input[1].summary'"),
    ({"input.2": {"role": "user", "content": "Go."}}, "without its required following item"),
    ({"input.2.content.0.type": "input_text"}, "Invalid value: 'input_text'"),
    ({"input.6": GONE}, "No tool output found for function call"),
    ({"input.4": GONE}, "No tool call found for function call output"),
    ({"input.3.index": 0}, "Unknown parameter: 'input[3].index'"),
    ({"extra_body": {"max_tokens": 99}}, "Unknown parameter: 'max_tokens'"),
    ({"reasoning.budget": 99}, "Unknown parameter: 'reasoning.budget'"),
    ({"tools.0.schema": {}}, "Unknown parameter: 'tools[0].schema'"),
    ({"temperature": 0}, "'temperature' is not supported with this model"),
    ({"model": "gpt-4.1"}, "'reasoning.effort' is not supported with this model"),
    ({"model": "gpt-4.1", "reasoning": GONE}, "Encrypted content is not supported"),
    ({"model": "gpt-6-astra", "reasoning.effort": "none"}, "does not support 'none'"),
]
CHAT = [
    ({"model": "gpt-5.6"}, "Function tools with reasoning_effort are not supported for gpt-5.6"),
    ({"model": "gpt-5.6", "reasoning_effort": "low"}, "use /v1/responses"),
    ({"model": "gpt-6-astra", "reasoning_effort": "none"}, "does not support 'none'"),
    ({"model": "gpt-5.6", "max_tokens": 99}, "Use 'max_completion_tokens' instead"),
    ({"model": "gpt-5.6", "tools": GONE, "temperature": 0}, "Only the default (1) value"),
    ({"max_tokens": 128_001}, "max_tokens is too large"),
    ({"messages.1.reasoning_content": GONE}, "Missing `reasoning_content` field"),
    ({"messages.3": GONE}, "did not have response messages"),
    ({"messages.1": GONE}, "messages with role 'tool' must be a response"),
    ({"messages.1.thinking": "hm"}, "Unknown parameter: 'messages[1].thinking'"),
    ({"extra_body": {"include": []}}, "Unknown parameter: 'include'"),
]
MESSAGES = [
    ({"messages.1.content.0": GONE}, "Expected `thinking` or `redacted_thinking`"),
    ({"messages.1.content.0.signature": GONE}, "thinking.signature: Field required"),
    ({"messages.1.content.0.signature": ""}, "Invalid `signature` in `thinking` block"),
    ({"messages.1.content.0.thinking": "Another."}, "Invalid `signature` in `thinking` block"),
    ({"messages.1.content.1.text": ""}, "text content blocks must be non-empty"),
    ({"messages.1.content": []}, "all messages must have non-empty content"),
    ({"messages.1.content.2.partial_json": ""}, "tool_use.partial_json: Extra inputs"),
    ({"messages.2.content.1": GONE}, "`tool_use` ids were found without `tool_result` blocks"),
    ({"messages.2": GONE}, "`tool_use` ids were found without `tool_result` blocks"),
    ({"messages.1.content.3": GONE}, "unexpected `tool_use_id` found"),
    ({"max_tokens": 128_001}, "max_tokens: 128001 > 128000"),
    ({"model": "claude-opus-4-1"}, "max_tokens: 128000 > 32000"),
    ({"thinking": {"type": "enabled", "budget_tokens": 128_000}}, "must be greater than"),
    ({"thinking.type": "disabled"}, "thinking.disabled.display: Extra inputs are not permitted"),
    ({"extra_body": {"temperature": 0}}, "temperature: Extra inputs are not permitted"),
    (
        {"extra_body": {"temperature": 0}, "extra_headers": {"anthropic-version": "2023-06-01"}},
        "`temperature` is deprecated for this model",
    ),
    ({"extra_body": {"store": False}}, "store: Extra inputs are not permitted"),
    ({"extra_headers": {"anthropic-version": anthropic.omit}}, "header is required"),
]
GEMINI = [
    ({"contents.1.parts.-2.thought_signature": GONE}, "is missing a thought_signature"),
    ({"contents.1.parts.-2.thought_signature": b"other"}, "Corrupted thought signature"),
    ({"contents.2.parts.1": GONE}, "the number of function response parts"),
    ({"contents.2": GONE}, "the number of function response parts"),
    ({"contents.1.parts": []}, "contents.parts must not be empty"),
    ({"max_output_tokens": 65_537}, "maxOutputTokens value of 65537"),
    ({"thinking_config.thinking_budget": 0}, "only enabled when thinking is enabled"),
    ({"model": "gemini-2.5-flash-lite"}, "only enabled when thinking is enabled"),
    ({"continuation_token": b"other"}, "Request contains an invalid argument"),
    ({"http_options": {"extra_body": {"stream": True}}}, 'Unknown name "stream"'),
]


@pytest.mark.parametrize(
    ("api", "changes", "words"),
    [
        pytest.param(api, changes, words, id=f"{api} {' '.join(changes)}")
        for api, cases in zip(CLIENTS, [RESPONSES, CHAT, MESSAGES, GEMINI], strict=True)
        for changes, words in cases
    ],
)
def test_a_spoilt_request_is_refused(api, changes, words):
    with running(two_turns) as server:
        client = CLIENTS[api](server.url)
        request = client.following(client.send(client.opening()))
        client.send(request)
        with pytest.raises(REFUSED, match=re.escape(words)):
            client.send(changed(request, changes))


@pytest.mark.parametrize("api", CLIENTS)
def test_a_wrong_key_is_refused(api):
    with running(two_turns, key="another") as server:
        client = CLIENTS[api](server.url)
        with pytest.raises(REFUSED, match="401"):
            client.send(client.opening())


def test_a_current_model_takes_tools_on_chat_completions_with_no_reasoning():
    with running(two_turns) as server:
        client = CLIENTS["chat"](server.url)
        reply = client.send(client.opening() | {"model": "gpt-5.6", "reasoning_effort": "none"})

    assert len(reply.choices[0].message.tool_calls) == 2


def test_a_long_request_must_stream_from_the_length_at_which_the_sdk_says_so():
    with running(two_turns) as server:
        client = Messages(server.url)
        create = client.sdk.messages.create
        create(**client.opening() | {"max_tokens": 21_333})
        longer = client.opening() | {"max_tokens": 21_334}
        with pytest.raises(ValueError, match="Streaming is required"):
            create(**longer)
        # With a timeout of the caller's, the SDK leaves it to the server.
        with pytest.raises(anthropic.BadRequestError, match="Streaming is required"):
            create(**longer, timeout=60)


def test_an_unverified_organization_gets_no_summaries():
    with running(two_turns, is_verified=False) as server:
        client = Responses(server.url)
        client.send(changed(client.opening(), {"reasoning.summary": GONE}))
        with pytest.raises(openai.BadRequestError, match="must be verified"):
            client.send(client.opening())
