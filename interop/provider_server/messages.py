"""Anthropic's Messages API, for a model that thinks unless it is told not to."""

import json
from collections.abc import Collection, Iterator
from typing import Any

from .script import Conversation, Json, Script, Tokens, Turn, stem_with_thought
from .wire import (
    MOST_OUTPUT_TOKENS,
    Event,
    Refusal,
    Reply,
    Request,
    first_unknown,
    pieces,
    sign,
    text_of,
)

FIELDS = {"model", "messages", "max_tokens", "system", "tools", "tool_choice", "thinking"}
FIELDS |= {"output_config", "cache_control", "metadata", "stop_sequences", "stream"}
# Claude Code sends these, under the header of a beta.
BETA_FIELDS = {"context_management"}
# Only older models take these, and only in the first version of the API.
SAMPLING_FIELDS = {"temperature", "top_p", "top_k"}
TOOL_FIELDS = {"name", "description", "input_schema", "type", "strict", "cache_control"}
TOOL_FIELDS |= {"defer_loading", "eager_input_streaming"}
THINKING_FIELDS = {
    "adaptive": {"type", "display"},
    "enabled": {"type", "display", "budget_tokens"},
    "disabled": {"type"},
}
BLOCK_FIELDS = {
    "text": {"type", "text", "citations", "cache_control"},
    "thinking": {"type", "thinking", "signature"},
    "tool_use": {"type", "id", "name", "input", "caller", "cache_control"},
    "tool_result": {"type", "tool_use_id", "content", "is_error", "cache_control"},
}
# Ten minutes' worth, at the SDK's 128,000 tokens an hour.
MOST_WITHOUT_STREAMING = 128_000 // 6


def error(kind: str, message: str) -> Json:
    return {"type": "error", "error": {"type": kind, "message": message}}


def invalid(message: str) -> Refusal:
    return Refusal(400, error("invalid_request_error", message))


def most_tokens(model: str) -> int:
    return 32_000 if model.startswith("claude-opus-4-1") else MOST_OUTPUT_TOKENS


def describe(request: Request) -> Json:
    check_version(request)
    model = request.path.rpartition("/")[2]
    named = {"type": "model", "id": model, "display_name": model, "lifecycle": "active"}
    limits = {"max_input_tokens": 1_000_000, "max_tokens": most_tokens(model)}
    return named | limits | {"created_at": "2026-01-01T00:00:00Z"}


def reply(request: Request, script: Script) -> tuple[Turn, Reply]:
    check_version(request)
    if request.headers["anthropic-version"] >= "2026-10-21":
        check_fields(request.body, FIELDS)
    check_settings(request.body)
    seen = read(request.body)
    turn = script(seen)
    return turn, write(request.body, seen, turn)


def check_version(request: Request) -> None:
    if "anthropic-version" not in request.headers:
        raise invalid("anthropic-version: header is required")


def check_fields(value: Json, known: Collection[str], place: str = "") -> None:
    if name := first_unknown(value, known):
        raise invalid(f"{place}{name}: Extra inputs are not permitted")


def check_settings(body: Json) -> None:
    check_fields(body, FIELDS | SAMPLING_FIELDS | BETA_FIELDS)
    if "max_tokens" not in body:
        raise invalid("max_tokens: Field required")
    model, cap = body["model"], body["max_tokens"]
    thinking = body.get("thinking", {"type": "adaptive"})
    check_fields(thinking, THINKING_FIELDS[thinking["type"]], f"thinking.{thinking['type']}.")
    for number, tool in enumerate(body.get("tools", [])):
        check_fields(tool, TOOL_FIELDS, f"tools.{number}.custom.")
    if cap > most_tokens(model):
        raise invalid(
            f"max_tokens: {cap} > {most_tokens(model)}, which is the maximum allowed number of "
            f"output tokens for {model}"
        )
    if cap > MOST_WITHOUT_STREAMING and not body.get("stream"):
        raise invalid("Streaming is required for operations that may take longer than 10 minutes.")
    if thinking.get("budget_tokens", 0) >= cap:
        raise invalid("`max_tokens` must be greater than `thinking.budget_tokens`.")
    if "temperature" in body and model.startswith("claude-opus-5"):
        raise invalid("`temperature` is deprecated for this model.")


def read(body: Json) -> Conversation:
    seen = Conversation(text_of(body.get("system")), has_tools=bool(body.get("tools")))
    open_calls: list[str] = []
    for number, message in enumerate(body["messages"]):
        check_fields(message, {"role", "content"}, f"messages.{number}.")
        blocks = message["content"]
        if isinstance(blocks, str):
            blocks = [{"type": "text", "text": blocks}]
        if not blocks:
            raise invalid(f"messages.{number}: all messages must have non-empty content")
        for index, block in enumerate(blocks):
            place = f"messages.{number}.content.{index}"
            check_block(block, place)
            if block["type"] == "tool_result":
                if block["tool_use_id"] not in open_calls:
                    raise invalid(
                        f"{place}: unexpected `tool_use_id` found in `tool_result` blocks: "
                        + block["tool_use_id"]
                    )
                open_calls.remove(block["tool_use_id"])
                seen.results.append(text_of(block.get("content")))
            elif block["type"] == "text" and message["role"] == "user":
                seen.told.append(block["text"])
        check_answered(open_calls, number - 1)
        if message["role"] == "assistant":
            seen.turns += 1
            open_calls = [block["id"] for block in blocks if block["type"] == "tool_use"]
            # Some models go on without the thought, and are the worse for it.
            if any(map(stem_with_thought, open_calls)) and blocks[0]["type"] != "thinking":
                raise invalid(
                    f"messages.{number}.content.0.type: Expected `thinking` or "
                    f"`redacted_thinking`, but found `{blocks[0]['type']}`."
                )
    check_answered(open_calls, len(body["messages"]) - 1)
    return seen


def check_block(block: Json, place: str) -> None:
    check_fields(block, BLOCK_FIELDS[block["type"]], f"{place}.{block['type']}.")
    if block["type"] == "text" and not block["text"]:
        raise invalid("messages: text content blocks must be non-empty")
    if block["type"] == "thinking":
        for name in ("thinking", "signature"):
            if name not in block:
                raise invalid(f"{place}.thinking.{name}: Field required")
        if block["signature"] != sign(block["thinking"]):
            raise invalid(f"{place}: Invalid `signature` in `thinking` block")


def check_answered(open_calls: list[str], number: int) -> None:
    if open_calls:
        raise invalid(
            f"messages.{number}: `tool_use` ids were found without `tool_result` blocks "
            f"immediately after: {', '.join(open_calls)}. Each `tool_use` block must have a "
            "corresponding `tool_result` block in the next message."
        )


def events_of(block: Json, index: int) -> Iterator[Event]:
    def start(**empty: Any) -> Event:
        opened = {"index": index, "content_block": block | empty}
        return Event({"type": "content_block_start"} | opened)

    def delta(kind: str, **fields: str) -> Event:
        data = {"type": "content_block_delta", "index": index, "delta": {"type": kind} | fields}
        return Event(data, repeats=True)

    if block["type"] == "thinking":
        yield start(thinking="", signature="")
        # While a thought is hidden, pings are all that shows that the model is at work.
        yield Event({"type": "ping"}, repeats=not block["thinking"])
        yield from (delta("thinking_delta", thinking=piece) for piece in pieces(block["thinking"]))
        yield delta("signature_delta", signature=block["signature"])
    elif block["type"] == "text":
        yield start(text="")
        yield Event({"type": "ping"})
        yield from (delta("text_delta", text=piece) for piece in pieces(block["text"]))
    else:
        yield start(input={})
        # A call with no arguments has only the empty fragment.
        text = json.dumps(block["input"], ensure_ascii=False) if block["input"] else ""
        yield from (delta("input_json_delta", partial_json=piece) for piece in ["", *pieces(text)])
    yield Event({"type": "content_block_stop", "index": index})


def write(body: Json, seen: Conversation, turn: Turn) -> Reply:
    thinking = body.get("thinking", {})
    thinks = bool(turn.thought) and thinking.get("type") != "disabled"
    caches = '"cache_control":' in json.dumps(body)
    tokens = Tokens.of(seen, turn, thinks=thinks, cap=body["max_tokens"], caches=caches)
    stem = seen.stem(thinks)
    blocks: list[Json] = []
    if thinks:
        shown = turn.thought if thinking.get("display") == "summarized" else ""
        blocks.append({"type": "thinking", "thinking": shown, "signature": sign(shown)})
    if not tokens.is_cut:
        blocks += [{"type": "text", "text": turn.text}] if turn.text else []
        for index, call in enumerate(turn.calls):
            named = {"type": "tool_use", "id": f"toolu_{stem}_{index}", "name": call.name}
            blocks.append(named | {"input": call.arguments})

    reason = "max_tokens" if tokens.is_cut else "tool_use" if turn.calls else "end_turn"
    stop = {"stop_reason": reason, "stop_sequence": None}
    prompt = {
        "input_tokens": tokens.prompt - tokens.read - tokens.written,
        "cache_creation_input_tokens": tokens.written,
        "cache_read_input_tokens": tokens.read,
    }
    usage = prompt | {"output_tokens": tokens.output}
    head: Json = {"id": f"msg_{stem}", "type": "message", "role": "assistant"}
    head |= {"model": body["model"], "stop_reason": None, "stop_sequence": None}
    started = head | {"content": [], "usage": prompt | {"output_tokens": 1}}
    events = [Event({"type": "message_start", "message": started})]
    events += [one for index, block in enumerate(blocks) for one in events_of(block, index)]
    # The counts at the end are totals, and not more to add. Only some servers repeat the input's.
    counted = usage if caches else {"output_tokens": tokens.output}
    ending = [Event({"type": "message_delta", "delta": stop, "usage": counted})]
    return Reply(
        head | stop | {"content": blocks, "usage": usage},
        events,
        [*ending, Event({"type": "message_stop"})],
        [Event(error("api_error", turn.error))],
    )
