"""The official Python MCP client against the real launcher, over each transport."""

import asyncio
import contextlib
import json
import os
import re
import signal
import subprocess
import sys

import pytest
from mcp import Client, StdioServerParameters, stdio_client

from conftest import LAUNCHER, read_lines

C_LOCALE = {"LANG": "C", "LC_ALL": "C"}
QUESTION = r"region (\w+), product category (\w+), months (\d+) to (\d+)"


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result
    return result.content[0].text


async def count_orders(transport):
    """Solves an order_count task from its instruction alone."""
    async with Client(transport) as client:
        instruction = await call(client, "get_instruction")
        assert client.instructions == instruction
        assert {"get_orders", "submit"} < {tool.name for tool in (await client.list_tools()).tools}
        region, category, start, end = re.search(QUESTION, instruction).groups()
        window = {"month_start": int(start), "month_end": int(end)}
        orders = await call(client, "get_orders", region=region, category=category, **window)
        count = await call(client, "count_items", values=json.loads(orders))

        assert await call(client, "sum_values", values=[2**53, 1]) == "9007199254740993"
        refused = await client.call_tool("region_currency", {"region": "Ağrı 🧂"})
        assert refused.is_error and "Ağrı 🧂" in refused.content[0].text

        assert await call(client, "submit", answer=count) == "Submitted. The task is over."


def command(task, tmp_path):
    return ["mcp", "flowbench", "-i", "*order_count*", "--task", task, "-o", str(tmp_path / "run")]


def over_stdio(arguments, errors):
    server = StdioServerParameters(command=str(LAUNCHER), args=arguments, env=os.environ | C_LOCALE)
    return stdio_client(server, errlog=errors)


@contextlib.contextmanager
def over_http(arguments):
    with subprocess.Popen(
        [LAUNCHER, *arguments, "--http"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | C_LOCALE,
        encoding="utf-8",
    ) as server:
        try:
            yield server, server.stdout.readline().strip()
        finally:
            server.kill()


def last_trial(tmp_path):
    return read_lines(tmp_path / "run/trials.jsonl")[-1]


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def task(berth):
    return berth("list", "flowbench", "-i", "*order_count*").stdout.split()[0]


def test_the_client_solves_a_task_over_stdio(task, tmp_path):
    with open(tmp_path / "errors", "w") as errors:
        asyncio.run(count_orders(over_stdio(command(task, tmp_path), errors)))

    assert (last_trial(tmp_path)["reward"], last_trial(tmp_path)["tool_calls"]) == (1, 4)
    assert (tmp_path / "errors").read_text() == f"{task} #1: reward 1.0000\n"


def test_the_client_solves_a_task_over_http_after_one_that_only_looks(task, tmp_path):
    async def look(url):
        async with Client(url) as client:
            await client.list_tools()

    with over_http(command(task, tmp_path)) as (server, url):
        asyncio.run(look(url))
        asyncio.run(count_orders(url))
        out, errors = server.communicate(timeout=120)

    assert (server.returncode, out, len(errors.splitlines())) == (0, "", 2)
    assert (last_trial(tmp_path)["reward"], last_trial(tmp_path)["tool_calls"]) == (1, 4)


def test_a_signal_before_a_submission_is_stored_as_a_crash(task, tmp_path):
    async def begin(url):
        async with Client(url) as client:
            await call(client, "region_currency", region="EU")

    with over_http(command(task, tmp_path)) as (server, url):
        asyncio.run(begin(url))
        server.send_signal(signal.SIGTERM)
        _, errors = server.communicate(timeout=120)

    assert "before a submission" in errors
    assert last_trial(tmp_path)["status"] == "unscored"
    assert (tmp_path / "run/summary.json").exists()


def test_an_exec_agent_is_given_a_working_address(berth):
    agent = f"'{sys.executable}' '{__file__}'"
    done = berth("run", "flowbench", "-i", "*order_count*", "-l", 2, "--exec", agent, "--json")

    assert json.loads(done.stdout)["passed"] == 2


if __name__ == "__main__":
    asyncio.run(count_orders(os.environ["BERTH_MCP_URL"]))
