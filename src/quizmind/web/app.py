"""The server."""

import gc
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from quizmind import exams
from quizmind.coach.history import History
from quizmind.errors import QuizmindError
from quizmind.exams.solver import Solver
from quizmind.exams.trained import ExamModel
from quizmind.game.pool import Pool
from quizmind.questions import Passage
from quizmind.rules.scoring import Rules
from quizmind.runtime import progress
from quizmind.runtime.hub import DEFAULT_ENCODER, DEFAULT_READER, megabytes_to_download
from quizmind.web.coach import coach_routes
from quizmind.web.competitions import aristo_routes, qanta_routes
from quizmind.web.exam import exam_routes
from quizmind.web.guards import Allowed, Guards
from quizmind.web.listening import STATIC, server_settings, set_file_types, url
from quizmind.web.play import play_routes
from quizmind.web.players import player_routes
from quizmind.web.rooms.door import Door
from quizmind.web.rooms.hosting import hosting_routes
from quizmind.web.rooms.registry import Rooms
from quizmind.web.rooms.sockets import socket_routes
from quizmind.web.served import Served
from quizmind.web.setup.job import Setup
from quizmind.web.setup.routes import setup_routes
from quizmind.web.uploads import Latest
from quizmind.web.write import write_routes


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
    door: Door | None = None,
) -> FastAPI:
    def solver_for(notes: list[Passage]) -> Solver:
        if solver and not notes:
            return solver
        return exams.load("open-book", knowledge=notes, reader=reader, device=device)

    def to_download(has_notes: bool) -> int:
        names = [DEFAULT_ENCODER, reader or DEFAULT_READER]
        if solver and not has_notes:
            scorer = solver.scorer if isinstance(solver, ExamModel) else None
            names[1:] = [scorer.reader.name] if scorer and hasattr(scorer, "reader") else []
        return sum(map(megabytes_to_download, names))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        await guests.shut()

    set_file_types()
    rooms, guests, packets = Rooms(), door or Door(), Latest[Pool]("packet")
    # FastAPI's own documentation pages load scripts from other sites.
    app = FastAPI(docs_url=None, redoc_url=None, openapi_url=None, lifespan=lifespan)
    app.add_middleware(
        Guards, host=host, allowed=allowed or Allowed(), has_guests=lambda: guests.is_open
    )
    app.include_router(qanta_routes(served))
    app.include_router(play_routes(served, history, packets))
    app.include_router(
        hosting_routes(served, history, rules or Rules(), rooms=rooms, door=guests, packets=packets)
    )
    app.include_router(socket_routes(rooms, guests.invitation))
    app.include_router(coach_routes(served, history))
    app.include_router(player_routes(history))
    app.include_router(write_routes(served))
    app.include_router(exam_routes(solver_for, to_download))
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

    app.mount("/", StaticFiles(directory=STATIC, html=True))
    return app


def run(app: FastAPI, listening: socket.socket) -> None:
    # Rooms' clocks share the interpreter with guessing and checking. They mustn't wait the usual
    # 5 ms for it after every send, or for the collector to walk through the whole model.
    sys.setswitchinterval(0.0002)
    gc.freeze()
    progress.say(f"Serving at {url(*listening.getsockname()[:2])} (Ctrl-C stops it)")
    uvicorn.Server(server_settings(app)).run([listening])
