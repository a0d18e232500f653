"""A browser's connection to its room. It is all that a guest's page talks to."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from fastapi import APIRouter, HTTPException, Response, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, TypeAdapter, ValidationError

from quizmind.errors import QuizmindError
from quizmind.game import actions
from quizmind.game.scoresheet import as_csv
from quizmind.game.seats import HOST
from quizmind.web.rooms.live import SCREEN, LiveRoom, Watcher
from quizmind.web.rooms.registry import NO_ROOM, Rooms
from quizmind.web.uploads import download

_HELLO_WITHIN = 10  # seconds
_HEARTBEAT = 1  # second, so that a phone can tell a quiet room from a lost connection
_AFTER_AN_ACTION = 0.02  # seconds, so that no one browser can keep the server busy
_MOST_WINDOWS = 8  # of one person

# What a browser may send. The room decides who may do which.
_ACTIONS: dict[str, TypeAdapter[Any]] = {
    kind.__name__.lower(): TypeAdapter(kind)
    for kind in (
        *(actions.Buzz, actions.Answer, actions.Pause, actions.Next, actions.Skip),
        *(actions.Overrule, actions.Configure, actions.Spoke, actions.Remove, actions.End),
    )
}

Invite = Callable[[LiveRoom], dict[str, Any]]


class Hello(BaseModel):
    """The first message: the host's key, or a room's code with a token or a name."""

    key: str = ""
    code: str = ""
    token: str = ""
    name: str = ""
    team: str = ""
    plays: bool = True


class Message(BaseModel):
    do: str


def socket_routes(rooms: Rooms, invite: Invite | None) -> APIRouter:
    """Without ``invite`` it is for guests, and the host's key opens nothing."""
    router = APIRouter(prefix="/api")

    def find(hello: Hello) -> tuple[LiveRoom | None, int | None]:
        if invite and hello.key:
            return rooms.with_key(hello.key), HOST
        live = rooms.with_code(hello.code)
        person = live.people.get(hello.token) if live else None
        is_in = live and person and (person == SCREEN or live.room.seats.of(person))
        return live, person if is_in else None

    async def let_in(hello: Hello) -> tuple[LiveRoom, int, dict[str, Any]]:
        live, person = find(hello)
        if not live:
            raise QuizmindError(
                NO_ROOM
                if hello.key or hello.token
                else "No open room has this link. Ask the host for it again."
            )
        if person is None:
            token = await live.knock(actions.Knock(hello.name, hello.team, hello.plays))
            return live, live.people[token], {"token": token}
        windows = [watcher for watcher in live.watchers if watcher.person == person]
        if len(windows) >= _MOST_WINDOWS:
            raise QuizmindError("You have this room open in too many windows. Close some.")
        is_hosts = invite and live.is_open and person in (HOST, SCREEN)
        return live, person, invite(live) if invite and is_hosts else {}

    @router.websocket("/room")
    async def attend(socket: WebSocket) -> None:
        await socket.accept()
        with suppress(WebSocketDisconnect, TimeoutError):
            try:
                first = await asyncio.wait_for(_receive(socket), _HELLO_WITHIN)
                live, person, welcome = await let_in(Hello.model_validate_json(first))
            except (QuizmindError, ValidationError) as error:
                await socket.send_json({"gone": _reason(error)})
                await socket.close()
                return
            await _converse(socket, live, Watcher(person), welcome)

    @router.get("/scoresheet.csv")
    async def scoresheet(key: str = "", code: str = "", token: str = "") -> Response:
        live, person = find(Hello(key=key, code=code, token=token))
        if not live or person is None or not live.room.match:
            raise HTTPException(404, "There is no scoresheet for this link.")
        return download(as_csv(live.room.match, live.room.seats), "scoresheet.csv")

    return router


async def _converse(
    socket: WebSocket, live: LiveRoom, watcher: Watcher, welcome: dict[str, Any]
) -> None:
    sending = asyncio.create_task(_send_views(socket, watcher, welcome))
    try:
        await live.arrive(watcher)
        while True:
            text = await _receive(socket)
            try:
                await live.apply(watcher.person, _action(text))
            except (QuizmindError, ValidationError) as error:
                await _send(socket, json.dumps({"problem": _reason(error)}))
            await asyncio.sleep(_AFTER_AN_ACTION)
    finally:
        sending.cancel()
        await live.leave(watcher)


async def _send_views(socket: WebSocket, watcher: Watcher, welcome: dict[str, Any]) -> None:
    with suppress(WebSocketDisconnect):
        await _send(socket, json.dumps({"welcome": welcome}))
        while True:
            try:
                async with asyncio.timeout(_HEARTBEAT):
                    await watcher.changed.wait()
            except TimeoutError:
                await _send(socket, "{}")
                continue
            watcher.changed.clear()
            is_last = watcher.is_last
            await _send(socket, watcher.view)
            if is_last:
                await socket.close()
                return


async def _send(socket: WebSocket, text: str) -> None:
    try:
        await socket.send_text(text)
    except RuntimeError:  # Starlette's word for a socket that has been closed
        raise WebSocketDisconnect from None


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


def _action(text: str | bytes) -> actions.Action:
    name = Message.model_validate_json(text).do
    if name not in _ACTIONS:
        raise QuizmindError(f"There is no such action. Use one of {', '.join(_ACTIONS)}.")
    action: actions.Action = _ACTIONS[name].validate_json(text)
    return action


def _reason(error: QuizmindError | ValidationError) -> str:
    if isinstance(error, QuizmindError):
        return str(error)
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc'])) or 'The message'}: {first['msg']}"
