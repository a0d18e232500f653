"""The Players page's requests."""

import os
import re
import tempfile
from datetime import date
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Base64Bytes, BaseModel, Field

from quizmind.coach.history import History
from quizmind.coach.importing import import_games
from quizmind.coach.reports import team_report
from quizmind.data.games import read_games
from quizmind.errors import QuizmindError
from quizmind.runtime import progress
from quizmind.web.uploads import safe_name

_LONGEST_NAME = 120  # a packet is found by its whole name
_LAST_DATE = 2**32  # seconds


class Naming(BaseModel):
    name: str
    was: str = ""  # to rename a player, and not add one


class Upload(BaseModel):
    name: str
    saved: Annotated[float, Field(ge=0, le=_LAST_DATE)]
    content: Base64Bytes


class Games(BaseModel):
    files: Annotated[list[Upload], Field(min_length=1, max_length=1000)]
    team: str = ""
    day: date | None = None


def player_routes(history: History) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.get("/players")
    def names() -> dict[str, Any]:
        with history.roster() as roster:
            players = roster.players()
        return {
            "players": [player.name for player in players],
            "teams": sorted({team for p in players for team in p.teams}),
        }

    @router.post("/players")
    def name(naming: Naming) -> dict[str, Any]:
        with history.roster() as roster:
            if naming.was:
                return {"name": roster.rename(naming.was, naming.name)}
            return {"name": roster.add(naming.name).name}

    @router.get("/results")
    def results(team: str = "", player: str = "") -> dict[str, Any]:
        return team_report(history, teams=[team] if team else [], player=player)

    @router.get("/games")
    def games_listed() -> dict[str, Any]:
        with history.games() as saved:
            return {"games": [game._asdict() for game in saved.listed()]}

    @router.post("/games/{number}/remove")
    def remove_game(number: int) -> dict[str, Any]:
        with history.games() as saved:
            return saved.remove(number)._asdict()

    @router.post("/uploads/games")
    def add_games(games: Games) -> dict[str, Any]:
        with tempfile.TemporaryDirectory() as folder, progress.collected_warnings() as warnings:

            def without_folder(message: str) -> str:
                return re.sub(rf"{re.escape(folder)}[/\\]file \d+[/\\]", "", message)

            paths = [
                _saved(upload, Path(folder, f"file {at}"))
                for at, upload in enumerate(games.files, 1)
            ]
            try:
                imported = import_games(
                    history, read_games(paths), [games.team] if games.team else [], games.day
                )
            except QuizmindError as error:
                raise QuizmindError(without_folder(str(error))) from error
            return {"summary": str(imported), "warnings": list(map(without_folder, warnings))}

    return router


def _saved(upload: Upload, folder: Path) -> Path:
    """Each in a folder of its own, since two may have one name."""
    folder.mkdir()
    path = folder / safe_name(upload.name, longest=_LONGEST_NAME)
    path.write_bytes(upload.content)
    os.utime(path, (upload.saved, upload.saved))
    return path
