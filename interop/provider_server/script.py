"""What a scripted model sees and does, in terms that are no one provider's."""

import enum
import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]


@dataclass
class Conversation:
    system: str = ""
    # The instruction, and whatever else the model was told outside a tool's result.
    told: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    turns: int = 0
    has_tools: bool = False

    @property
    def instruction(self) -> str:
        return self.told[0]

    def stem(self, thinks: bool) -> str:
        """Names the next reply. Its ids show whether it had a thought, so servers keep no state."""
        digest = hashlib.sha256(f"{self.turns} {self.instruction}".encode()).hexdigest()
        return ("T" if thinks else "N") + digest[:16]


def stem_with_thought(identifier: str) -> str | None:
    stem = identifier.partition("_")[2].partition("_")[0]
    return stem if stem.startswith("T") else None


@dataclass(frozen=True)
class Call:
    name: str
    # Text is the input of a custom tool. Only Responses has those, and namespaces.
    arguments: Json | str
    namespace: str = ""


class Fault(enum.Enum):
    SILENT = "sends nothing, not even a status"
    STALLED = "sends the text, and then nothing"
    ENDLESS = "never stops producing"
    DROPPED = "sends the text, and then closes the connection"
    UNFINISHED = "sends the text, and then ends the body without ending the reply"
    ERROR_EVENT = "sends the text, and then an error"
    FAILED = "sends the text, and then response.failed; only on Responses"
    UNPARSABLE = "writes a call that the server cannot parse; only on Ollama and Gemini"


@dataclass(frozen=True)
class Turn:
    text: str = ""
    calls: Sequence[Call] = ()
    thought: str = ""
    # The thought is cut short by a cap below this.
    thought_tokens: int = 20
    fault: Fault | None = None
    error: str = "The server had an error while processing your request."
    # The number of requests that Gemini needs for it, of which all but the last are continued.
    hops: int = 1


Script = Callable[[Conversation], Turn]


@dataclass(frozen=True)
class Tokens:
    """Round numbers, so that a test can work out a bill in its head."""

    prompt: int
    read: int
    written: int
    thought: int
    visible: int
    is_cut: bool

    @property
    def output(self) -> int:
        return self.thought + self.visible

    @staticmethod
    def of(seen: Conversation, turn: Turn, *, thinks: bool, cap: int, caches: bool) -> "Tokens":
        """A prompt is 1,000 tokens and 100 more each turn. A cache takes all but its last 10."""
        prompt = 1000 + 100 * seen.turns
        read = prompt - 110 if caches and seen.turns else 0
        written = prompt - 10 - read if caches else 0
        thought = turn.thought_tokens if thinks else 0
        if thought >= cap:
            return Tokens(prompt, read, written, cap, 0, is_cut=True)
        return Tokens(prompt, read, written, thought, 10, is_cut=False)
