"""The questions for a match, from what the host chose."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from quizmind.coach.players import Player
from quizmind.coach.recording import Met, identity, questions_met
from quizmind.data.filters import Filters
from quizmind.game.pool import Pool, draw
from quizmind.questions import Bonus, Tossup
from quizmind.tossups.guesser import Guesser
from quizmind.tossups.trained import Model
from quizmind.tossups.training.examples import whole_text

_SPARE_BONUSES = 5  # for tossups that an overruling gives to another side


@dataclass(frozen=True)
class Dealer:
    pool: Pool
    filters: Filters
    count: int  # tossups
    is_packet: bool  # which is played in its order, whoever has met it
    has_bonuses: bool
    guesser: Guesser | None  # the opponent's

    def deal(
        self, history: Path, players: Sequence[Player], asked: Sequence[Tossup | Bonus]
    ) -> tuple[list[Tossup], list[Bonus]]:
        """``asked`` is what this room has had, which also covers seats without a history."""
        is_shuffled = not self.is_packet
        tossups = self.pool.questions(Tossup, self.filters, is_shuffled=is_shuffled)
        bonuses = (
            self.pool.questions(Bonus, self.filters, is_shuffled=is_shuffled)
            if self.has_bonuses
            else iter(())
        )
        if self.is_packet:
            return self._rest_of_packet(list(tossups), list(bonuses), asked)
        met = questions_met(history, players)
        now = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime())
        for order, question in enumerate(asked):
            met[identity(question)] = Met(max(len(players), 1), f"{now} {order:09}")
        return (
            draw(tossups, self.count, met, self._is_sat_out),
            draw(bonuses, self.count + _SPARE_BONUSES, met, self._is_sat_out),
        )

    def _rest_of_packet(
        self, tossups: list[Tossup], bonuses: list[Bonus], asked: Sequence[Tossup | Bonus]
    ) -> tuple[list[Tossup], list[Bonus]]:
        """A room goes on with a packet where it stopped, and starts a finished one again."""
        had = set(map(identity, asked))
        if left := [tossup for tossup in tossups if identity(tossup) not in had]:
            tossups, bonuses = left, [bonus for bonus in bonuses if identity(bonus) not in had]
        return tossups[: self.count], bonuses

    def _is_sat_out(self, question: Tossup | Bonus) -> bool:
        guesser = self.guesser
        if not guesser or (isinstance(guesser, Model) and guesser.scorer.can_be_blind):
            return False
        return guesser.trained_on(whole_text(question))
