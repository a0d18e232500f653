"""The server."""

import mimetypes
import socket
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from quizmind import exams
from quizmind.coach.history import History
from quizmind.errors import QuizmindError
from quizmind.exams.solver import Solver
from quizmind.questions import Passage
from quizmind.rules.scoring import Rules
from quizmind.runtime import progress
from quizmind.web.coach import coach_routes
from quizmind.web.competitions import aristo_routes, qanta_routes
from quizmind.web.exam import exam_routes
from quizmind.web.guards import Allowed, Guards
from quizmind.web.play import play_routes
from quizmind.web.players import player_routes
from quizmind.web.served import Served
from quizmind.web.setup.job import Setup
from quizmind.web.setup.routes import setup_routes
from quizmind.web.write import write_routes

# Windows keeps these in its registry, where other programs often change them.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".html": "text/html",
}


def create_app(
    served: Served,
    history: History,
    *,
    solver: Solver | None = None,
    setup: Setup | None = None,
    reader: str | None = None,
    device: str = "cpu",
    host: str = "127.0.0.1",
    allowed: Allowed | None = None,
    rules: Rules | None = None,
) -> FastAPI:
    def solver_for(notes: list[Passage]) -> Solver:
        if solver and not notes:
            return solver
        return exams.load("open-book", knowledge=notes, reader=reader, device=device)

    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    # FastAPI's own documentation pages load scripts from other sites.
    app = FastAPI(title="quizmind", docs_url=None, redoc_url=None, openapi_url=None)
    app.add_middleware(Guards, host=host, allowed=allowed or Allowed())
    app.include_router(qanta_routes(served))
    app.include_router(play_routes(served, history, rules or Rules()))
    app.include_router(coach_routes(served, history))
    app.include_router(player_routes(history))
    app.include_router(write_routes(served))
    app.include_router(exam_routes(solver_for))
    if setup:
        app.include_router(setup_routes(setup))
    if solver:
        app.include_router(aristo_routes(solver))

    @app.exception_handler(QuizmindError)
    def bad_input(_: Request, error: QuizmindError) -> JSONResponse:
        return JSONResponse({"detail": str(error).encode(errors="replace").decode()}, 400)

    @app.exception_handler(RequestValidationError)
    def bad_request(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        return JSONResponse({"detail": f"{'.'.join(map(str, first['loc']))}: {first['msg']}"}, 422)

    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


def listen(host: str, port: int) -> socket.socket:
    try:
        listening = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise QuizmindError(
            f"can't listen on {host}, port {port} ({error.strerror}). Choose another with --port."
        ) from error
    # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def run(app: FastAPI, listening: socket.socket) -> None:
    host, port = listening.getsockname()[:2]
    progress.say(
        f"Serving at http://{f'[{host}]' if ':' in host else host}:{port}/ (Ctrl-C stops it)"
    )
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listening])
