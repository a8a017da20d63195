"""The server over plain HTTP, and the address in its links."""

import asyncio
from http.client import HTTPConnection
from types import SimpleNamespace

import ifaddr
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from affray.errors import Invalid
from affray.server.limits import Limits
from affray.server.site import Address, address_of, public_base


async def get(server, path, **headers):
    def fetch():
        connection = HTTPConnection("127.0.0.1", server.app.port)
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return SimpleNamespace(status=response.status, headers=response.headers, body=response.read())

    return await asyncio.to_thread(fetch)


@pytest.fixture
async def server(start_server, tmp_path):
    (tmp_path / "page" / "lib").mkdir(parents=True)
    for name in ("page/index.html", "page/lib/a.js", "page/notes.txt", "secret.js"):
        (tmp_path / name).write_text(name)
    return await start_server(page=tmp_path / "page", public_url="https://Affray.example:443/")


async def test_the_page_is_served_under_a_strict_policy(server):
    page, script = await get(server, "/f/abc123?from=qr"), await get(server, "/static/lib/a.js")
    assert (page.body, page.headers["Content-Type"]) == (b"page/index.html", "text/html; charset=utf-8")
    assert script.headers["Content-Type"].startswith("text/javascript")
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert (await get(server, "/static/lib/a.js", **{"If-None-Match": script.headers["ETag"]})).status == 304


@pytest.mark.parametrize(
    "path", ["/static/../secret.js", "/static/%2e%2e/secret.js", "/static/notes.txt", "/f/"]
)
async def test_nothing_else_is_served(server, path):
    assert (await get(server, path)).status == 404


async def test_health_follows_the_database(start_server, cluster, postgres_url):
    server = await start_server(postgres_url)
    assert (await get(server, "/health")).status == 200
    await asyncio.to_thread(cluster.stop)
    try:
        assert (await get(server, "/health")).status == 503
    finally:
        await asyncio.to_thread(cluster.start)
    assert (await get(server, "/health")).status == 200


async def test_a_slow_health_check_outlasts_the_time_for_a_handshake(start_server, monkeypatch):
    server = await start_server(limits=Limits(hello_seconds=0.5))
    monkeypatch.setattr(server.app.rooms.store, "check", lambda: asyncio.sleep(0.6))
    assert (await get(server, "/health")).status == 200


async def test_only_the_servers_own_page_may_open_a_socket(server):
    async def status(origin):
        try:
            async with connect(f"ws://127.0.0.1:{server.app.port}/f/abc", origin=origin, proxy=None):
                return 101
        except InvalidStatus as refused:
            return refused.response.status_code

    assert [await status(origin) for origin in (None, server.base, "https://affray.example")] == [101] * 3
    assert [await status(origin) for origin in ("https://other.example", "http://127.0.0.1:1", "null")] == [
        403
    ] * 3


async def test_the_invitation_uses_the_public_url(keeper, links):
    invitation = await keeper.ask("links")
    assert invitation["player"] == "https://affray.example" + links.player[links.player.index("/f/") :]
    assert not invitation["loopback"]
    assert invitation["qr"][0].startswith("11111110")
    assert {len(row) for row in invitation["qr"]} == {len(invitation["qr"])}


@pytest.mark.parametrize("url", ["affray.example", "https://affray.example/sub", "ftp://a", "http://a:port"])
def test_a_public_url_is_an_origin(url):
    with pytest.raises(Invalid, match="https://HOST"):
        public_base(url)


def test_links_name_the_lan_address_only_when_the_server_listens_there(monkeypatch):
    ips = ["127.0.0.1", "169.254.3.3", "172.17.0.1", ("fe80::1", 0, 2), "192.168.1.20"]
    monkeypatch.setattr(
        ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ips])]
    )
    assert address_of("0.0.0.0", 80, "hint") == Address("http://192.168.1.20:80", loopback=False)
    assert address_of("::1", 80, "hint") == Address("http://[::1]:80", loopback=True, lan_command="hint")
