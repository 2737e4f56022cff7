"""What the four APIs have in common."""

import base64
import hashlib
import json
from collections.abc import Collection
from dataclasses import dataclass, field
from email.message import Message
from typing import Any

from .script import Json

MOST_OUTPUT_TOKENS = 128_000


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: str
    headers: Message
    body: Json
    client_port: int


class Refusal(Exception):
    def __init__(self, status: int, body: Json) -> None:
        super().__init__(body["error"]["message"])
        self.status = status
        self.body = body


@dataclass(frozen=True)
class Event:
    data: Json | str
    # A model that never stops sends the first such event again and again.
    repeats: bool = False


@dataclass(frozen=True)
class Reply:
    """One reply in both forms. Faults strike between its `events` and its `ending`."""

    whole: Json
    events: list[Event] = field(default_factory=list)
    ending: list[Event] = field(default_factory=list)
    error: list[Event] = field(default_factory=list)
    line_end: str = "\n"

    def encode(self, event: Event, number: int) -> bytes:
        data, lines = event.data, []
        if isinstance(data, dict):
            if "type" in data:
                lines.append(f"event: {data['type']}")
            if "sequence_number" in data:
                data = data | {"sequence_number": number}
            data = json.dumps(data, ensure_ascii=False)
        return self.line_end.join([*lines, f"data: {data}", "", ""]).encode()


def pieces(text: str) -> list[str]:
    size = max(5, len(text) // 200)
    return [text[start : start + size] for start in range(0, len(text), size)]


def sign(text: str) -> str:
    """Has the two characters in which the alphabets of base 64 differ, and padding."""
    return base64.b64encode(b"\xfb\xff\xfe" + hashlib.sha256(text.encode()).digest()).decode()


def first_unknown(value: Json, known: Collection[str]) -> str | None:
    return next((name for name in value if name not in known), None)


def text_of(content: Any) -> str:
    if isinstance(content, list):
        return "".join(part.get("text", "") for part in content)
    return str(content or "")
