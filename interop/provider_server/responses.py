"""OpenAI's Responses API, with nothing stored between requests."""

import json
from collections.abc import Iterator
from typing import Any

from .openai_rules import check_effort, check_fields, error, invalid, is_current, unsupported
from .script import Conversation, Fault, Json, Script, Tokens, Turn, stem_with_thought
from .wire import MOST_OUTPUT_TOKENS, Event, Reply, Request, pieces, sign, text_of

FIELDS = {"model", "input", "instructions", "tools", "tool_choice", "parallel_tool_calls", "text"}
FIELDS |= {"reasoning", "include", "store", "max_output_tokens", "temperature", "top_p", "stream"}
FIELDS |= {"prompt_cache_key", "truncation"}
# Codex sends this, though the SDK lacks it.
CODEX_FIELDS = {"client_metadata"}
TOOL_FIELDS = {"type", "name", "description", "parameters", "strict"}
TOOL_FIELDS |= {"tools", "format", "execution", "defer_loading"}
# For each type of item, the fields that it must have and the others that it may.
ITEM_FIELDS = {
    "message": (["role", "content"], ["phase", "status"]),
    "reasoning": (["summary"], ["content", "encrypted_content"]),
    "function_call": (["call_id", "name", "arguments"], ["status", "namespace"]),
    "custom_tool_call": (["call_id", "name", "input"], ["status", "namespace"]),
    "custom_tool_call_output": (["call_id", "output"], ["name"]),
    "additional_tools": (["role", "tools"], []),
    "function_call_output": (["call_id", "output"], ["status"]),
    "item_reference": (["id"], []),
}


def reply(request: Request, script: Script, is_verified: bool) -> tuple[Turn, Reply]:
    check_settings(request.body, is_verified)
    seen = read(request.body)
    turn = script(seen)
    return turn, write(request.body, seen, turn)


def check_settings(body: Json, is_verified: bool) -> None:
    check_fields(body, FIELDS | CODEX_FIELDS, required=["model", "input"])
    model, reasoning = body["model"], body.get("reasoning") or {}
    check_fields(reasoning, {"effort", "summary", "context"}, "reasoning.")
    check_effort(model, reasoning.get("effort"), "reasoning.effort")
    for number, tool in enumerate(body.get("tools", [])):
        check_fields(
            tool,
            TOOL_FIELDS,
            f"tools[{number}].",
            ["type"] + ["name"] * (tool.get("type") != "tool_search"),
        )
    if model.startswith("gpt-4") and "reasoning.encrypted_content" in body.get("include", []):
        raise invalid("Encrypted content is not supported with this model.", "include")
    if is_current(model) and "temperature" in body and reasoning.get("effort") != "none":
        raise unsupported("temperature")
    if reasoning.get("summary") and not is_verified:
        raise invalid(
            "Your organization must be verified to generate reasoning summaries.",
            "reasoning.summary",
            "unsupported_value",
        )


def read(body: Json) -> Conversation:
    seen = Conversation(body.get("instructions") or "", has_tools=bool(body.get("tools")))
    items = body["input"]
    if isinstance(items, str):
        items = [{"role": "user", "content": items}]
    thoughts: list[str] = []
    open_calls: list[str] = []
    was_the_models = False
    for number, item in enumerate(items):
        kind = item.get("type", "message")
        required, optional = ITEM_FIELDS[kind]
        check_fields(item, ["type", "id", *required, *optional], f"input[{number}].", required)
        is_the_models = kind.endswith(("reasoning", "_call")) or item.get("role") == "assistant"
        seen.turns += is_the_models and not was_the_models
        was_the_models = is_the_models
        if kind in ("reasoning", "item_reference"):
            check_reasoning(item, items[number + 1 : number + 2])
            thoughts.append(item["id"])
        elif kind == "additional_tools":
            seen.has_tools = True
        elif kind.endswith("_output"):
            if item["call_id"] not in open_calls:
                message = "No tool call found for function call output with call_id {}."
                raise invalid(message.format(item["call_id"]), "input")
            open_calls.remove(item["call_id"])
            seen.results.append(text_of(item["output"]))
        elif kind.endswith("_call"):
            check_follows_its_reasoning(item, thoughts)
            open_calls.append(item["call_id"])
        else:
            check_parts(item, number)
            check_follows_its_reasoning(item, thoughts)
            if item["role"] == "user":
                seen.told.append(text_of(item["content"]))
            elif item["role"] != "assistant":
                seen.system += text_of(item["content"])
    if open_calls:
        raise invalid(f"No tool output found for function call {open_calls[0]}.", "input")
    return seen


def check_reasoning(item: Json, following: list[Json]) -> None:
    name = item.get("id", "")
    if not item.get("encrypted_content"):
        raise invalid(
            f"Item with id '{name}' not found. Items are not persisted when `store` is set to "
            "false. Try again with `store` set to true, or remove this item from your input.",
            "input",
            status=404,
        )
    if item["encrypted_content"] != sign(name):
        message = f"The encrypted content for item {name} could not be verified."
        raise invalid(message, None, "invalid_encrypted_content")
    if not following or following[0].get("role") == "user":
        message = "Item '{}' of type 'reasoning' was provided without its required following item."
        raise invalid(message.format(name), "input")


def check_follows_its_reasoning(item: Json, thoughts: list[str]) -> None:
    """OpenAI cannot tell if a call's id is dropped too, but the model has still lost a thought."""
    name = item.get("id") or item.get("call_id", "")
    stem = stem_with_thought(name)
    if stem and f"rs_{stem}" not in thoughts:
        raise invalid(
            f"Item '{name}' of type '{item['type']}' was provided without its required "
            f"'reasoning' item: 'rs_{stem}'.",
            "input",
        )


def check_parts(message: Json, number: int) -> None:
    expected = "output_text" if message["role"] == "assistant" else "input_text"
    for index, part in enumerate([] if isinstance(message["content"], str) else message["content"]):
        if part["type"] != expected:
            text = f"Invalid value: '{part['type']}'. Supported values are: '{expected}'."
            raise invalid(text, f"input[{number}].content[{index}]", "invalid_value")


def event(kind: str, **fields: Any) -> Event:
    data = {"type": kind, "sequence_number": 0} | fields
    return Event(data, repeats=kind.endswith(".delta"))


def output_of(body: Json, turn: Turn, stem: str, tokens: Tokens) -> Iterator[Json]:
    if tokens.thought:
        shown = [turn.thought] if (body.get("reasoning") or {}).get("summary") else []
        summary = [{"type": "summary_text", "text": text} for text in shown]
        item = {"type": "reasoning", "id": f"rs_{stem}", "summary": summary}
        carried = "reasoning.encrypted_content" in body.get("include", [])
        yield item | ({"encrypted_content": sign(f"rs_{stem}")} if carried else {})
    if tokens.is_cut:
        return
    if turn.text:
        yield {
            "type": "message",
            "id": f"msg_{stem}",
            "role": "assistant",
            "status": "completed",
            "phase": "commentary" if turn.calls else "final_answer",
            "content": [{"type": "output_text", "text": turn.text, "annotations": []}],
        }
    for index, call in enumerate(turn.calls):
        item = {"id": f"fc_{stem}_{index}", "call_id": f"call_{stem}_{index}"}
        item |= {"status": "completed", "name": call.name}
        item |= {"namespace": call.namespace} if call.namespace else {}
        if isinstance(call.arguments, str):
            yield item | {"type": "custom_tool_call", "input": call.arguments}
        else:
            arguments = json.dumps(call.arguments, ensure_ascii=False)
            yield item | {"type": "function_call", "arguments": arguments}


def events_of(item: Json, index: int) -> Iterator[Event]:
    at = {"item_id": item["id"], "output_index": index}

    def added(**unfinished: Any) -> Event:
        return event("response.output_item.added", output_index=index, item=item | unfinished)

    if item["type"] == "reasoning":
        # The SDK warns that the content here may be incomplete.
        start = {name: item[name][:8] for name in ["encrypted_content"] if name in item}
        yield added(summary=[], **start)
        for number, part in enumerate(item["summary"]):
            at["summary_index"] = number
            yield event("response.reasoning_summary_part.added", **at, part=part | {"text": ""})
            for piece in pieces(part["text"]):
                yield event("response.reasoning_summary_text.delta", **at, delta=piece)
            yield event("response.reasoning_summary_text.done", **at, text=part["text"])
            yield event("response.reasoning_summary_part.done", **at, part=part)
    elif item["type"] == "message":
        (part,) = item["content"]
        at["content_index"] = 0
        yield added(content=[], status="in_progress")
        yield event("response.content_part.added", **at, part=part | {"text": ""})
        for piece in pieces(part["text"]):
            yield event("response.output_text.delta", **at, delta=piece, logprobs=[])
        yield event("response.output_text.done", **at, text=part["text"], logprobs=[])
        yield event("response.content_part.done", **at, part=part)
    elif item["type"] == "custom_tool_call":
        yield added(input="", status="in_progress")
    else:
        yield added(arguments="", status="in_progress")
        for piece in pieces(item["arguments"]):
            yield event("response.function_call_arguments.delta", **at, delta=piece)
        yield event("response.function_call_arguments.done", **at, arguments=item["arguments"])
    yield event("response.output_item.done", output_index=index, item=item)


def write(body: Json, seen: Conversation, turn: Turn) -> Reply:
    model, effort = body["model"], (body.get("reasoning") or {}).get("effort")
    thinks = bool(turn.thought) and effort != "none" and not model.startswith("gpt-4")
    cap = body.get("max_output_tokens") or MOST_OUTPUT_TOKENS
    tokens = Tokens.of(seen, turn, thinks=thinks, cap=cap, caches=is_current(model))
    stem = seen.stem(thinks)
    output = list(output_of(body, turn, stem, tokens))
    started = {
        "id": f"resp_{stem}",
        "object": "response",
        "created_at": 1,
        "model": model,
        "status": "in_progress",
        "error": None,
        "incomplete_details": None,
        "output": [],
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": body.get("tools", []),
        "usage": None,
    }
    whole = started | {
        "status": "incomplete" if tokens.is_cut else "completed",
        "incomplete_details": {"reason": "max_output_tokens"} if tokens.is_cut else None,
        "output": output,
        "usage": {
            "input_tokens": tokens.prompt,
            "input_tokens_details": {
                "cached_tokens": tokens.read,
                "cache_write_tokens": tokens.written,
            },
            "output_tokens": tokens.output,
            "output_tokens_details": {"reasoning_tokens": tokens.thought},
            "total_tokens": tokens.prompt + tokens.output,
        },
    }
    events = [event(f"response.{stage}", response=started) for stage in ("created", "in_progress")]
    events += [one for index, item in enumerate(output) for one in events_of(item, index)]
    ending = event(f"response.{whole['status']}", response=whole)
    cause = error(turn.error, "server_error", code="server_error")
    if turn.fault is Fault.FAILED:
        failed = started | {"status": "failed", "error": cause, "output": output}
        ending = event("response.failed", response=failed)
    return Reply(whole, events, [ending], [event("error", error=cause)])
