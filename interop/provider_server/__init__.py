"""Loopback servers for the providers' four APIs, behind which a test's script plays the model.

Start at `running`. The servers stream and refuse as the real ones do, by the providers' SDKs and
public reports; `models/test_sdk_streams.py` and `models/test_sdk_refusals.py` hold them to that.
"""

import contextlib
from collections.abc import Iterator

from .script import Call, Conversation, Fault, Json, Script, Turn
from .server import Server, running
from .wire import Refusal

__all__ = ["Call", "Conversation", "Fault", "Json", "Refusal", "Script", "Server", "Turn"]
__all__ += ["model_flags", "running", "serving", "APIS"]

# For each API, a model with the rules of today's, and the flags that reach it.
_FLAGS = {
    "responses": ["-m", "openai/gpt-5.6", "--api", "responses"],
    "chat": ["-m", "openai/m"],
    "messages": ["-m", "anthropic/claude-opus-5"],
    "generateContent": ["-m", "gemini/gemini-3.1-pro-preview"],
}
APIS = list(_FLAGS)


def model_flags(api: str, url: str) -> list[str]:
    return [*_FLAGS[api], "--base-url", url]


@contextlib.contextmanager
def serving(answer: str, key: str) -> Iterator[tuple[str, list[Json]]]:
    """Yields the address and the requests so far, of a model that calls one tool and answers."""

    def script(conversation: Conversation) -> Turn:
        if conversation.has_tools and not conversation.turns:
            return Turn(thought="The files come first.", calls=[Call("list_files", {})])
        return Turn(answer)

    with running(script, key=key) as server:
        yield server.url, server.bodies
