"""A lab's proxy, and a throwaway certificate for the server behind it."""

import base64
import contextlib
import selectors
import socket
import ssl
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any

from .server import Listener, in_background

HOST = "models.lab.test"


@dataclass(frozen=True)
class Certificate:
    context: ssl.SSLContext
    # These make Java trust it, and find HOST on loopback without asking a name server.
    java_options: str


def make_certificate(folder: Path) -> Certificate:
    key, certificate, store, hosts = (folder / name for name in ("key", "cert", "store", "hosts"))
    make: list[str | Path] = ["openssl", "req", "-x509", "-days", "1", "-subj", f"/CN={HOST}"]
    make += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", key]
    make += ["-addext", f"subjectAltName=DNS:{HOST},IP:127.0.0.1", "-out", certificate]
    trust: list[str | Path] = ["keytool", "-importcert", "-noprompt", "-file", certificate]
    trust += ["-keystore", store, "-storetype", "JKS", "-storepass", "throwaway"]
    for command in (make, trust):
        subprocess.run(command, check=True, capture_output=True)
    hosts.write_text(f"127.0.0.1 {HOST} localhost\n")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return Certificate(context, f"-Djavax.net.ssl.trustStore={store} -Djdk.net.hosts.file={hosts}")


@dataclass
class Proxy:
    port: int = 0
    # The target of each CONNECT, and of those that it let through.
    asked: list[str] = field(default_factory=list)
    tunnels: list[str] = field(default_factory=list)
    # By these the server can tell which requests came through a tunnel.
    own_ports: list[int] = field(default_factory=list)


@contextlib.contextmanager
def proxying(server_port: int, login: str | None = None) -> Iterator[Proxy]:
    """Every tunnel leads to that port on loopback, whatever the client asks for."""
    proxy = Proxy()
    expected = login and "Basic " + base64.b64encode(login.encode()).decode()

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_CONNECT(self) -> None:
            proxy.asked.append(self.path)
            if expected and self.headers["Proxy-Authorization"] != expected:
                self.send_response(407)
                self.send_header("Proxy-Authenticate", 'Basic realm="lab"')
                self.send_header("Content-Length", "0")
                self.end_headers()
                return
            proxy.tunnels.append(self.path)
            with socket.create_connection(("127.0.0.1", server_port)) as server:
                proxy.own_ports.append(server.getsockname()[1])
                self.send_response(200)
                self.end_headers()
                relay(self.connection, server)
            self.close_connection = True

        def log_message(self, format: str, *args: Any) -> None:
            pass

    listener = Listener(("127.0.0.1", 0), Handler)
    proxy.port = listener.server_port
    with in_background(listener):
        yield proxy


def relay(client: socket.socket, server: socket.socket) -> None:
    with selectors.DefaultSelector() as selector, contextlib.suppress(OSError):
        selector.register(client, selectors.EVENT_READ, (client, server))
        selector.register(server, selectors.EVENT_READ, (server, client))
        while True:
            for ready, _ in selector.select():
                source, sink = ready.data
                if not (data := source.recv(1 << 16)):
                    return
                sink.sendall(data)
