"""A loopback model that gives every FlowBench question the same three replies.

It lists the orders of the question's cell, counts them, and answers with the count. It speaks only
enough HTTP for that, so that it takes little processor time from the harness under test.

Usage: scripted_model.py TASKS DELAY_SECONDS. It prints its port. GET tells what it has served
since the last GET.
"""

import asyncio
import functools
import json
import re
import sys
import time
from pathlib import Path
from typing import Any

CELL = ["region", "category", "month_start", "month_end"]
LENGTH = re.compile(rb"content-length: *(\d+)", re.IGNORECASE)
HEAD = {"id": "reply", "created": 0, "model": "scripted"}
USAGE = {"prompt_tokens": 1500, "completion_tokens": 20, "total_tokens": 1520}


class Script:
    def __init__(self, tasks: Path) -> None:
        records = map(json.loads, tasks.read_text(encoding="utf-8").splitlines())
        self.cells = {one["instruction"]: {key: one[key] for key in CELL} for one in records}
        self.times: list[float] = []

    def reply(self, request: dict[str, Any]) -> bytes:
        self.times.append(time.monotonic())
        messages = request["messages"]
        message: dict[str, Any] = {"role": "assistant", "content": None}
        if len(messages) == 1:
            question = text_of(messages[0]).split("\n")[0]
            message["tool_calls"] = [call("get_orders", self.cells[question])]
        elif len(messages) == 3:
            orders = json.loads(text_of(messages[-1]))
            message["tool_calls"] = [call("count_items", {"values": orders})]
        else:
            message["content"] = text_of(messages[-1])
        finish = "tool_calls" if "tool_calls" in message else "stop"
        if request.get("stream"):
            return streamed(message, finish)
        choice = {"index": 0, "message": message, "finish_reason": finish}
        return whole(HEAD | {"object": "chat.completion", "choices": [choice], "usage": USAGE})

    def served(self) -> dict[str, Any]:
        times, self.times = self.times, []
        return {"requests": len(times), "seconds": times[-1] - times[0] if times else 0}


def text_of(message: dict[str, Any]) -> str:
    content = message["content"]
    return content if isinstance(content, str) else str(content[0]["text"])


def call(tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
    function = {"name": tool, "arguments": json.dumps(arguments)}
    return {"id": f"call_{tool}", "type": "function", "function": function}


def response(content_type: bytes, body: bytes) -> bytes:
    head = b"HTTP/1.1 200 OK\r\nContent-Type: %b\r\nContent-Length: %d\r\n\r\n"
    return head % (content_type, len(body)) + body


def whole(reply: dict[str, Any]) -> bytes:
    return response(b"application/json", json.dumps(reply).encode())


def event(**fields: Any) -> bytes:
    return (
        b"data: %b\n\n" % json.dumps(HEAD | {"object": "chat.completion.chunk"} | fields).encode()
    )


@functools.cache
def ending(finish: str) -> bytes:
    reason = event(choices=[{"index": 0, "delta": {}, "finish_reason": finish}])
    return reason + event(choices=[], usage=USAGE) + b"data: [DONE]\n\n"


def streamed(message: dict[str, Any], finish: str) -> bytes:
    """The message, the reason that it ended and the token counts are a chunk each."""
    for index, one in enumerate(message.get("tool_calls", [])):
        one["index"] = index
    opening = event(choices=[{"index": 0, "delta": message, "finish_reason": None}])
    return response(b"text/event-stream", opening + ending(finish))


class Connection(asyncio.Protocol):
    transport: asyncio.Transport

    def __init__(self, script: Script, delay: float) -> None:
        self.script = script
        self.delay = delay
        self.received = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self.transport = transport

    def data_received(self, data: bytes) -> None:
        self.received += data
        head, ended, body = self.received.partition(b"\r\n\r\n")
        length = LENGTH.search(head)
        if not ended or len(body) < (int(length[1]) if length else 0):
            return
        self.received = b""
        if head.startswith(b"GET"):
            self.transport.write(whole(self.script.served()))
            return
        reply = self.script.reply(json.loads(body))
        if self.delay:
            asyncio.get_running_loop().call_later(self.delay, self.transport.write, reply)
        else:
            self.transport.write(reply)


async def serve(script: Script, delay: float) -> None:
    server = await asyncio.get_running_loop().create_server(
        lambda: Connection(script, delay), "127.0.0.1", 0, backlog=1024
    )
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(serve(Script(Path(sys.argv[1])), float(sys.argv[2])))
