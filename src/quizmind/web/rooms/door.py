"""The door for guests: a second server, which has the rooms' socket and one page, and nothing else."""

import asyncio
import re
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_address
from typing import Any

import psutil
import segno
import uvicorn
from fastapi import FastAPI, HTTPException
from fastapi.responses import FileResponse

from quizmind.errors import QuizmindError
from quizmind.runtime import progress
from quizmind.web.guards import Allowed, Guards
from quizmind.web.listening import STATIC, listen, server_settings, url
from quizmind.web.rooms.live import LiveRoom
from quizmind.web.rooms.registry import Rooms
from quizmind.web.rooms.sockets import socket_routes

USUAL_PORT = 4862
FILES = """join.html join.js connection.js stage.js question.js scoresheet.js invitation.js shared.js
    style.css icon.svg""".split()

_EVERYWHERE = "0.0.0.0"
_VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|vir|vm|vbox|u?tun|tap|wg|tailscale|zt", re.IGNORECASE
)
_MOST_LINKS = 5


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl-C belongs to the main server, which then shuts this one."""
        yield


class Door:
    """It listens only while some room is open."""

    def __init__(self, host: str | None = None, port: int | None = None) -> None:
        self._host, self._wanted_port = host or _EVERYWHERE, port
        self._running: tuple[_Server, asyncio.Task[None], int] | None = None
        self._changing = asyncio.Lock()

    @property
    def is_open(self) -> bool:
        return self._running is not None

    async def follow(self, rooms: Rooms) -> None:
        """Open or shut, as the rooms now need."""
        async with self._changing:
            if not rooms.open():
                await self.shut()
            elif not self._running:
                self._open(rooms)

    def _open(self, rooms: Rooms) -> None:
        if not self._addresses():
            raise QuizmindError(
                "This computer is on no network. Join the players' Wi-Fi, and try again."
            )
        listening = self._listen()
        server, port = (
            _Server(server_settings(guest_app(rooms, self._host))),
            listening.getsockname()[1],
        )
        self._running = server, asyncio.create_task(server.serve([listening])), port
        progress.say(f"Guests can reach open rooms, and nothing else, on port {port}")

    async def shut(self) -> None:
        if self._running:
            (server, task, _), self._running = self._running, None
            server.should_exit = True
            await task

    def invitation(self, live: LiveRoom) -> dict[str, Any]:
        """A link and its QR code for each of this computer's addresses, likeliest first."""
        code, port = (
            "-".join(re.findall("....", live.code)),
            self._running[2] if self._running else 0,
        )
        links = [f"{url(address, port)}#{code}" for address in self._addresses()[:_MOST_LINKS]]
        return {
            "links": [{"link": link, "qr": _qr_rows(link)} for link in links],
            "screen": f"join.html#{code}/{live.screen_token}",
        }

    def _listen(self) -> socket.socket:
        if self._wanted_port is not None:
            return listen(self._host, self._wanted_port, "--guest-port")
        try:
            return listen(self._host, USUAL_PORT)
        except QuizmindError:  # another quizmind may have it
            return listen(self._host, 0, "--guest-host")

    def _addresses(self) -> list[str]:
        return network_addresses() if self._host == _EVERYWHERE else [self._host]


def guest_app(rooms: Rooms, host: str) -> FastAPI:
    app = FastAPI(docs_url=None, redoc_url=None, openapi_url=None)
    app.add_middleware(Guards, host=host, allowed=Allowed())
    app.include_router(socket_routes(rooms, None))

    @app.get("/{name:path}")
    async def file(name: str) -> FileResponse:
        if name and name not in FILES:
            raise HTTPException(404, "Guests can reach only their room.")
        return FileResponse(STATIC / (name or "join.html"))

    return app


def network_addresses() -> list[str]:
    """Wi-Fi and Ethernet come before a VPN's or a container's."""
    states, found = psutil.net_if_stats(), []
    for name, addresses in psutil.net_if_addrs().items():
        for address in addresses:
            if address.family == socket.AF_INET and name in states and states[name].isup:
                ip = ip_address(address.address)
                if not ip.is_loopback:
                    found.append(
                        (bool(_VIRTUAL.match(name)), ip.is_link_local, not ip.is_private, str(ip))
                    )
    return [each[-1] for each in sorted(found)]


def _qr_rows(text: str) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(text).matrix]
