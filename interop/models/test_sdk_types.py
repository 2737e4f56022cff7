"""Berth's requests, and the fields that the loopback servers take, against each SDK's types."""

import pytest
from anthropic.types.message_create_params import MessageCreateParamsStreaming
from google.genai import types
from openai.types.chat.completion_create_params import CompletionCreateParamsStreaming
from openai.types.responses.response_create_params import ResponseCreateParamsStreaming
from pydantic import TypeAdapter

from provider_server import Call, Turn, chat, messages, model_flags, responses, running


def known_part(kind, request):
    """Returns what the SDK's type keeps of a request. Its lists are only checked when read."""
    adapter = TypeAdapter(kind)

    def read(value):
        if isinstance(value, dict):
            return {name: read(member) for name, member in value.items()}
        is_list = hasattr(value, "__iter__") and not isinstance(value, str)
        return [read(item) for item in value] if is_list else value

    return read(adapter.validate_python(request))


def check_gemini(request):
    # These types refuse unknown fields.
    kinds = {
        "contents": list[types.Content],
        "tools": list[types.Tool],
        "systemInstruction": types.Content,
        "generationConfig": types.GenerationConfig,
        "continuationToken": str,
    }
    for name, value in request.items():
        TypeAdapter(kinds[name]).validate_python(value)


TYPES = {
    "responses": ResponseCreateParamsStreaming,
    "chat": CompletionCreateParamsStreaming,
    "messages": MessageCreateParamsStreaming,
}


@pytest.mark.parametrize(
    ("api", "reasoning"),
    [
        ("responses", "high"),
        ("responses", "none"),
        ("chat", "high"),
        ("messages", "high"),
        ("messages", "2048"),
        ("messages", "none"),
        ("generateContent", "low"),
        ("generateContent", "2048"),
    ],
)
def test_every_field_is_one_that_the_sdk_knows(berth, tmp_path, api, reasoning):
    def script(conversation):
        if conversation.turns:
            return Turn("Done.")
        # A thought on Chat Completions is no part of OpenAI's own API.
        thought = "" if api == "chat" else "The files come first."
        return Turn("Let me look.", [Call("list_files", {}), Call("no_such_tool", {})], thought)

    (tmp_path / "system.txt").write_text("Be brief.")
    with running(script) as server:
        flags = ["--reasoning", reasoning, "--max-output-tokens", 4000, "--system", "system.txt"]
        berth("run", "deepdesk", *model_flags(api, server.url), *flags)

    assert len(server.bodies) == 8
    for request in server.bodies:
        if api in TYPES:
            assert known_part(TYPES[api], request) == request
        else:
            check_gemini(request)


@pytest.mark.parametrize(
    ("api", "server"), [("responses", responses), ("chat", chat), ("messages", messages)]
)
def test_a_server_takes_no_field_that_the_sdk_lacks(api, server):
    assert TYPES[api].__required_keys__ | TYPES[api].__optional_keys__ >= server.FIELDS
