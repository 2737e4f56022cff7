"""Harbor agents that run the shell script in AGENT_SCRIPT, in the agent's container."""

import os

from harbor.agents.base import BaseAgent
from harbor.agents.capabilities import AgentCapabilities
from harbor.agents.installed.base import NonZeroAgentExitCodeError
from harbor.environments.base import BaseEnvironment
from harbor.models.agent.context import AgentContext
from namespace_environment import NamespaceEnvironment


class ScriptAgent(BaseAgent):
    capabilities = AgentCapabilities(mcp_servers=True)

    @staticmethod
    def name() -> str:
        return "script"

    def version(self) -> str:
        return "1"

    async def setup(self, environment: BaseEnvironment) -> None:
        """The script needs nothing but the task's image."""

    async def run(
        self, instruction: str, environment: BaseEnvironment, context: AgentContext
    ) -> None:
        done = await environment.exec(os.environ["AGENT_SCRIPT"])
        (self.logs_dir / "output.txt").write_text(done.stdout or "")


class AgentWhoseSidecarDies(ScriptAgent):
    """Stands for a host that kills the sidecar, which no program in the container could do."""

    async def setup(self, environment: BaseEnvironment) -> None:
        await environment.stop_service("berth")


class AgentWhoseFileIsLost(ScriptAgent):
    """Stands for a provider that fails to fetch the file in LOST_FILE."""

    async def setup(self, environment: BaseEnvironment) -> None:
        assert isinstance(environment, NamespaceEnvironment)
        environment.lost_file = os.environ["LOST_FILE"]


class CrashingAgent(ScriptAgent):
    """Ends as Harbor's installed agents do when their program exits with a status."""

    async def run(
        self, instruction: str, environment: BaseEnvironment, context: AgentContext
    ) -> None:
        raise NonZeroAgentExitCodeError("exit 71")
