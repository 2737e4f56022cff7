"""One conversation of two turns, as a user of each provider's SDK would hold it."""

import json
import urllib.request

import anthropic
import openai
from google import genai
from google.genai import types
from openai.lib.streaming.chat import ChatCompletionStreamState

from provider_server import Call, Turn

THOUGHT = "Two things to look up, señor."
REMARK = "Let me look 🙂"
ANSWER = "It is 继续 in Zürich."
CALLS = [Call("look", {"city": "Zürich", "days": [1, 2]}), Call("look", {})]
SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}}}
QUESTION = {"role": "user", "content": "Go."}


def two_turns(conversation):
    if conversation.turns:
        assert (conversation.told, conversation.results) == (["Go."], ["seen", "seen"])
        return Turn(ANSWER, thought=THOUGHT)
    return Turn(REMARK, CALLS, THOUGHT)


class Responses:
    def __init__(self, url):
        self.sdk = openai.OpenAI(base_url=url + "/v1", api_key="k", max_retries=0)

    def opening(self):
        return {
            "model": "gpt-5.6",
            "input": [QUESTION],
            "tools": [{"type": "function", "name": "look", "parameters": SCHEMA, "strict": False}],
            "reasoning": {"effort": "high", "summary": "auto"},
            "include": ["reasoning.encrypted_content"],
            "store": False,
        }

    def send(self, request):
        with self.sdk.responses.stream(**request) as stream:
            events = list(stream)
            reply = stream.get_final_response()
        # The final reply is the last event's, so the deltas are checked against it here.
        deltas = "".join(event.delta for event in events if event.type.endswith(".delta"))
        thought, text, _ = self.said(reply)
        arguments = [item.arguments for item in reply.output if item.type == "function_call"]
        assert deltas == "".join([thought, text, *arguments])
        assert [event.sequence_number for event in events] == list(range(len(events)))
        return reply

    def following(self, reply):
        parsed = {"parsed_arguments": True, "content": {"__all__": {"parsed"}}}
        items = [item.model_dump(exclude_none=True, exclude=parsed) for item in reply.output]
        results = [
            {"type": "function_call_output", "call_id": item["call_id"], "output": "seen"}
            for item in items
            if item["type"] == "function_call"
        ]
        return self.opening() | {"input": [QUESTION, *items, *results]}

    def said(self, reply):
        thought = "".join(
            part.text for item in reply.output for part in getattr(item, "summary", [])
        )
        calls = [item for item in reply.output if item.type == "function_call"]
        return thought, reply.output_text, [(c.name, json.loads(c.arguments)) for c in calls]

    def tokens(self, reply):
        return reply.usage.input_tokens, reply.usage.output_tokens


class Chat:
    def __init__(self, url):
        self.sdk = openai.OpenAI(base_url=url + "/v1", api_key="k", max_retries=0)

    def opening(self):
        return {
            "model": "m",
            "messages": [QUESTION],
            "tools": [{"type": "function", "function": {"name": "look", "parameters": SCHEMA}}],
            "stream_options": {"include_usage": True},
        }

    def send(self, request):
        state = ChatCompletionStreamState()
        for chunk in self.sdk.chat.completions.create(**request, stream=True):
            state.handle_chunk(chunk)
        return state.get_final_completion()

    def following(self, reply):
        message = reply.choices[0].message.model_dump(exclude_none=True)
        results = [
            {"role": "tool", "tool_call_id": call["id"], "content": "seen"}
            for call in message["tool_calls"]
        ]
        return self.opening() | {"messages": [QUESTION, message, *results]}

    def said(self, reply):
        message = reply.choices[0].message
        functions = [call.function for call in message.tool_calls or []]
        calls = [(function.name, json.loads(function.arguments)) for function in functions]
        return getattr(message, "reasoning_content", ""), message.content, calls

    def tokens(self, reply):
        return reply.usage.prompt_tokens, reply.usage.completion_tokens


class Messages:
    def __init__(self, url):
        self.sdk = anthropic.Anthropic(base_url=url, api_key="k", max_retries=0)

    def opening(self):
        return {
            "model": "claude-opus-5",
            "max_tokens": 128_000,
            "messages": [QUESTION],
            "tools": [{"name": "look", "input_schema": SCHEMA}],
            "thinking": {"type": "adaptive", "display": "summarized"},
        }

    def send(self, request):
        with self.sdk.messages.stream(**request) as stream:
            return stream.get_final_message()

    def following(self, reply):
        blocks = [block.model_dump(exclude_none=True) for block in reply.content]
        results = [
            {"type": "tool_result", "tool_use_id": block["id"], "content": "seen"}
            for block in blocks
            if block["type"] == "tool_use"
        ]
        turns = [{"role": "assistant", "content": blocks}, {"role": "user", "content": results}]
        return self.opening() | {"messages": [QUESTION, *turns]}

    def said(self, reply):
        thought, text, *calls = reply.content
        return thought.thinking, text.text, [(call.name, call.input) for call in calls]

    def tokens(self, reply):
        return reply.usage.input_tokens, reply.usage.output_tokens


class Gemini:
    def __init__(self, url):
        self.url = url
        self.sdk = genai.Client(api_key="k", http_options={"base_url": url})

    def opening(self):
        look = {"name": "look", "parameters_json_schema": SCHEMA}
        return {
            "model": "gemini-3.1-pro-preview",
            "contents": [{"role": "user", "parts": [{"text": "Go."}]}],
            "tools": [{"function_declarations": [look]}],
            "thinking_config": {"include_thoughts": True},
        }

    def send(self, request):
        """Returns the chunks, as this SDK keeps a streamed turn."""
        config = dict(request)
        named = {name: config.pop(name) for name in ("model", "contents")}
        return list(self.sdk.models.generate_content_stream(**named, config=config))

    def raw(self, body):
        address = f"{self.url}/v1beta/models/m:streamGenerateContent?alt=sse"
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(address, json.dumps(body).encode()) as reply:
            return reply.read().decode()

    def parts(self, chunks):
        return [part for chunk in chunks for part in chunk.parts or []]

    def following(self, chunks):
        parts = [part.model_dump(exclude_none=True) for part in self.parts(chunks)]
        result = types.Part.from_function_response(name="look", response={"output": "seen"})
        results = [result for part in parts if "function_call" in part]
        request = self.opening()
        request["contents"] += [
            {"role": "model", "parts": parts},
            {"role": "user", "parts": results},
        ]
        return request

    def said(self, chunks):
        parts = self.parts(chunks)
        thought = "".join(part.text for part in parts if part.thought)
        text = "".join(part.text or "" for part in parts if not part.thought)
        calls = [part.function_call for part in parts if part.function_call]
        return thought, text, [(call.name, call.args) for call in calls]

    def tokens(self, chunks):
        used = chunks[-1].usage_metadata
        return used.prompt_token_count, used.candidates_token_count + used.thoughts_token_count


CLIENTS = {"responses": Responses, "chat": Chat, "messages": Messages, "generateContent": Gemini}
