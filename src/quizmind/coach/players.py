"""The named players who share a history file."""

import sqlite3
from collections import defaultdict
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
        if found := self._find(name):
            raise QuizmindError(
                f'there is a player "{found.name}" already. Add an initial or a surname.'
            )
        added = self._database.execute("INSERT INTO players VALUES (NULL, ?)", [_checked(name)])
        return Player(added.lastrowid or 0, _checked(name), [])

    def again(self, player: Player) -> Player:
        """As they are now. They may have been renamed, merged or removed during a match."""
        same = (each for each in self.players() if each.id == player.id)
        return next(same, None) or self._find(player.name) or self.add(player.name)

    def rename(self, old: str, new: str) -> str:
        """If another player has the new name, the two become one. It gives the name as it is kept."""
        kept, name = self.called(old).id, _checked(new)
        if (other := self._find(new)) and other.id != kept:
            name = other.name
            kept, gone = sorted([kept, other.id])  # so that the first player always remains
            for table in ("tossups", "seats", "marks"):
                self._database.execute(
                    f"UPDATE OR REPLACE {table} SET player = ? WHERE player = ?", [kept, gone]
                )
            self._database.execute("DELETE FROM players WHERE id = ?", [gone])
        self._database.execute("UPDATE players SET name = ? WHERE id = ?", [name, kept])
        return name

    def seat(
        self, team: str, names: Sequence[str], taken: set[int], expected: set[int]
    ) -> dict[str, int]:
        """Who each name on one side of an imported game is.

        ``taken`` are on the other sides, and ``expected`` were in an earlier copy of the game.
        A lone first name on a new team may be a stranger's, unless most of that side is known here,
        as when a club shuffles its teams for practice.
        """
        here: dict[str, int] = {}
        bearers: dict[str, set[int]] = defaultdict(set)
        teams: dict[int, set[str]] = defaultdict(set)
        for player in self.players():
            bearers[name_key(player.name)].add(player.id)
        for own, name, number in self._database.execute(
            "SELECT team, name, player FROM seats"
        ).fetchall():
            bearers[name_key(name)].add(number)
            teams[number].add(name_key(own))
            if name_key(own) == name_key(team):
                here[name_key(name)] = number
        known = [bearers[name_key(name)] for name in names if bearers[name_key(name)]]
        is_familiar = len(known) > max(len(names) / 2, 1)

        def teammates(number: int) -> int:
            """How many on this side have played for one of that player's teams."""
            return sum(any(teams[number] & teams[other] for other in each) for each in known)

        for name in names:
            key = name_key(name)
            if key not in here:
                fitting = [
                    n
                    for n in sorted(bearers[key] - taken)
                    if is_familiar or " " in key or n in expected or not teams[n]
                ]
                label = f"{name} ({team})"[:LONGEST_NAME] if bearers[key] else name
                here[key] = (
                    max(fitting, key=teammates)
                    if fitting
                    else (self._find(label) or self.add(label)).id
                )
                self._database.execute(
                    "INSERT INTO seats VALUES (?, ?, ?)", [team, name, here[key]]
                )
        return {name: here[name_key(name)] for name in names}

    def keep_seats(self, kept: set[tuple[int, str]]) -> None:
        """Those of these players and teams. Whoever is then left with nothing at all goes too."""
        for team, player in self._database.execute("SELECT team, player FROM seats").fetchall():
            if (player, name_key(team)) not in kept:
                self._database.execute(
                    "DELETE FROM seats WHERE (team, player) = (?, ?)", [team, player]
                )
                self._database.execute(
                    """DELETE FROM players WHERE id = ? AND id > 1 AND id NOT IN (
                        SELECT player FROM tossups UNION SELECT player FROM marks UNION SELECT player FROM seats
                    )""",
                    [player],
                )

    def _find(self, name: str) -> Player | None:
        return next((p for p in self.players() if name_key(p.name) == name_key(name)), None)


def name_key(name: str) -> str:
    return " ".join(fold(printable(name)).split())


def _checked(name: str) -> str:
    tidy = " ".join(printable(name).split()).encode(errors="replace").decode()
    if not 0 < len(tidy) <= LONGEST_NAME:
        raise QuizmindError(f"a player's name needs 1 to {LONGEST_NAME} characters. Give another.")
    return tidy
