"""All of a server's rooms."""

import time

from fastapi import HTTPException

from quizmind.errors import QuizmindError
from quizmind.web.rooms.live import LiveRoom

MOST_ROOMS = 200
_KEPT_FOR = 12 * 3600  # seconds, with nobody there

NO_ROOM = (
    "This room is closed, or the server has restarted. Finished questions are in the histories."
)


class Rooms:
    def __init__(self) -> None:
        self._rooms: dict[str, LiveRoom] = {}

    def __getitem__(self, key: str) -> LiveRoom:
        if key not in self._rooms:
            raise HTTPException(404, NO_ROOM)
        return self._rooms[key]

    def with_key(self, key: str) -> LiveRoom | None:
        return self._rooms.get(key)

    def with_code(self, code: str) -> LiveRoom | None:
        typed = code.lower().replace("-", "").replace(" ", "")
        return {live.code: live for live in self.open()}.get(typed)

    def open(self) -> list[LiveRoom]:
        """Those that guests may join."""
        return [live for live in list(self._rooms.values()) if live.is_open]

    def add(self, new: LiveRoom) -> None:
        """To make space, it closes only a room that is empty and between matches."""
        empty = sorted(
            (live for live in self._rooms.values() if not live.watchers),
            key=lambda live: live.used_at,
        )
        for live in empty:
            is_spare = len(self._rooms) >= MOST_ROOMS and not live.room.round
            if is_spare or time.monotonic() - live.used_at > _KEPT_FOR:
                self.close(live)
        if len(self._rooms) >= MOST_ROOMS:
            raise QuizmindError(
                f"{MOST_ROOMS} matches are in play. End one, or restart the server."
            )
        self._rooms[new.key] = new

    def close(self, live: LiveRoom) -> None:
        live.close()
        del self._rooms[live.key]
