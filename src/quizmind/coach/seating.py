"""Which player each name in an imported game means."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Sequence

from quizmind.coach.players import LONGEST_NAME, Roster, name_key
from quizmind.formats.packets.qbj import Seat


class Seating:
    """A name on a team means whom it meant before. On a new team, it may be a stranger's."""

    def __init__(self, database: sqlite3.Connection, as_strangers: bool = False) -> None:
        self._database, self._roster, self._as_strangers = database, Roster(database), as_strangers
        self._seats: dict[Seat, int] = {}
        self._bearers: dict[str, set[int]] = defaultdict(set)  # of each name
        self._teams: dict[int, set[str]] = defaultdict(set)
        for player in self._roster.players():
            self._bearers[name_key(player.name)].add(player.id)
        for team, name, number in database.execute("SELECT team, name, player FROM seats"):
            self._note(Seat(team, name), number)

    def players(
        self, seats: Sequence[Seat], room: Sequence[Seat], expected: set[int]
    ) -> dict[Seat, int]:
        """For some of a room's seats. ``expected`` were in an earlier copy of the game."""
        found = {seat: self._seats[_key(seat)] for seat in seats if _key(seat) in self._seats}
        sides = {team: [seat for seat in room if seat.team == team] for team, _ in seats}
        clubs = {team: self._clubs(side) | self._clubs(room) for team, side in sides.items()}
        for seat in seats:
            if seat not in found:
                free = self._bearers[name_key(seat.player)] - set(found.values())
                found[seat] = self._known(seat, free, expected, clubs[seat.team]) or self._new(seat)
                self._database.execute("INSERT INTO seats VALUES (?, ?, ?)", [*seat, found[seat]])
                self._note(seat, found[seat])
        return found

    def _known(
        self, seat: Seat, bearers: set[int], expected: set[int], clubs: set[str]
    ) -> int | None:
        if self._as_strangers:
            return None
        reasons = [
            bearers & expected,
            {number for number in bearers if self._teams[number] & clubs},
            {number for number in bearers if not self._teams[number]},  # added by hand
            bearers if " " in name_key(seat.player) else set(),  # a full name
        ]
        return next((min(numbers) for numbers in reasons if numbers), None)

    def _clubs(self, seats: Sequence[Seat]) -> set[str]:
        """The teams that most of these names have played for, as when a club shuffles its players."""
        counts: Counter[str] = Counter()
        for seat in seats:
            counts.update(
                {team for n in self._bearers[name_key(seat.player)] for team in self._teams[n]}
            )
        return {team for team, count in counts.items() if count > max(len(seats) / 2, 1)}

    def _new(self, seat: Seat) -> int:
        is_taken = self._bearers[name_key(seat.player)]
        name = f"{seat.player} ({seat.team})"[:LONGEST_NAME] if is_taken else seat.player
        return (self._roster.find(name) or self._roster.add(name)).id

    def _note(self, seat: Seat, number: int) -> None:
        self._seats[_key(seat)] = number
        self._bearers[name_key(seat.player)].add(number)
        self._teams[number].add(name_key(seat.team))


def forget_unused_seats(database: sqlite3.Connection) -> None:
    """Those that only removed or corrected games had. Whoever is left with nothing at all goes too."""
    played = database.execute("SELECT DISTINCT player, team FROM tossups WHERE game IS NOT NULL")
    used = {(player, name_key(team)) for player, team in played}
    for team, player in database.execute("SELECT team, player FROM seats").fetchall():
        if (player, name_key(team)) not in used:
            database.execute("DELETE FROM seats WHERE (team, player) = (?, ?)", [team, player])
            database.execute(
                """DELETE FROM players WHERE id = ? AND id > 1 AND id NOT IN (
                    SELECT player FROM marks UNION SELECT player FROM met UNION SELECT player FROM seats
                ) AND NOT EXISTS (SELECT 1 FROM tossups WHERE player = players.id)""",
                [player],
            )


def _key(seat: Seat) -> Seat:
    return Seat(name_key(seat.team), name_key(seat.player))
