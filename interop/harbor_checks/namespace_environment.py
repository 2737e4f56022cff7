"""A Harbor environment for `harbor run -e namespace_environment:NamespaceEnvironment`."""

import asyncio
import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from containers import Container, copy
from harbor.environments.base import BaseEnvironment, ExecResult
from harbor.environments.capabilities import EnvironmentCapabilities
from harbor.environments.docker import COMPOSE_BUILD_PATH
from harbor.environments.tar_transfer import extract_dir, pack_dir_to_bytes

COMPOSE = Path(__file__).resolve().parent.parent / ".containers/bin/docker-compose"
KNOWN_KEYS = {"build", "command", "environment", "healthcheck", "network_mode"}
# Compose adds these itself, or Harbor's own file does.
IDLE_KEYS = {"depends_on", "entrypoint", "networks", "pull_policy"}


def services_of(folder: Path, variables: dict[str, str]) -> dict[str, Any]:
    """Has the real Compose check a package's file and lay it over Harbor's, as Harbor would."""
    own = folder / "docker-compose.yaml"
    files = ["-f", str(COMPOSE_BUILD_PATH), *(["-f", str(own)] if own.exists() else [])]
    done = subprocess.run(
        [COMPOSE, "-p", "trial", "--project-directory", folder, *files, "config", "--format=json"],
        env=variables | {"CONTEXT_DIR": str(folder)},
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode != 0 or done.stderr:
        raise RuntimeError(done.stderr)
    # What it prints is a Compose file again, in which a dollar sign is doubled.
    services: dict[str, Any] = json.loads(done.stdout.replace("$$", "$"))["services"]
    return services


class NamespaceEnvironment(BaseEnvironment):
    """Runs each Compose service in a Container. Several share a network that leads nowhere.

    It has only what Daytona, GKE and EC2 have: a tar of the environment's folder, and none of the
    host's variables.
    """

    containers: dict[str, Container]
    lost_file: str | None = None

    @staticmethod
    def type() -> str:
        return "namespaces"

    @property
    def capabilities(self) -> EnvironmentCapabilities:
        return EnvironmentCapabilities(mounted=True, docker_compose=True)

    def _validate_definition(self) -> None:
        self.containers = {}
        self._scratch: Path | None = None
        if not (self.environment_dir / "Dockerfile").exists():
            raise FileNotFoundError(self.environment_dir / "Dockerfile")

    async def start(self, force_build: bool) -> None:
        self._scratch = Path(tempfile.mkdtemp(prefix="containers-")).resolve()
        uploaded = self._scratch / "harbor/environment"
        extract_dir(pack_dir_to_bytes(self.environment_dir), uploaded)
        services = services_of(uploaded, self._startup_env())
        for name, service in services.items():
            if unknown := set(service) - KNOWN_KEYS - IDLE_KEYS:
                raise NotImplementedError(f"{name}: {unknown}")
            self.containers[name] = Container(self._scratch / name)
            await self.containers[name].build(Path(service["build"]["context"]))
            self.containers[name].variables |= service.get("environment", {})
        main = self.containers["main"]
        main.mounts = {mount["target"]: Path(mount["source"]) for mount in self._host_mounts}
        main.variables |= self._startup_env()
        await main.start(services.pop("main")["command"], own_network=len(self.containers) > 1)
        for name, service in services.items():
            if service["network_mode"] != "service:main":
                raise NotImplementedError(service["network_mode"])
            await self.containers[name].start(service["command"], beside=main)
            await self._await_health(self.containers[name], service["healthcheck"]["test"][1:])
        await self.ensure_dirs(self._mount_targets(writable_only=True))

    @staticmethod
    async def _await_health(container: Container, check: list[str]) -> None:
        while (await container.run(check))[0] != 0:
            if not container.is_running():
                raise RuntimeError(f"a sidecar ended: {container.log.read_text()}")
            await asyncio.sleep(0.2)

    async def stop(self, delete: bool) -> None:
        for container in self.containers.values():
            await container.kill()
        if self._scratch:
            shutil.rmtree(self._scratch)
            self._scratch = None

    async def stop_service(self, service: str) -> None:
        await self.containers[service].kill()

    async def exec(
        self,
        command: str,
        cwd: str | None = None,
        env: dict[str, str] | None = None,
        timeout_sec: int | None = None,
        user: str | int | None = None,
    ) -> ExecResult:
        status, output = await self.containers["main"].run(
            ["bash", "-c", command],
            cwd,
            self._merge_env(env),
            self._resolve_user(user),
            timeout_sec,
        )
        return ExecResult(stdout=output, return_code=status)

    async def service_exec(
        self,
        command: str,
        *,
        service: str | None = None,
        cwd: str | None = None,
        env: dict[str, str] | None = None,
        timeout_sec: int | None = None,
        user: str | int | None = None,
    ) -> ExecResult:
        if service is None or service == "main":
            return await self.exec(command, cwd, env, timeout_sec, user)
        sidecar = self.containers[service]
        status, output = await sidecar.run(["sh", "-c", command], cwd, env, user, timeout_sec)
        return ExecResult(stdout=output, return_code=status)

    async def upload_file(self, source_path: Path | str, target_path: str) -> None:
        copy(Path(source_path), self.containers["main"].on_host(target_path))

    async def upload_dir(self, source_dir: Path | str, target_dir: str) -> None:
        await self.upload_file(source_dir, target_dir)

    async def download_file(self, source_path: str, target_path: Path | str) -> None:
        await self.service_download_file(source_path, target_path)

    async def download_dir(self, source_dir: str, target_dir: Path | str) -> None:
        await self.service_download_file(source_dir, target_dir)

    async def service_download_file(
        self, source_path: str, target_path: Path | str, *, service: str | None = None
    ) -> None:
        if source_path == self.lost_file:
            raise ConnectionError(source_path)
        copy(self.containers[service or "main"].on_host(source_path), Path(target_path))
