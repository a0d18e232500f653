"""Sockets, and the server that runs on one."""

import mimetypes
import socket
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from quizmind.errors import QuizmindError

STATIC = Path(__file__).with_name("static")

_LARGEST_MESSAGE = 8192  # bytes, from a browser in a room
_PING_SECONDS = 8  # a phone that doesn't reply in as long again is away

# Windows keeps these in its registry, where other programs often change them.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".html": "text/html",
}


def set_file_types() -> None:
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)


def listen(host: str, port: int, option: str = "--port") -> socket.socket:
    try:
        listening = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise QuizmindError(
            f"can't listen on {host}, port {port} ({error.strerror}). Choose another with {option}."
        ) from error
    # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def server_settings(app: ASGIApp) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        log_level="warning",
        ws="websockets-sansio",
        ws_max_size=_LARGEST_MESSAGE,
        ws_ping_interval=_PING_SECONDS,
        ws_ping_timeout=_PING_SECONDS,
        ws_per_message_deflate=False,
    )
