"""Addresses with a query, as Azure's have, and proxies. Every server here is on loopback."""

import base64
import json

import pytest

from provider_server import APIS, model_flags, running
from provider_server.proxy import HOST, make_certificate, proxying
from scripted_models import CURRENCIES, looks_up_the_currency

pytestmark = pytest.mark.slow

KEY = "rIgHt0123456789"
LOGIN = "ada:p@ss:w0rd9876"
LOGIN_IN_A_URL = "ada:p%40ss%3Aw0rd9876"


@pytest.fixture(autouse=True)
def no_proxy_of_the_machines(monkeypatch):
    for name in ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.lower(), raising=False)


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("tls"))


@pytest.fixture
def server(certificate):
    with running(looks_up_the_currency, key=KEY, tls=certificate.context) as server:
        yield server


@pytest.fixture
def run(berth, certificate, server):
    def run(api="chat", host=HOST, status=0, **env):
        flags = model_flags(api, f"https://{host}:{server.port}")
        flags += ["--api-key-env", "MINE", "--max-retries", 1, "-o", "run", "--json"]
        env |= {"JAVA_OPTS": certificate.java_options, "MINE": KEY}
        return berth(*CURRENCIES, *flags, env=env, status=status)

    return run


def assert_no_password(done, folder):
    stored = [file.read_text() for file in folder.rglob("*") if file.is_file()]
    for text in [done.stdout, done.stderr, *stored]:
        assert "w0rd9876" not in text and base64.b64encode(LOGIN.encode()).decode() not in text


@pytest.mark.parametrize(
    ("api", "base", "path"),
    [
        ("chat", "/openai/deployments/mine", "/openai/deployments/mine/chat/completions"),
        ("responses", "/openai/v1/", "/openai/v1/responses"),
    ],
)
def test_a_base_urls_query_follows_the_path(berth, api, base, path):
    query = "api-version=2025-04-01-preview"
    with running(looks_up_the_currency, key=KEY) as server:
        flags = [*model_flags(api, f"{server.url}{base}?{query}"), "--api-key-env", "MINE"]
        done = berth(*CURRENCIES, *flags, "--json", env={"MINE": KEY})

    assert json.loads(done.stdout)["mean"] == 1
    assert {(request.path, request.query) for request in server.requests} == {(path, query)}


@pytest.mark.parametrize("api", ["messages", "generateContent"])
def test_a_gateways_query_is_on_every_request(berth, api):
    with running(looks_up_the_currency) as server:
        done = berth(*CURRENCIES, *model_flags(api, f"{server.url}/lab?api-version=7"), "--json")

    assert json.loads(done.stdout)["mean"] == 1
    assert all("api-version=7" in request.query.split("&") for request in server.requests)


@pytest.mark.parametrize("api", APIS)
def test_a_proxy_with_a_password_carries_every_request(run, server, tmp_path, api):
    with proxying(server.port, LOGIN) as proxy:
        done = run(api, HTTPS_PROXY=f"http://{LOGIN_IN_A_URL}@127.0.0.1:{proxy.port}")

    assert json.loads(done.stdout)["mean"] == 1
    assert set(proxy.tunnels) == {f"{HOST}:{server.port}"}
    assert {request.client_port for request in server.requests} <= set(proxy.own_ports)
    assert not any("Proxy-Authorization" in request.headers for request in server.requests)
    assert_no_password(done, tmp_path)


@pytest.mark.parametrize(
    ("name", "address"), [("HTTPS_PROXY", "http://127.0.0.1:{}/"), ("https_proxy", "127.0.0.1:{}")]
)
def test_a_proxy_needs_no_password(run, server, name, address):
    with proxying(server.port) as proxy:
        done = run(**{name: address.format(proxy.port)}, NO_PROXY="ab.test,other.lab.test")

    assert json.loads(done.stdout)["mean"] == 1 and proxy.tunnels


@pytest.mark.parametrize(
    ("host", "no_proxy"),
    [
        (HOST, HOST),
        (HOST, "other.test, .lab.test"),
        (HOST, "LAB.test"),
        (HOST, "*"),
        ("127.0.0.1", ""),
    ],
)
def test_loopback_and_the_hosts_in_no_proxy_are_reached_directly(run, server, host, no_proxy):
    with proxying(server.port) as proxy:
        done = run(host=host, HTTPS_PROXY=f"http://127.0.0.1:{proxy.port}", NO_PROXY=no_proxy)

    assert json.loads(done.stdout)["mean"] == 1 and not proxy.asked


@pytest.mark.parametrize("login", ["", LOGIN_IN_A_URL + "@"])
def test_a_proxy_that_refuses_stops_the_run_and_is_named(run, server, tmp_path, login):
    with proxying(server.port, "ada:another") as proxy:
        done = run(HTTPS_PROXY=f"http://{login}127.0.0.1:{proxy.port}", status=1)

    assert "proxy" in done.stderr.lower() and proxy.asked and not server.requests
    assert_no_password(done, tmp_path)


@pytest.mark.parametrize("address", ["http://{}@127.0.0.1:port", "socks5://{}@127.0.0.1:{}"])
def test_a_proxys_bad_address_is_refused_without_its_password(run, server, tmp_path, address):
    with proxying(server.port) as proxy:
        done = run(HTTPS_PROXY=address.format(LOGIN_IN_A_URL, proxy.port), status=2)

    assert "HTTPS_PROXY" in done.stderr and not server.requests
    assert_no_password(done, tmp_path)
