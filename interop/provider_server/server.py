"""HTTP for all four APIs on one port: routes, keys, streams and their faults."""

import contextlib
import json
import ssl
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import BaseServer
from typing import Any

from . import chat, gemini, messages, responses
from .script import Fault, Json, Script, Turn
from .wire import Event, Refusal, Reply, Request


@dataclass
class Server:
    script: Script
    key: str
    is_verified: bool
    describes_models: bool
    port: int = 0
    requests: list[Request] = field(default_factory=list)
    # Of the requests for a reply, which leaves out any question about the model.
    bodies: list[Json] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    # The input and output tokens of each reply that was sent whole.
    billed: list[tuple[int, int]] = field(default_factory=list)
    closing: threading.Event = field(default_factory=threading.Event)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def reply(self, request: Request) -> tuple[Turn, Reply]:
        path = request.path
        if path.endswith("/chat/completions"):
            self.check_key(request, "Authorization", "api-key")
            return chat.reply(request, self.script)
        if path.endswith("/responses"):
            self.check_key(request, "Authorization", "api-key")
            return responses.reply(request, self.script, self.is_verified)
        if path.endswith("/v1/messages"):
            self.check_key(request, "x-api-key", "Authorization")
            return messages.reply(request, self.script)
        if request.method == "GET" and "/v1/models/" in path and self.describes_models:
            self.check_key(request, "x-api-key", "Authorization")
            return Turn(), Reply(messages.describe(request))
        if path.endswith(":generateContent") or is_geminis_stream(request):
            self.check_key(request, "x-goog-api-key")
            return gemini.reply(request, self.script)
        raise Refusal(404, messages.error("not_found_error", "Not found"))

    def check_key(self, request: Request, *headers: str) -> None:
        """A wrong key is echoed, as a careless server does."""
        given = [request.headers.get(name, "").removeprefix("Bearer ") for name in headers]
        if self.key and self.key not in given:
            raise Refusal(401, messages.error("authentication_error", str(request.headers)))


def counts_in(reply: Json) -> tuple[int, int] | None:
    usage = reply.get("usage") or reply.get("usageMetadata")
    if not usage:
        return None
    read = ["prompt_tokens", "promptTokenCount", "input_tokens"]
    read += ["cache_read_input_tokens", "cache_creation_input_tokens"]
    written = ["completion_tokens", "output_tokens", "candidatesTokenCount", "thoughtsTokenCount"]
    return sum(usage.get(name, 0) for name in read), sum(usage.get(name, 0) for name in written)


def is_geminis_stream(request: Request) -> bool:
    return request.path.endswith(":streamGenerateContent") and "alt=sse" in request.query.split("&")


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    state: Server

    def handle(self) -> None:
        # A client that has had enough hangs up.
        with contextlib.suppress(OSError):
            super().handle()

    def do_GET(self) -> None:
        self.answer({})

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.state.bodies.append(body)
        self.answer(body)

    def answer(self, body: Json) -> None:
        path, _, query = self.path.partition("?")
        request = Request(self.command, path, query, self.headers, body, self.client_address[1])
        self.state.requests.append(request)
        try:
            turn, reply = self.state.reply(request)
        except Refusal as refusal:
            self.state.refusals.append(str(refusal))
            self.send_whole(refusal.status, refusal.body)
            return
        if turn.fault is None and (counts := counts_in(reply.whole)):
            self.state.billed.append(counts)
        streams = body.get("stream") or is_geminis_stream(request)
        if turn.fault is Fault.SILENT or (turn.fault is Fault.ENDLESS and not streams):
            self.fall_silent()
        elif streams:
            self.send_stream(reply, turn.fault)
        else:
            self.send_whole(200, reply.whole)

    def fall_silent(self) -> None:
        self.state.closing.wait()
        self.close_connection = True

    def send_whole(self, status: int, body: Json) -> None:
        data = json.dumps(body, ensure_ascii=False).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def send_stream(self, reply: Reply, fault: Fault | None) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream; charset=utf-8")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        for number, event in enumerate(self.events(reply, fault)):
            data = reply.encode(event, number)
            # A chunk may end anywhere in an event, even inside a character.
            cut = next((at + 1 for at, byte in enumerate(data[:400]) if byte > 127), len(data) // 2)
            halves = (data[:cut], data[cut:])
            self.wfile.write(b"".join(b"%x\r\n%b\r\n" % (len(half), half) for half in halves))
        if fault is Fault.STALLED:
            self.fall_silent()
        elif fault is Fault.DROPPED:
            self.close_connection = True
        else:
            self.wfile.write(b"0\r\n\r\n")

    def events(self, reply: Reply, fault: Fault | None) -> Iterator[Event]:
        for event in reply.events:
            yield event
            if fault is Fault.ENDLESS and event.repeats:
                while not self.state.closing.wait(0.05):
                    yield event
                return
        if fault is Fault.ERROR_EVENT:
            yield from reply.error
        elif fault not in (Fault.STALLED, Fault.DROPPED, Fault.UNFINISHED):
            yield from reply.ending

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Listener(ThreadingHTTPServer):
    request_queue_size = 128


@contextlib.contextmanager
def in_background(listener: BaseServer) -> Iterator[None]:
    with listener:
        threading.Thread(target=listener.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield
        finally:
            listener.shutdown()


@contextlib.contextmanager
def running(
    script: Script,
    *,
    key: str = "",
    port: int = 0,
    tls: ssl.SSLContext | None = None,
    is_verified: bool = True,
    describes_models: bool = True,
) -> Iterator[Server]:
    """Serves the script on loopback.

    Only an organization that `is_verified` gets OpenAI's summaries of reasoning. A gateway in front
    of Anthropic may have no route that `describes_models`.
    """
    server = Server(script, key, is_verified, describes_models)
    listener = Listener(("127.0.0.1", port), type("Bound", (Handler,), {"state": server}))
    if tls:
        listener.socket = tls.wrap_socket(listener.socket, server_side=True)
    server.port = listener.server_port
    with in_background(listener):
        try:
            yield server
        finally:
            server.closing.set()
