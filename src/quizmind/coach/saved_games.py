"""The real games in a history file."""

import json
import sqlite3
from typing import Any, NamedTuple

from quizmind.coach.seating import forget_unused_seats
from quizmind.data.games import Game
from quizmind.errors import QuizmindError

_SAME_GAME = 0.6  # of the buzzes


class SavedGame(NamedTuple):
    number: int
    name: str  # of its file
    day: str
    teams: list[str]  # those that were imported
    left_out: list[str]


class SavedGames:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def listed(self) -> list[SavedGame]:
        rows = self._database.execute(
            "SELECT id, name, date(played_at, 'localtime'), teams, left_out FROM games ORDER BY played_at, id"
        )
        return [
            SavedGame(number, name, day, json.loads(teams), json.loads(others))
            for number, name, day, teams, others in rows
        ]

    def earlier_copy(self, game: Game) -> SavedGame | None:
        """A game is known by its round and most of its buzzes, since a name, a ruling or the packet
        that it was given with may have been corrected."""
        ours = set(_buzzes(game))
        for number, buzzes in self._database.execute(
            "SELECT id, buzzes FROM games WHERE round = ?", [game.round]
        ):
            theirs = set(json.loads(buzzes))
            if len(ours & theirs) >= _SAME_GAME * min(len(ours), len(theirs)):
                return next(saved for saved in self.listed() if saved.number == number)
        return None

    def goes_on_after(self, game: Game, number: int) -> bool:
        """Whether this copy was saved partway through the game that is here."""
        [(buzzes,)] = self._database.execute("SELECT buzzes FROM games WHERE id = ?", [number])
        ours, theirs = _buzzes(game), json.loads(buzzes)
        return (
            theirs[: len(ours)] == ours and len(theirs) > len(ours) + 1
        )  # one may go in a protest

    def results(self, number: int) -> list[Any]:
        """All that was saved of a game, to compare."""
        return self._database.execute(
            "SELECT * FROM tossups WHERE game = ? ORDER BY id", [number]
        ).fetchall()

    def players(self, number: int) -> set[int]:
        return {
            player
            for (player,) in self._database.execute(
                "SELECT player FROM tossups WHERE game = ?", [number]
            )
        }

    def start(
        self, game: Game, teams: list[str], earlier: SavedGame | None, when: str | None
    ) -> int:
        """The number to save its tossups under, in place of an earlier copy's. ``when`` is in UTC."""
        number = earlier.number if earlier else None
        first = self._database.execute(
            "SELECT played_at FROM games WHERE id = ?", [number]
        ).fetchone()
        left_out = [team for team in game.teams if team not in teams]
        self._database.execute("DELETE FROM tossups WHERE game = ?", [number])
        row = [
            number,
            game.name,
            when or first[0],
            game.round,
            *map(json.dumps, [_buzzes(game), teams, left_out]),
        ]
        return (
            self._database.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", row).lastrowid
            or 0
        )

    def claim(self, number: int, key: str, team: str) -> None:
        """Make a saved tossup part of a game, with its date."""
        self._database.execute(
            """UPDATE tossups SET (game, played_at, team) = (SELECT id, played_at, ? FROM games WHERE id = ?)
            WHERE id = ?""",
            [team, number, key],
        )

    def remove(self, number: int) -> SavedGame:
        removed = next((saved for saved in self.listed() if saved.number == number), None)
        if not removed:
            raise QuizmindError(
                f"there is no game {number}. `quizmind history --games` lists them."
            )
        self._database.execute("DELETE FROM tossups WHERE game = ?", [number])
        self._database.execute("DELETE FROM games WHERE id = ?", [number])
        forget_unused_seats(self._database)
        return removed


def _buzzes(game: Game) -> list[str]:
    return [f"{heard.number} {mark}" for heard in game.tossups for mark in heard.recorded]
