"""Chat Completions, as OpenAI and the compatible servers speak it."""

import json

from .openai_rules import check_effort, check_fields, error, invalid, is_current, unsupported
from .script import Conversation, Fault, Json, Script, Tokens, Turn, stem_with_thought
from .wire import MOST_OUTPUT_TOKENS, Event, Refusal, Reply, Request, pieces, text_of

FIELDS = {"model", "messages", "tools", "tool_choice", "parallel_tool_calls", "reasoning_effort"}
FIELDS |= {"max_tokens", "max_completion_tokens", "temperature", "top_p", "seed", "stop", "store"}
FIELDS |= {"stream", "stream_options"}
MESSAGE_FIELDS = {"role", "content", "name", "refusal", "tool_calls", "tool_call_id"}
XML_ERROR = "XML syntax error on line 115: unexpected EOF"


def reply(request: Request, script: Script) -> tuple[Turn, Reply]:
    body = request.body
    check_settings(body)
    seen = read(body)
    turn = script(seen)
    if turn.fault is Fault.UNPARSABLE:
        return turn, unparsable_on_ollama(body, turn)
    return turn, write(body, seen, turn)


def cap_of(body: Json) -> int:
    return int(body.get("max_completion_tokens") or body.get("max_tokens") or MOST_OUTPUT_TOKENS)


def check_settings(body: Json) -> None:
    check_fields(body, FIELDS, required=["model", "messages"])
    model, effort = body["model"], body.get("reasoning_effort")
    check_effort(model, effort, "reasoning_effort")
    for number, tool in enumerate(body.get("tools", [])):
        check_fields(tool, {"type", "function"}, f"tools[{number}].", ["function"])
    if "stream_options" in body and not body.get("stream"):
        message = "The 'stream_options' parameter is only allowed when 'stream' is enabled."
        raise invalid(message, "stream_options")
    if cap_of(body) > MOST_OUTPUT_TOKENS:
        raise invalid(
            f"max_tokens is too large: {cap_of(body)}. This model supports at most "
            f"{MOST_OUTPUT_TOKENS} completion tokens, whereas you provided {cap_of(body)}.",
            "max_tokens",
            "invalid_value",
        )
    if not is_current(model):
        return
    if "max_tokens" in body:
        raise unsupported("max_tokens", " Use 'max_completion_tokens' instead.")
    if body.get("tools") and effort != "none":
        raise invalid(
            f"Function tools with reasoning_effort are not supported for {model} in "
            "/v1/chat/completions. To use function tools, use /v1/responses or set "
            "reasoning_effort to 'none'.",
            "reasoning_effort",
        )
    if body.get("temperature", 1) != 1 and effort != "none":
        raise invalid(
            f"Unsupported value: 'temperature' does not support {body['temperature']} with this "
            "model. Only the default (1) value is supported.",
            "temperature",
            "unsupported_value",
        )


def read(body: Json) -> Conversation:
    seen = Conversation(has_tools=bool(body.get("tools")))
    shows_thoughts = not is_current(body["model"])
    known = MESSAGE_FIELDS | ({"reasoning_content"} if shows_thoughts else set())
    open_calls: list[str] = []
    for number, message in enumerate(body["messages"]):
        check_fields(message, known, f"messages[{number}].")
        role, text = message["role"], text_of(message.get("content"))
        if role == "tool":
            if message["tool_call_id"] not in open_calls:
                raise invalid(
                    "Invalid parameter: messages with role 'tool' must be a response to a "
                    "preceeding message with 'tool_calls'.",
                    f"messages.[{number}].role",
                )
            open_calls.remove(message["tool_call_id"])
            seen.results.append(text)
            continue
        check_answered(open_calls)
        if role == "assistant":
            seen.turns += 1
            open_calls = [call["id"] for call in message.get("tool_calls") or []]
            had_thought = any(map(stem_with_thought, open_calls))
            if shows_thoughts and had_thought and not message.get("reasoning_content"):
                # DeepSeek's rule, and its words.
                raise invalid(
                    "Missing `reasoning_content` field in the assistant message at message "
                    f"index {number}.",
                    None,
                )
        elif role == "user":
            seen.told.append(text)
        else:
            seen.system += text
    check_answered(open_calls)
    return seen


def check_answered(open_calls: list[str]) -> None:
    if open_calls:
        raise invalid(
            "An assistant message with 'tool_calls' must be followed by tool messages responding "
            "to each 'tool_call_id'. The following tool_call_ids did not have response messages: "
            + ", ".join(open_calls),
            "messages",
        )


def chunk(head: Json, delta: Json, finish: str | None = None) -> Json:
    choice = {"index": 0, "delta": delta, "finish_reason": finish}
    return head | {"object": "chat.completion.chunk", "choices": [choice]}


def write(body: Json, seen: Conversation, turn: Turn) -> Reply:
    current = is_current(body["model"])
    thinks = bool(turn.thought) and body.get("reasoning_effort") != "none"
    tokens = Tokens.of(seen, turn, thinks=thinks, cap=cap_of(body), caches=current)
    stem = seen.stem(thinks)
    thought = turn.thought if thinks and not current else ""
    text, calls = ("", ()) if tokens.is_cut else (turn.text, turn.calls)

    message: Json = {"role": "assistant", "content": text or None}
    deltas: list[Json] = [{"reasoning_content": piece} for piece in pieces(thought)]
    deltas += [{"content": piece} for piece in pieces(text)]
    if thought:
        message["reasoning_content"] = thought
    for index, call in enumerate(calls):
        arguments = json.dumps(call.arguments, ensure_ascii=False)
        named = {"id": f"call_{stem}_{index}", "type": "function"}
        whole = named | {"function": {"name": call.name, "arguments": arguments}}
        message.setdefault("tool_calls", []).append(whole)
        fragments: list[Json] = [named | {"function": {"name": call.name, "arguments": ""}}]
        fragments += [{"function": {"arguments": piece}} for piece in pieces(arguments)]
        deltas += [{"tool_calls": [{"index": index} | fragment]} for fragment in fragments]

    finish = "length" if tokens.is_cut else "tool_calls" if calls else "stop"
    usage = {
        "prompt_tokens": tokens.prompt,
        "completion_tokens": tokens.output,
        "total_tokens": tokens.prompt + tokens.output,
        "prompt_tokens_details": {
            "cached_tokens": tokens.read,
            "cache_write_tokens": tokens.written,
        },
        "completion_tokens_details": {"reasoning_tokens": tokens.thought},
    }
    head: Json = {"id": f"chatcmpl-{stem}", "created": 1, "model": body["model"]}
    choice = {"index": 0, "message": message, "finish_reason": finish}
    completion = head | {"object": "chat.completion", "choices": [choice], "usage": usage}

    counts = (body.get("stream_options") or {}).get("include_usage")
    head |= {"usage": None} if counts else {}
    events = [Event(chunk(head, {"role": "assistant", "content": ""}))]
    events += [Event(chunk(head, delta), repeats=True) for delta in deltas]
    ending = [Event(chunk(head, {}, finish))]
    if counts:
        ending.append(Event(chunk(head, {}) | {"choices": [], "usage": usage}))
    failure = Event({"error": error(turn.error, "server_error")})
    return Reply(completion, events, [*ending, Event("[DONE]")], [failure, Event("[DONE]")])


def unparsable_on_ollama(body: Json, turn: Turn) -> Reply:
    """Ollama tells of the error only if it has sent nothing yet.

    Once the status is out, its middleware takes the error for an empty piece of the reply. The
    stream ends there, with no reason and no [DONE].
    """
    if not (body.get("stream") and (turn.thought or turn.text)):
        raise Refusal(500, {"error": error(XML_ERROR, "api_error")})
    head = {"id": "chatcmpl-1", "created": 1, "model": body["model"]}
    head |= {"system_fingerprint": "fp_ollama"}
    deltas = [{"content": "", "reasoning": piece} for piece in pieces(turn.thought)]
    deltas += [{"content": piece} for piece in pieces(turn.text)]
    deltas[0]["role"] = "assistant"
    swallowed = chunk(head | {"model": ""}, {"content": ""})
    return Reply({}, [Event(chunk(head, delta)) for delta in deltas], [Event(swallowed)])
