"""The host's requests: opening a room, letting people in, starting matches and looking back."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Request
from pydantic import BaseModel, Field

from quizmind.answers.names import line_name
from quizmind.coach.cards import cards_after
from quizmind.coach.history import History
from quizmind.coach.players import LONGEST_NAME, Player, name_key
from quizmind.data.filters import FIELDS, Filters
from quizmind.errors import QuizmindError
from quizmind.game.actions import Admit
from quizmind.game.opponent import Opponent
from quizmind.game.pool import Pool, Stock
from quizmind.game.review import review
from quizmind.game.seats import HOST, OPPONENT
from quizmind.game.settings import Settings
from quizmind.rules.scoring import Rules
from quizmind.tossups.levels import level_named
from quizmind.tossups.trained import Model
from quizmind.web.coach import card_view
from quizmind.web.guards import is_from_this_machine
from quizmind.web.rooms.dealing import Dealer
from quizmind.web.rooms.door import Door
from quizmind.web.rooms.live import LiveRoom
from quizmind.web.rooms.registry import Rooms
from quizmind.web.rooms.thinking import Remembered
from quizmind.web.served import Served, library_in, look_up
from quizmind.web.uploads import Latest

Name = Annotated[str, Field(max_length=LONGEST_NAME)]


class NewRoom(BaseModel):
    is_open: bool = False  # to guests. Otherwise the host plays alone
    player: Name = ""
    speed: float = Settings.speed


class NewMatch(BaseModel):
    level: str  # or "solo"
    packet: str = ""  # an upload's key, or "missed"
    filters: dict[str, Annotated[str, Field(max_length=500)]] = {}
    count: Annotated[int, Field(ge=1, le=1000)] = 20
    bonuses: bool = True


class Seating(BaseModel):
    person: int
    name: Name
    team: Name = ""
    plays: bool = True
    history: Name | None = None  # a player, who is added if they are new


def hosting_routes(
    served: Served,
    history: History,
    rules: Rules,
    *,
    rooms: Rooms,
    door: Door,
    packets: Latest[Pool],
) -> APIRouter:
    router = APIRouter(prefix="/api/rooms")

    @router.get("")
    async def open_rooms() -> list[dict[str, Any]]:
        """For a host who has closed the page."""
        return [
            {"key": live.key, "guests": [s.name for s in live.room.seats if s.number > OPPONENT]}
            for live in rooms.open()
        ]

    @router.post("")
    async def new_room(wanted: NewRoom, request: Request) -> dict[str, str]:
        if wanted.is_open and not is_from_this_machine(request.scope):
            raise HTTPException(403, "Open a room on the machine that runs quizmind, at 127.0.0.1.")
        live = LiveRoom(Settings(rules, speed=wanted.speed), history.path, is_open=wanted.is_open)
        if not wanted.is_open:
            player = (await asyncio.to_thread(history.of, wanted.player)).player
            name = "You" if name_key(player.name) == "opponent" else player.name
            await live.admit(Admit(HOST, name, history=player))
        rooms.add(live)
        try:
            await door.follow(rooms)
        except QuizmindError:
            rooms.close(live)
            raise
        return {"key": live.key}

    @router.post("/{key}/close")
    async def close(key: str) -> dict[str, Any]:
        rooms.close(rooms[key])
        await door.follow(rooms)
        return {}

    @router.post("/{key}/seats")
    async def seat(key: str, wanted: Seating) -> dict[str, Any]:
        def player(name: str) -> Player:
            with history.roster() as roster:
                return roster.find(name) or roster.add(name)

        live = rooms[key]
        own = (
            await asyncio.to_thread(player, wanted.history)
            if wanted.history and wanted.plays
            else None
        )
        await live.admit(Admit(wanted.person, wanted.name, wanted.team, wanted.plays, own))
        return {}

    @router.post("/{key}/matches")
    async def start(key: str, wanted: NewMatch) -> dict[str, Any]:
        live, model, pool = rooms[key], served.model, served.pool
        if wanted.packet == "missed":
            names = [seat.history.name for seat in live.room.seats.players() if seat.history]
            missed = await asyncio.to_thread(
                lambda: [t for name in names for t in history.of(name).missed()]
            )
            pool = Pool([Stock.of(missed)])
        elif wanted.packet:
            pool = packets[wanted.packet]
        is_packet = wanted.packet not in ("", "missed")
        opponent = (
            None
            if wanted.level == "solo"
            else Opponent(model, level_named(wanted.level), served.turn)
        )
        filters = Filters(
            **{field: value for field, value in wanted.filters.items() if value and field in FIELDS}
        )
        dealer = Dealer(
            pool, filters, wanted.count, is_packet, wanted.bonuses, model if opponent else None
        )
        await live.start(dealer, opponent, Remembered(model) if isinstance(model, Model) else None)
        return {}

    @router.get("/{key}/review")
    def look_back(key: str, round: int) -> dict[str, Any]:
        room, model = rooms[key].room, served.model
        asked = room.match.asked if room.match else []
        played = next((each for each in asked if each.number == round and each.is_revealed), None)
        if not played:
            raise QuizmindError("The tossup isn't over yet.")
        looked, own = review(played, model), room.seats.all[HOST]
        name, library, cards = looked["known_as"], library_in(model), []
        if library and name and own.history and own in played.hearers:
            answer, result = library.named(name), played.result(own)
            cards = cards_after(
                library, answer, played.question, result, history.of(own.history.name)
            )
        link = look_up(model, name, line_name(played.question.answer))
        return looked | {"look_up": link, "cards": list(map(card_view, cards))}

    return router
