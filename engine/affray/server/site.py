"""How the server looks from outside: its address, its links, and the files of its page."""

import email.utils
import re
from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2s
from http import HTTPStatus
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import ifaddr
import segno
from msgspec import Struct
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from affray.errors import Invalid
from affray.store.campaigns import ROLES, Campaign
from affray.store.records import Record

FIGHT_PATH = re.compile(r"/f/([0-9a-z]{1,32})")

_COOKIE = "affray=page"
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
}
_GUARDS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self';"
        " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


class Address(Struct, frozen=True):
    """Where links point. On `loopback` no phone can follow them, until `lan_command` is run."""

    base: str
    loopback: bool
    lan_command: str = ""
    # The server's owner has named it.
    given: bool = False

    def seen_from(self, origin: str) -> "Address":
        """The address that a page came by, if others can come that way too."""
        with suppress(Invalid):
            if not (self.given or _is_local(base := public_base(origin))):
                return Address(base, loopback=False)
        return self

    def links(self, campaign: Campaign, fight: Record) -> dict[str, str]:
        """The Keeper's opens this fight, and the others whichever is on the table."""
        return {
            role: self.base + (fight if role == "keeper" else campaign).path(campaign.tokens[role])
            for role in ROLES
        }

    def invitation(self, campaign: Campaign, fight: Record) -> dict[str, Any]:
        links = self.links(campaign, fight)
        rows = ["".join(map(str, row)) for row in segno.make_qr(links["player"]).matrix]
        return {**links, "qr": rows, "loopback": self.loopback, "lan_command": self.lan_command}

    def allows(self, request: Request) -> bool:
        """No other site's page may connect. Programs send no Origin.

        A proxy may hide which host was asked for, but a browser sends our cookie only from our own site.
        """
        headers = request.headers
        hosts = [*headers.get_all("Host"), *headers.get_all("X-Forwarded-Host")]
        own = {self.base, *(f"{scheme}://{host}" for host in hosts for scheme in ("http", "https"))}
        cookies = {each.strip() for line in headers.get_all("Cookie") for each in line.split(";")}
        return _COOKIE in cookies or own.issuperset(headers.get_all("Origin"))


def _is_local(base: str) -> bool:
    """Whether only this computer can use an address. Nothing but a proxy serves https."""
    parts = urlsplit(base)
    try:
        host = ip_address(parts.hostname or "")
    except ValueError:
        return parts.scheme == "http" and parts.hostname == "localhost"
    return parts.scheme == "http" and (host.is_loopback or host.is_unspecified)


def public_base(url: str) -> str:
    """A public URL as a browser writes its origin."""
    with suppress(ValueError):
        parts = urlsplit(url.strip().lower())
        usual = {"http": 80, "https": 443}.get(parts.scheme)
        has_more = parts.path.strip("/") or parts.query or parts.fragment or parts.username
        if usual and parts.hostname and not has_more:
            return f"{parts.scheme}://{parts.netloc}".removesuffix(f":{usual}" if parts.port else "")
    raise Invalid(f"write the public URL as https://HOST or https://HOST:PORT, with no path, not as {url!r}")


def address_of(bound: str, port: int, lan_command: str) -> Address:
    """The address that others can reach a listening socket at."""
    host = ip_address(bound)
    loopback = host.is_loopback
    if host.is_unspecified:
        host = ip_address(_lan_address())
    name = f"[{host}]" if host.version == 6 else str(host)
    return Address(f"http://{name}:{port}", host.is_loopback, lan_command if loopback else "")


def _lan_address() -> str:
    """Home networks' ranges come first: 172.16/12 is more often a container's bridge."""
    own = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
    usable = [ip for ip in own if not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)]
    return min(
        usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")), default="127.0.0.1"
    )


class Pages:
    """The page's files, read once. A request can name only what is in this table."""

    def __init__(self, folder: Path | None) -> None:
        self._files: dict[str, Callable[[Request], Response]] = {}
        if folder:
            for path in folder.rglob("*"):
                if path.suffix in _TYPES:
                    self._files[f"/static/{path.relative_to(folder).as_posix()}"] = _file(path)

    def respond(self, path: str, request: Request) -> Response:
        if file := self._files.get("/static/index.html" if FIGHT_PATH.fullmatch(path) else path):
            return file(request)
        if path == "/":
            return plain(
                HTTPStatus.OK, "This is an Affray server. Ask your Keeper for the link to your fight."
            )
        return plain(HTTPStatus.NOT_FOUND, "There is no such page.")


def plain(status: HTTPStatus, text: str) -> Response:
    return _response(status, f"{text}\n".encode(), {"Content-Type": "text/plain; charset=utf-8"})


def _file(path: Path) -> Callable[[Request], Response]:
    body = path.read_bytes()
    headers = {"Content-Type": _TYPES[path.suffix], "ETag": f'"{blake2s(body, digest_size=8).hexdigest()}"'}

    if path.suffix == ".html":
        headers["Set-Cookie"] = f"{_COOKIE}; Path=/f/; SameSite=Strict; HttpOnly"

    def respond(request: Request) -> Response:
        if headers["ETag"] in request.headers.get_all("If-None-Match"):
            return _response(HTTPStatus.NOT_MODIFIED, b"", headers)
        return _response(HTTPStatus.OK, body, headers)

    return respond


def _response(status: HTTPStatus, body: bytes, own: dict[str, str]) -> Response:
    length = {"Content-Length": str(len(body))} if body else {}
    headers = {"Date": email.utils.formatdate(usegmt=True), "Connection": "close", **length, **_GUARDS, **own}
    return Response(status.value, status.phrase, Headers(headers), body)
