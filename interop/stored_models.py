"""Makes the samples in stored/models-format-1, with the launcher of the release that they are of.

Usage: stored_models.py LAUNCHER FOLDER. Each sample is a run and its reply cache, in which the
server failed before the EU's answer.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from provider_server import Conversation, Turn, running
from provider_server.wire import Refusal
from scripted_models import CURRENCIES, looks_up_the_currency, region_of

# A cached reply is for one address. No system hands out a port this low by chance.
PORT = 18416
KEY = "made-up-key"
MODELS = {
    "openai": ["-m", "openai/m", "--reasoning", "high"],
    "anthropic": ["-m", "anthropic/claude-opus-5", "--reasoning", "high"],
    "anthropic-budget": ["-m", "anthropic/claude-opus-4-1", "--reasoning", "2048"],
    "gemini": ["-m", "gemini/gemini-3.1-pro-preview"],
}
JUDGED = ["run", "userbench", "-l", "2", "-a", "baseline", "--judge", "anthropic/m"]
OUTAGE = Refusal(503, {"error": {"message": "The server is down."}})


def environment(url: str) -> dict[str, str]:
    """With these, the server counts as each provider's own."""
    names = ["OPENAI", "ANTHROPIC", "GEMINI"]
    return {f"{name}_BASE_URL": url for name in names} | {f"{name}_API_KEY": KEY for name in names}


def fails_in_the_eu(conversation: Conversation) -> Turn:
    if region_of(conversation) == "EU" and conversation.results:
        raise OUTAGE
    return looks_up_the_currency(conversation)


def make(launcher: Path, samples: Path) -> None:
    verdicts = [Turn('{"act": "directive"}')]

    def script(conversation: Conversation) -> Turn:
        if conversation.has_tools:
            return fails_in_the_eu(conversation)
        if not verdicts:
            raise OUTAGE
        return verdicts.pop()

    commands = {
        name: [*CURRENCIES, *model, "--reply-cache", "cache"] for name, model in MODELS.items()
    }
    with running(script, key=KEY, port=PORT) as server:
        for name, command in (commands | {"judged": JUDGED}).items():
            folder = samples / name
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            flags = ["-n", "1", "--max-retries", "0", "-o", "run"]
            env = os.environ | environment(server.url)
            subprocess.run([launcher, *command, *flags], cwd=folder, env=env, check=False)
            for file in (folder / "run").iterdir():
                if file.is_file() and file.name not in ("run.json", "trials.jsonl"):
                    file.unlink()


if __name__ == "__main__":
    make(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
