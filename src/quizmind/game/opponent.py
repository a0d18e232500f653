"""The model in its seat. It thinks apart from the room, which never waits for it."""

import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from quizmind.game.actions import Action, Answer, Buzz, SitOut
from quizmind.game.bonus import BonusRound, clues_of_bonus
from quizmind.game.match import AnyRound
from quizmind.game.replies import Reply, replies_to, still_open
from quizmind.game.rounds import Answering
from quizmind.game.seats import OPPONENT
from quizmind.game.tossup import TossupRound
from quizmind.questions import Bonus, Tossup
from quizmind.rules.read_aloud import ReadAloud
from quizmind.tossups.guesser import Guesser
from quizmind.tossups.levels import Level
from quizmind.tossups.trained import Model, fair_for, no_deeper_than
from quizmind.tossups.training.examples import whole_text
from quizmind.tossups.training.family import Depth

_AT_ONCE = 4  # prefixes. Few, so that rooms take turns, and a slow guesser's news comes early
_READING = threading.Lock()  # apart from the turn, so that no buzz waits for a reading


@dataclass
class Thought:
    """What it would do with one question, filled in as it thinks."""

    sits_out: bool = False
    early: tuple[int, Reply] | None = None  # after how many words it would buzz, and with what
    replies: list[list[Reply]] = field(default_factory=list)  # to a tossup, or each clue of a bonus
    said: Reply = field(default=Reply(""))  # its last answer, in case of a prompt
    is_wanted: bool = True


@dataclass(frozen=True)
class Opponent:
    guesser: Guesser
    level: Level
    turn: AbstractContextManager[object]  # held while the guesser works

    def think(self, question: Tossup | Bonus, thought: Thought, read: Callable[[], int]) -> None:
        """Each decision depends only on the words up to it, so thinking ahead gains it nothing.

        ``read`` says how far the room has got. A guesser that falls behind jumps to there. A model
        that reads does so last, and its quick answers stand until then.
        """
        with self.turn:
            fair = fair_for(self.guesser, whole_text(question)) if thought.is_wanted else None
        if fair is None:
            thought.sits_out = True
            return
        quick = no_deeper_than(Depth.MENTIONS, fair)
        if isinstance(question, Bonus):
            texts = [clue.mention.text for clue in clues_of_bonus(question)]
        else:
            texts = [ReadAloud(question.text).text]
        for text in texts:
            with self.turn:
                thought.replies.append(replies_to(text, quick, self.level))
        if isinstance(question, Tossup):
            self._find_buzz(quick, ReadAloud(question.text), thought, read)
        if isinstance(fair, Model) and fair.scorer.reads:
            for at, text in enumerate(texts):
                with _READING:
                    if thought.is_wanted:
                        thought.replies[at] = replies_to(text, fair, self.level)

    def _find_buzz(
        self, guesser: Guesser, aloud: ReadAloud, thought: Thought, read: Callable[[], int]
    ) -> None:
        lag, heard = self.level.lag, 0
        while thought.is_wanted and not thought.early:
            first = max(heard + 1, read() - lag)
            counts = range(first, min(first + _AT_ONCE, len(aloud) - lag))
            if not counts:
                return
            with self.turn:
                decisions = map(self.level.recalls, guesser.decide(list(map(aloud.heard, counts))))
                for count, decision in zip(counts, decisions, strict=True):
                    if decision.buzz:
                        replies = [Reply(decision.answer)]
                        if isinstance(guesser, Model):  # which has fuller names too
                            replies = replies_to(aloud.heard(count), guesser, self.level)
                        thought.early = count + lag, replies[0]
                        return
            heard = counts[-1]


def next_action(current: AnyRound, thought: Thought) -> Action | None:
    """Asked just before the round's next step, so it buzzes as a word ends, and people get the tie."""
    if thought.sits_out and not current.opponent_sits_out:
        return SitOut(current.number)
    if isinstance(current, BonusRound):
        return _on_bonus(current, thought)
    return _on_tossup(current, thought)


def _on_tossup(current: TossupRound, thought: Thought) -> Action | None:
    reading, turn, tried = current.reading, current.answering, current.attempts
    if reading.is_over:
        replies = (
            still_open(thought.replies[0], tried, current.aloud.text) if thought.replies else []
        )
    elif thought.early and thought.early[0] <= reading.read:
        replies = still_open([thought.early[1]], tried, current.aloud.heard(thought.early[0]))
    else:
        replies = []
    if turn and turn.side == OPPONENT:
        return _answer(turn, replies, thought)
    # Once everybody else is out, it has no reason not to hear the rest.
    is_time = reading.is_over or (current.people_are_in and not reading.is_at_end)
    if replies and is_time and current.can_buzz(current.table.seats.opponent):
        return Buzz(current.number)
    return None


def _on_bonus(current: BonusRound, thought: Thought) -> Action | None:
    turn, clue = current.answering, current.clues[current.clue]
    is_its_turn = turn and turn.side == OPPONENT and current.reading.is_over
    if not (turn and is_its_turn and current.clue < len(thought.replies)):
        return None
    tried = current.attempts_at(clue.part)
    return _answer(
        turn, still_open(thought.replies[current.clue], tried, clue.mention.text), thought
    )


def _answer(turn: Answering, replies: Sequence[Reply], thought: Thought) -> Answer:
    """A prompt is for what it said, even if it has thought again since."""
    if turn.prompts:
        [fuller, *_] = thought.said.fuller[len(turn.prompts) - 1 :] or [""]
        return Answer(turn.turn, fuller)
    thought.said = replies[0] if replies else Reply("")
    return Answer(turn.turn, thought.said.answer)
