"""Gemini's generateContent and streamGenerateContent."""

import json
from collections.abc import Collection

from .script import Conversation, Fault, Json, Script, Tokens, Turn
from .wire import Event, Refusal, Reply, Request, first_unknown, pieces, sign, text_of

FIELDS = {"contents", "systemInstruction", "tools", "toolConfig", "generationConfig"}
FIELDS |= {"safetySettings", "continuationToken"}
CONFIG_FIELDS = {"temperature", "topP", "topK", "seed", "maxOutputTokens", "thinkingConfig"}
THINKING_FIELDS = {"includeThoughts", "thinkingBudget", "thinkingLevel"}
PART_FIELDS = {"text", "thought", "thoughtSignature", "functionCall", "functionResponse"}
FUNCTION_FIELDS = {"name", "description", "parameters", "parametersJsonSchema"}
MOST_OUTPUT_TOKENS = 65_536


def error(code: int, status: str, message: str) -> Json:
    return {"error": {"code": code, "message": message, "status": status}}


def invalid(message: str) -> Refusal:
    return Refusal(400, error(400, "INVALID_ARGUMENT", message))


def reply(request: Request, script: Script) -> tuple[Turn, Reply]:
    model = request.path.rpartition("/")[2].partition(":")[0]
    body = request.body
    config = known_fields(known_fields(body, FIELDS).get("generationConfig", {}), CONFIG_FIELDS)
    thinking = known_fields(config.get("thinkingConfig", {}), THINKING_FIELDS)
    # The lightest models think only when they are asked to.
    by_default = "thinkingLevel" in thinking or not model.endswith("-lite")
    can_think = bool(thinking.get("thinkingBudget", by_default))
    cap = config.get("maxOutputTokens", MOST_OUTPUT_TOKENS)
    if thinking.get("includeThoughts") and not can_think:
        raise invalid("Thinking_config.include_thoughts is only enabled when thinking is enabled.")
    if cap > MOST_OUTPUT_TOKENS:
        raise invalid(
            f"Unable to submit request because it has a maxOutputTokens value of {cap} but the "
            f"supported range is from 1 (inclusive) to {MOST_OUTPUT_TOKENS + 1} (exclusive)."
        )
    seen = read(body)
    turn = script(seen)
    thinks = can_think and bool(turn.thought)
    tokens = Tokens.of(seen, turn, thinks=thinks, cap=cap, caches=True)
    parts = parts_of(seen, turn, tokens, shows_thought=thinking.get("includeThoughts", False))
    return turn, write(body, model, turn, tokens, parts)


def known_fields(value: Json, known: Collection[str]) -> Json:
    """Google takes a name in snake case too."""
    renamed = {}
    for name, member in value.items():
        first, *rest = name.split("_")
        renamed[first + "".join(map(str.title, rest))] = member
    if unknown := first_unknown(renamed, known):
        message = f'Invalid JSON payload received. Unknown name "{unknown}": Cannot find field.'
        raise invalid(message)
    return renamed


def same_bytes(given: str, expected: str) -> bool:
    """Google takes either alphabet of base 64, with or without padding."""
    return given.replace("-", "+").replace("_", "/").rstrip("=") == expected.rstrip("=")


def read(body: Json) -> Conversation:
    system = text_of(body.get("systemInstruction", {}).get("parts"))
    seen = Conversation(system, has_tools=bool(body.get("tools")))
    for tool in body.get("tools", []):
        for function in known_fields(tool, {"functionDeclarations"})["functionDeclarations"]:
            known_fields(function, FUNCTION_FIELDS)
    open_calls = 0
    for number, content in enumerate(body["contents"]):
        known_fields(content, {"role", "parts"})
        parts = [known_fields(part, PART_FIELDS) for part in content.get("parts", [])]
        if not parts:
            place = f"GenerateContentRequest.contents[{number}].parts"
            raise invalid(f"* {place}: contents.parts must not be empty.")
        results = [part["functionResponse"] for part in parts if "functionResponse" in part]
        check_answered(open_calls, len(results))
        seen.results += [result_text(result["response"]) for result in results]
        calls = [part for part in parts if "functionCall" in part]
        open_calls = len(calls)
        if calls:
            check_signature(calls[0], number)
        if content.get("role") == "model":
            seen.turns += 1
        else:
            seen.told += [part["text"] for part in parts if "text" in part]
    check_answered(open_calls, 0)
    return seen


def result_text(response: Json) -> str:
    """A result has to be an object, so a client wraps its text in one."""
    value = next(iter(response.values())) if len(response) == 1 else response
    return value if isinstance(value, str) else json.dumps(value)


def check_answered(calls: int, results: int) -> None:
    if calls != results:
        raise invalid(
            "Please ensure that the number of function response parts is equal to the number of "
            "function call parts of the function call turn."
        )


def check_signature(part: Json, number: int) -> None:
    name = part["functionCall"]["name"]
    if "thoughtSignature" not in part:
        raise invalid(
            "Function call is missing a thought_signature in functionCall parts. This is required "
            "for tools to work correctly, and missing thought_signature may lead to degraded model "
            f"performance. Additional data, function call `default_api:{name}` , position "
            f"{number + 1}."
        )
    if not same_bytes(part["thoughtSignature"], sign(name)):
        raise invalid("Corrupted thought signature.")


def parts_of(seen: Conversation, turn: Turn, tokens: Tokens, shows_thought: bool) -> list[Json]:
    """A call comes whole. The first is signed; with none, a last and empty text is."""
    shown = turn.thought if tokens.thought and shows_thought else ""
    parts: list[Json] = [{"text": piece, "thought": True} for piece in pieces(shown)]
    if tokens.is_cut or turn.fault is Fault.UNPARSABLE:
        return parts
    parts += [{"text": piece} for piece in pieces(turn.text)]
    for index, call in enumerate(turn.calls):
        named = {"id": f"{seen.stem(bool(tokens.thought))}_{index}", "name": call.name}
        signed: Json = {} if index else {"thoughtSignature": sign(call.name)}
        parts.append({"functionCall": named | {"args": call.arguments}} | signed)
    return parts if turn.calls else [*parts, {"text": "", "thoughtSignature": sign(turn.text)}]


def continuation_token(body: Json, hop: int) -> str:
    return sign(f"{hop} {json.dumps(body['contents'], sort_keys=True)}")


def hop_of(body: Json, turn: Turn) -> int:
    if "continuationToken" not in body:
        return 0
    for hop in range(1, turn.hops):
        if same_bytes(body["continuationToken"], continuation_token(body, hop)):
            return hop
    raise invalid("Request contains an invalid argument.")


def write(body: Json, model: str, turn: Turn, tokens: Tokens, parts: list[Json]) -> Reply:
    hop = hop_of(body, turn)
    parts = parts[len(parts) * hop // turn.hops : len(parts) * (hop + 1) // turn.hops]
    end = {"finishReason": "MAX_TOKENS" if tokens.is_cut else "STOP"}
    if hop + 1 < turn.hops:
        token = continuation_token(body, hop + 1)
        end = {"finishReason": "CONTINUATION", "continuationToken": token}
    elif turn.fault is Fault.UNPARSABLE:
        end = {"finishReason": "MALFORMED_RESPONSE"}

    def chunk(some: list[Json], is_last: bool) -> Json:
        """Each chunk has this request's counts so far."""
        visible = tokens.visible if is_last else min(1, tokens.visible)
        counts = {
            "promptTokenCount": tokens.prompt,
            "cachedContentTokenCount": tokens.read,
            "thoughtsTokenCount": tokens.thought,
            "candidatesTokenCount": visible,
            "totalTokenCount": tokens.prompt + tokens.thought + visible,
        }
        content = {"role": "model"} | ({"parts": some} if some else {})
        return {
            "candidates": [{"content": content, "index": 0} | (end if is_last else {})],
            "usageMetadata": {name: count for name, count in counts.items() if count},
            "modelVersion": model,
        }

    return Reply(
        chunk(joined(parts), is_last=True),
        [Event(chunk([part], is_last=False), repeats=True) for part in parts[:-1]],
        [Event(chunk(parts[-1:], is_last=True))],
        [Event(error(500, "INTERNAL", turn.error))],
        line_end="\r\n",
    )


def joined(parts: list[Json]) -> list[Json]:
    whole: list[Json] = []
    for part in parts:
        last = whole[-1] if whole else {}
        if "text" in part and "text" in last and part.get("thought") == last.get("thought"):
            whole[-1] = last | part | {"text": last["text"] + part["text"]}
        else:
            whole.append(part)
    return whole
