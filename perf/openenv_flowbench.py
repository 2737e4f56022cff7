"""FlowBench on OpenEnv's Python server, with Berth's instructions and tool schemas.

Usage: openenv_flowbench.py WORK_FILE. It prints its address. Of the 22 tools that it offers, only
the three that the client calls do anything, and it neither checks nor traces their arguments.
"""

import json
import socket
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import uvicorn
from openenv.core.env_server import create_fastapi_app
from openenv.core.env_server.interfaces import Environment
from openenv.core.env_server.mcp_types import CallToolAction, CallToolObservation
from openenv.core.env_server.types import Observation, State

from flowbench_model import Cell, Model

WORK = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
MODEL = Model("")
GOLD = {
    task_id: MODEL.answer("net_revenue_usd", Cell(**task["cell"]))
    for task_id, task in WORK["tasks"].items()
}
LIVE_ORDERS: dict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)
for number, order in enumerate(MODEL.orders):
    if order.live:
        LIVE_ORDERS[order.region, order.category].append((number, order.month))


def get_orders(region: str, category: str, month_start: int, month_end: int) -> list[int]:
    orders = LIVE_ORDERS[region, category]
    return [number for number, month in orders if month_start <= month <= month_end]


TOOLS: dict[str, Callable[..., Any]] = {
    "get_orders": get_orders,
    "net_revenue_usd": lambda order_id: MODEL.orders[order_id].net,
    "sum_values": lambda values: sum(values),
}


class FirstObservation(Observation):  # type: ignore[misc]
    task_id: str
    instruction: str
    available_tools: list[Any]


class FlowBench(Environment):  # type: ignore[misc]
    SUPPORTS_CONCURRENT_SESSIONS = True
    task_id = ""

    def reset(self, task_id: str = "", **unused: Any) -> Observation:
        self.task_id = task_id
        instruction = WORK["tasks"][task_id]["instruction"]
        return FirstObservation(
            task_id=task_id, instruction=instruction, available_tools=WORK["tools"]
        )

    def step(self, action: CallToolAction, **unused: Any) -> Observation:
        name, arguments = action.tool_name, action.arguments
        if name != "submit":
            return CallToolObservation(tool_name=name, result=TOOLS[name](**arguments))
        reward = float(arguments["answer"] == GOLD[self.task_id])
        return CallToolObservation(tool_name=name, result=reward, reward=reward, done=True)

    @property
    def state(self) -> State:
        return State()


if __name__ == "__main__":
    app = create_fastapi_app(FlowBench, CallToolAction, CallToolObservation, max_concurrent_envs=64)
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])
