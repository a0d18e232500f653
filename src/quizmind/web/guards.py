"""Keeping other sites' pages away from the server, and requests within bounds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from quizmind.errors import QuizmindError
from quizmind.runtime.files import LARGEST_FILE
from quizmind.web.competitions import PATHS

LARGEST_REQUEST = 2 << 20
LARGEST_UPLOAD = 20 << 20
UPLOADS = "/api/uploads/"
SETUP = "/api/setup"

_RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_FORWARDED = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


@dataclass(frozen=True)
class Allowed:
    """Further host names and origins, for the two competitions' APIs alone."""

    hosts: frozenset[str] = frozenset()
    origins: frozenset[str] = frozenset()

    @classmethod
    def of(cls, hosts: Sequence[str], origins: Sequence[str]) -> "Allowed":
        return cls(frozenset(map(_checked_host, hosts)), frozenset(map(_checked_origin, origins)))


class Guards:
    def __init__(
        self, app: ASGIApp, host: str, allowed: Allowed, has_guests: Callable[[], bool] = bool
    ) -> None:
        """While it ``has_guests``, even a server that listens to the network keeps to this machine."""
        self._has_guests = has_guests
        self._app, self._names, self._allowed = app, {"localhost", host.lower()}, allowed
        self._competitions = CORSMiddleware(
            app, allow_origins=sorted(allowed.origins), allow_methods=["GET", "POST"]
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if refusal := scope["type"] != "lifespan" and self._refusal(scope):
            is_http = scope["type"] == "http"
            reply = JSONResponse({"detail": refusal}, 403) if is_http else WebSocketClose()
            await reply(scope, receive, send)
            return
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        limit, received = _limit(scope["path"]), 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(
                    413, f"This is past the limit of {limit >> 20:,} MB. Send less at a time."
                )
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        app = self._competitions if scope["path"] in PATHS else self._app
        await app(scope, counted, with_headers)

    def _refusal(self, scope: Scope) -> str:
        headers, is_competition = Headers(scope=scope), scope["path"] in PATHS
        allowed = self._allowed if is_competition else Allowed()
        host = headers.get("host", "").lower()
        name = _host_name(host)
        # Another site can point a name of its own at this machine, but not an address.
        if name not in self._names | allowed.hosts and not _is_address(name):
            option = "--allow-host" if is_competition else "--host"
            return (
                f"This server doesn't go by that name. Use its address, or start it with {option}."
            )
        origin = headers.get("origin", f"http://{host}").lower()
        if origin != f"http://{host}" and origin not in allowed.origins:
            remedy = " To let one use this API, give --allow-origin." if is_competition else ""
            return f"Pages on other sites may not use this server.{remedy}"
        if scope["path"].startswith(SETUP) and not is_from_this_machine(scope):
            return "An opponent can be set up only on the machine that runs quizmind."
        if self._has_guests() and not is_from_this_machine(scope):
            return "While a room is open to guests, the rest answers only to its own machine."
        return ""


def is_from_this_machine(scope: Scope) -> bool:
    """A proxy here would make anyone seem local, but it shows in the Host or in its own headers."""
    headers, (client, _) = Headers(scope=scope), scope.get("client") or ("", 0)
    name = _host_name(headers.get("host", "").lower())
    is_local_name = name in ("localhost", "0.0.0.0", "::") or _is_loopback(name)
    return _is_loopback(client) and is_local_name and not any(h in headers for h in _FORWARDED)


def _limit(path: str) -> int:
    if path == f"{SETUP}/files":
        return LARGEST_FILE  # it goes to the disk as it comes
    return LARGEST_UPLOAD if path.startswith(UPLOADS) else LARGEST_REQUEST


def _host_name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    try:
        return bool(ip_address(name))
    except ValueError:
        return False


def _is_loopback(name: str) -> bool:
    bare = name.removeprefix("::ffff:")
    return _is_address(bare) and ip_address(bare).is_loopback


def _checked_host(given: str) -> str:
    name = _host_name(given.lower())
    if not name or "/" in given or "*" in given:
        raise QuizmindError(f"--allow-host {given}: give one host's name, such as qb.")
    return name


def _checked_origin(given: str) -> str:
    """As a browser sends it: without a path, or the scheme's usual port."""
    scheme, _, rest = given.lower().partition("://")
    host = rest.partition("/")[0]
    if scheme not in ("http", "https") or not _host_name(host) or "*" in host:
        raise QuizmindError(
            f"--allow-origin {given}: give one page's scheme, host and port, such as "
            "http://localhost:9000."
        )
    return f"{scheme}://{host.removesuffix(':80' if scheme == 'http' else ':443')}"
