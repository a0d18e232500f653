"""The named players who share a history file."""

import sqlite3
from collections.abc import Sequence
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
        if found := self._find(name) if name else players[0]:
            return found
        names = sorted(player.name for player in players)
        more = " and others" if len(names) > _NAMES_LISTED else ""
        raise QuizmindError(
            f'there is no player "{name}". Choose among {", ".join(names[:_NAMES_LISTED])}{more}.'
        )

    def add(self, name: str) -> Player:
        """Or find the one who has that name already."""
        if found := self._find(name):
            return found
        added = self._database.execute("INSERT INTO players VALUES (NULL, ?)", [_checked(name)])
        return Player(added.lastrowid or 0, _checked(name), [])

    def rename(self, old: str, new: str) -> None:
        """If another player has the new name, the two become one."""
        kept, name = self.called(old).id, _checked(new)
        if (other := self._find(new)) and other.id != kept:
            kept, gone = sorted([kept, other.id])  # so that the first player always remains
            for table in ("tossups", "seats", "marks"):
                self._database.execute(
                    f"UPDATE OR REPLACE {table} SET player = ? WHERE player = ?", [kept, gone]
                )
            self._database.execute("DELETE FROM players WHERE id = ?", [gone])
        self._database.execute("UPDATE players SET name = ? WHERE id = ?", [name, kept])

    def seat(self, team: str, names: Sequence[str], taken: set[int]) -> dict[str, int]:
        """Who each name on one side of an imported game is. ``taken`` are on the other sides.

        A lone first name on a new team may be a stranger's, unless most of that side is known here,
        as when a club shuffles its teams for practice.
        """
        seats = self._database.execute("SELECT team, name, player FROM seats").fetchall()
        here = {
            name_key(name): player for own, name, player in seats if name_key(own) == name_key(team)
        }
        known = {name_key(name): player for _, name, player in reversed(seats)}
        seated = {player for _, _, player in seats}
        known |= {name_key(player.name): player.id for player in self.players()}
        is_familiar = sum(name_key(name) in known for name in names) > max(len(names) / 2, 1)
        for name in names:
            if name_key(name) in here:
                continue
            player = known.get(name_key(name))
            is_theirs = is_familiar or " " in name_key(name) or player not in seated
            if player is None or player in taken or not is_theirs:
                player = self.add(name if player is None else f"{name} ({team})"[:LONGEST_NAME]).id
            self._database.execute("INSERT INTO seats VALUES (?, ?, ?)", [team, name, player])
            here[name_key(name)] = player
        return {name: here[name_key(name)] for name in names}

    def _find(self, name: str) -> Player | None:
        return next((p for p in self.players() if name_key(p.name) == name_key(name)), None)


def name_key(name: str) -> str:
    return " ".join(fold(printable(name)).split())


def _checked(name: str) -> str:
    tidy = " ".join(printable(name).split()).encode(errors="replace").decode()
    if not 0 < len(tidy) <= LONGEST_NAME:
        raise QuizmindError(f"a player's name needs 1 to {LONGEST_NAME} characters. Give another.")
    return tidy
