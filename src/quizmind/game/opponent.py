"""The model in its seat. It thinks apart from the room, which never waits for it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from quizmind.game.actions import Action, Answer, Buzz, SitOut
from quizmind.game.bonus import BonusRound, clues_of_bonus
from quizmind.game.match import AnyRound
from quizmind.game.seats import OPPONENT
from quizmind.game.tossup import TossupRound
from quizmind.questions import Bonus, Tossup
from quizmind.rules.read_aloud import ReadAloud
from quizmind.tossups.guesser import Decision, Guesser
from quizmind.tossups.levels import Level
from quizmind.tossups.trained import fair_for
from quizmind.tossups.training.examples import whole_text

_AT_ONCE = 4  # prefixes. Few, so that rooms take turns, and a slow guesser's news comes early


@dataclass
class Thought:
    """What it would do with one question, filled in as it thinks."""

    sits_out: bool = False
    early: tuple[int, str] | None = None  # after how many words it would buzz, and with what
    answers: list[str] = field(
        default_factory=list
    )  # to a whole tossup, or to each clue of a bonus
    is_wanted: bool = True


@dataclass(frozen=True)
class Opponent:
    guesser: Guesser
    level: Level
    turn: AbstractContextManager[object]  # held while the guesser works

    def think(self, question: Tossup | Bonus, thought: Thought, read: Callable[[], int]) -> None:
        """Each decision depends only on the words up to it, so thinking ahead gains it nothing.

        ``read`` says how far the room has got. A guesser that falls behind jumps to there.
        """
        with self.turn:
            fair = fair_for(self.guesser, whole_text(question)) if thought.is_wanted else None
        if fair is None:
            thought.sits_out = True
        elif isinstance(question, Bonus):
            for clue in clues_of_bonus(question):
                thought.answers += [d.answer for d in self._decide(fair, [clue.mention.text])]
        else:
            aloud = ReadAloud(question.text)
            thought.answers += [d.answer for d in self._decide(fair, [aloud.text])]
            self._find_buzz(fair, aloud, thought, read)

    def _find_buzz(
        self, fair: Guesser, aloud: ReadAloud, thought: Thought, read: Callable[[], int]
    ) -> None:
        lag, heard = self.level.lag, 0
        while thought.is_wanted and not thought.early:
            first = max(heard + 1, read() - lag)
            counts = range(first, min(first + _AT_ONCE, len(aloud) - lag))
            if not counts:
                return
            decisions = zip(counts, self._decide(fair, list(map(aloud.heard, counts))), strict=True)
            thought.early = next(((n + lag, d.answer) for n, d in decisions if d.buzz), None)
            heard = counts[-1]

    def _decide(self, fair: Guesser, texts: list[str]) -> list[Decision]:
        with self.turn:
            return list(map(self.level.recalls, fair.decide(texts)))


def next_action(current: AnyRound, thought: Thought) -> Action | None:
    """Asked just before the round's next step, so it buzzes as a word ends, and people get the tie."""
    if thought.sits_out and not current.opponent_sits_out:
        return SitOut(current.number)
    if isinstance(current, BonusRound):
        return _on_bonus(current, thought)
    return _on_tossup(current, thought)


def _on_tossup(current: TossupRound, thought: Thought) -> Action | None:
    reading, turn = current.reading, current.answering
    whole = thought.answers[0] if thought.answers else ""
    if turn and turn.side == OPPONENT:
        return Answer(
            turn.turn, thought.early[1] if thought.early and not reading.is_over else whole
        )
    # Once everybody else is out, it has no reason not to hear the rest.
    is_sure = thought.early and thought.early[0] <= reading.read and not reading.is_at_end
    would_buzz = whole if reading.is_over else is_sure and current.people_are_in
    if would_buzz and current.can_buzz(current.table.seats.opponent):
        return Buzz(current.number)
    return None


def _on_bonus(current: BonusRound, thought: Thought) -> Action | None:
    turn = current.answering
    if (
        turn
        and turn.side == OPPONENT
        and current.reading.is_over
        and current.clue < len(thought.answers)
    ):
        return Answer(turn.turn, thought.answers[current.clue])
    return None
