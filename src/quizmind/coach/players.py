"""The named players who share a history file."""

import sqlite3
from typing import NamedTuple

from quizmind.errors import QuizmindError
from quizmind.runtime.progress import printable
from quizmind.text.words import fold

LONGEST_NAME = 100  # characters
_NAMES_LISTED = 25


class Player(NamedTuple):
    id: int
    name: str
    teams: list[str]  # in imported games


class Roster:
    """Names are matched whatever their letter case, accents and spacing."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def players(self) -> list[Player]:
        rows = self._database.execute("SELECT id, name FROM players ORDER BY id")
        players = {number: Player(number, name, []) for number, name in rows}
        for number, team in self._database.execute(
            "SELECT DISTINCT player, team FROM seats ORDER BY team"
        ):
            players[number].teams.append(team)
        return list(players.values())

    def called(self, name: str | None) -> Player:
        """Without a name, the first player."""
        players = self.players()
        if found := self.find(name) if name else players[0]:
            return found
        names = sorted(player.name for player in players)
        more = " and others" if len(names) > _NAMES_LISTED else ""
        raise QuizmindError(
            f'there is no player "{name}". Choose among {", ".join(names[:_NAMES_LISTED])}{more}.'
        )

    def add(self, name: str) -> Player:
        if found := self.find(name):
            raise QuizmindError(
                f'there is a player "{found.name}" already. Add an initial or a surname.'
            )
        added = self._database.execute("INSERT INTO players VALUES (NULL, ?)", [_checked(name)])
        return Player(added.lastrowid or 0, _checked(name), [])

    def again(self, player: Player) -> Player:
        """As they are now. They may have been renamed, merged or removed during a match."""
        same = (each for each in self.players() if each.id == player.id)
        return next(same, None) or self.find(player.name) or self.add(player.name)

    def rename(self, old: str, new: str) -> str:
        """If another player has the new name, the two become one. It gives the name as it is kept."""
        kept, name = self.called(old).id, _checked(new)
        if (other := self.find(new)) and other.id != kept:
            name = other.name
            kept, gone = sorted([kept, other.id])  # so that the first player always remains
            for table in ("tossups", "bonus_parts", "met", "seats", "marks"):
                self._database.execute(
                    f"UPDATE OR REPLACE {table} SET player = ? WHERE player = ?", [kept, gone]
                )
            self._database.execute("DELETE FROM players WHERE id = ?", [gone])
        self._database.execute("UPDATE players SET name = ? WHERE id = ?", [name, kept])
        return name

    def find(self, name: str) -> Player | None:
        return next((p for p in self.players() if name_key(p.name) == name_key(name)), None)


def name_key(name: str) -> str:
    return " ".join(fold(printable(name)).split())


def _checked(name: str) -> str:
    tidy = " ".join(printable(name).split()).encode(errors="replace").decode()
    if not 0 < len(tidy) <= LONGEST_NAME:
        raise QuizmindError(f"a player's name needs 1 to {LONGEST_NAME} characters. Give another.")
    return tidy
