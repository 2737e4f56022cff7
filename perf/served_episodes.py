"""Measures `berth serve`: its steps beside OpenEnv's Python server, and its memory."""

import asyncio
import contextlib
import json
import os
import resource
import subprocess
import sys
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import LAUNCHER, TASKS, require, timed, verdict
from websockets.asyncio.client import connect

from flowbench_model import Cell

CLIENTS = 16
EPISODES = 3000
# The JIT compilers are still at work in the first three.
PASSES = 5
BERTH = [LAUNCHER, "serve", "flowbench", "--tasks", TASKS]
CELLS = {
    task["task_id"]: {name: task[name] for name in Cell._fields}
    for task in map(json.loads, TASKS.read_bytes().splitlines() if TASKS.is_file() else [])
    if task["family"] == "net_revenue_usd"
}


@dataclass
class Server:
    pid: int
    url: str
    steps: int = 0

    def connect(self) -> Any:
        # Berth declines compression, which would slow the peer.
        return connect(f"ws{self.url[4:]}/ws", compression=None, proxy=None, open_timeout=120)

    async def send(self, socket: Any, kind: str, **data: Any) -> Any:
        await socket.send(json.dumps({"type": kind, "data": data}))
        reply = json.loads(await socket.recv())
        require(reply["type"] == "observation", f"the server said {reply}")
        self.steps += 1
        return reply["data"]

    async def call(self, socket: Any, tool: str, **arguments: Any) -> Any:
        return await self.send(
            socket, "step", type="call_tool", tool_name=tool, arguments=arguments
        )

    def processor_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def live_megabytes(self) -> float:
        """The histogram starts with a full collection, and ends with its total."""
        return int(timed("jcmd", self.pid, "GC.class_histogram").output.split()[-1]) / 1e6


@contextlib.contextmanager
def serving(*command: object) -> Iterator[Server]:
    quiet = {"GRADIO_ANALYTICS_ENABLED": "False", "HF_HUB_DISABLE_TELEMETRY": "1"}
    variables = os.environ | quiet | {"JAVA_OPTS": "-Xmx512m", "BERTH_SALT": ""}
    with subprocess.Popen(
        list(map(str, command)), env=variables, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            assert process.stdout
            url = process.stdout.readline().strip()
            require(bool(url), f"{command} did not start")
            yield Server(process.pid, url)
        finally:
            process.terminate()


async def in_parallel(
    server: Server, numbers: range, play: Callable[[Server, Any, int], Awaitable[None]]
) -> None:
    waiting = iter(numbers)

    async def client() -> None:
        async with server.connect() as socket:
            for number in waiting:
                await play(server, socket, number)

    await asyncio.gather(*(client() for _ in range(CLIENTS)))


async def solve(server: Server, socket: Any, number: int) -> None:
    async def result(tool: str, **arguments: Any) -> Any:
        return (await server.call(socket, tool, **arguments))["observation"]["result"]

    task_id, cell = list(CELLS.items())[number % len(CELLS)]
    await server.send(socket, "reset", task_id=task_id)
    orders = await result("get_orders", **cell)
    values = [await result("net_revenue_usd", order_id=order) for order in orders]
    end = await server.call(socket, "submit", answer=str(await result("sum_values", values=values)))
    require(end["reward"] == 1, f"{task_id} earned {end['reward']}")


async def steps_a_second(server: Server) -> list[float]:
    """Gives the rate of each pass through the same work, from a fresh server on."""
    rates = []
    for _ in range(PASSES):
        steps, seconds = server.steps, server.processor_seconds()
        await in_parallel(server, range(EPISODES), solve)
        rates.append((server.steps - steps) / (server.processor_seconds() - seconds))
    return rates


async def describe(server: Server) -> dict[str, Any]:
    tasks = {}
    async with server.connect() as socket:
        for task_id, cell in CELLS.items():
            first = (await server.send(socket, "reset", task_id=task_id))["observation"]
            tasks[task_id] = {"cell": cell, "instruction": first["instruction"]}
    return {"tasks": tasks, "tools": first["available_tools"]}


async def megabytes_with_open_episodes(server: Server, count: int) -> float:
    async with contextlib.AsyncExitStack() as stack:
        sockets = [await stack.enter_async_context(server.connect()) for _ in range(count)]
        for seed, socket in enumerate(sockets):
            await server.send(socket, "reset", seed=seed)
        megabytes = await asyncio.to_thread(server.live_megabytes)
        for socket in sockets:
            require((await server.call(socket, "submit", answer="0"))["done"], "one was lost")
    return megabytes


async def play_briefly(server: Server, socket: Any, number: int) -> None:
    """One in ten is a new train task, and one in a hundred is dropped with its connection."""
    if number % 100 == 0:
        async with server.connect() as own:
            await server.send(own, "reset", seed=number)
        return
    await server.send(
        socket, "reset", **({"seed": number} if number % 10 == 0 else {"index": number % 300})
    )
    await server.call(socket, "order_gross_usd", order_id=1)
    require((await server.call(socket, "submit", answer=str(number)))["done"], "one was lost")


async def play_in_groups(server: Server, socket: Any, number: int) -> None:
    await server.send(socket, "reset", seed=number // 8)
    await server.call(socket, "submit", answer="0")


def beside_openenv(scratch: Path) -> None:
    work = scratch / "work.json"
    with serving(*BERTH) as berth:
        work.write_text(json.dumps(asyncio.run(describe(berth))), encoding="utf-8")
        ours = asyncio.run(steps_a_second(berth))
    with serving(sys.executable, Path(__file__).with_name("openenv_flowbench.py"), work) as peer:
        theirs = asyncio.run(steps_a_second(peer))
    print(f"{EPISODES} episodes are {peer.steps // PASSES} steps")
    print(f"steps for a processor second, at first: {ours[0]:.0f}; OpenEnv {theirs[0]:.0f}")
    figure = f"{ours[-1]:.0f}; OpenEnv {theirs[-1]:.0f}; {ours[-1] / theirs[-1]:.1f} times"
    verdict("steps for a processor second, warm", figure, "5 times", ours[-1] >= 5 * theirs[-1])


def memory_of_the_server(scratch: Path) -> None:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with serving(*BERTH) as berth:
        held = asyncio.run(megabytes_with_open_episodes(berth, 1000))
        verdict("1,000 open episodes", f"{held:.0f} MB", "512 MB", held <= 512)
        sizes = []
        for numbers in (range(10_000), range(10_000, 100_000)):
            asyncio.run(in_parallel(berth, numbers, play_briefly))
            sizes.append(berth.live_megabytes())
    figure = f"{sizes[0]:.1f} and {sizes[1]:.1f} MB"
    verdict("after 10,000 and 100,000 episodes", figure, "1 MB more", sizes[1] <= sizes[0] + 1)
    recording(scratch)


def recording(scratch: Path) -> None:
    with serving(*BERTH[:3], "--split", "train", "-o", scratch / "run") as berth:
        sizes = []
        for numbers in (range(16_000), range(16_000, 32_000)):
            asyncio.run(in_parallel(berth, numbers, play_in_groups))
            sizes.append(berth.live_megabytes())
    print(f"a recorded episode takes {(sizes[1] - sizes[0]) * 1e6 / 16_000:.0f} bytes of heap")
