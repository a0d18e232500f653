"""Which of a library's clues a player has shown that they know, and which they have let pass."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from quizmind.answers.names import Mention
from quizmind.coach.history import MarkedCard
from quizmind.coach.results import Finished, Played
from quizmind.questions import Tossup
from quizmind.rules.read_aloud import ReadAloud
from quizmind.tossups.library.clues import Clue, usage
from quizmind.tossups.library.reading import Library
from quizmind.tossups.training.prefixes import clues_of

_LATE = 0.5  # of a tossup
_REACTION = 3  # words. A buzz this soon into a sentence is on the one before
_STILL_THE_SAME = 0.45  # of an earlier wording's weight
_RECURRING = 2  # tossups
_GIVEAWAY = 0.8  # of a tossup


class Shown(NamedTuple):
    """What one tossup says of a player, as the numbers of clues."""

    known: set[int]
    passed: set[int]  # heard without a right buzz


class Knowledge:
    """An answer's clues are compared with the history only when they are first asked about."""

    def __init__(
        self, library: Library, played: Sequence[Played] = (), marked: Sequence[MarkedCard] = ()
    ) -> None:
        self._library = library
        self._latest_first = [
            (library.answer_of(Mention.of(p.tossup)), p) for p in reversed(played)
        ]
        self._played: dict[int, list[Played]] = defaultdict(list)
        for answer, each in reversed(self._latest_first):
            self._played[answer].append(each)
        self._marked: dict[int, list[MarkedCard]] = defaultdict(list)
        for card in marked:
            self._marked[library.named(card.answer)].append(card)
        self.known, self._clues = cache(self._known), cache(library.clues)

    def unwanted(self, answer: int) -> set[int]:
        return self._with_mark(answer, "unwanted")

    def to_follow_up(self) -> Iterator[tuple[str, list[int]]]:
        """Each miss and late buzz, latest first, with the recurring clues that were let pass."""
        for answer, (tossup, finished, *_) in self._latest_first:
            if not finished.won:
                yield "missed", self.let_pass(answer, tossup, finished)
            elif (finished.buzz_word or 0) > _LATE * finished.words:
                yield "late", self.let_pass(answer, tossup, finished)

    def let_pass(self, answer: int, tossup: Tossup, finished: Finished) -> list[int]:
        """The clues of a tossup that came before any right buzz, recur, and are still to learn."""
        clues = self._clues(answer)
        passed = (
            self._shown(answer, tossup, finished).passed
            - self.known(answer)
            - self.unwanted(answer)
        )
        return [number for number in sorted(passed) if _is_worth_following(clues[number])]

    def _known(self, answer: int) -> set[int]:
        """The latest tossup to have a clue decides, and a mark outweighs them all."""
        known: set[int] = set()
        for tossup, finished, *_ in self._played.get(answer, ()):
            shown = self._shown(answer, tossup, finished)
            known = known - shown.passed | shown.known
        return known | self._with_mark(answer, "known")

    def _shown(self, answer: int, tossup: Tossup, finished: Finished) -> Shown:
        """Who buzzes on a clue is taken to know the easier ones too: those that usually come later."""
        clues, reading = self._clues(answer), ReadAloud(tossup.text)
        if not (finished.won and finished.buzz_word):
            return Shown(
                set(), self._among(clues, clues_of(reading.heard(finished.heard or finished.words)))
            )
        heard = len(clues_of(reading.heard(max(finished.buzz_word - _REACTION, 1))))
        sentences, share = clues_of(reading.text), finished.buzz_word / finished.words
        known = self._among(clues, sentences[max(heard - 1, 0) :])
        passed = self._among(clues, sentences[: max(heard - 1, 0)]) - known
        easier = {
            number for number, clue in clues.items() if (usage(clue.uses).position or 0) > share
        }
        return Shown(known | (easier - passed), passed)

    def _among(self, clues: dict[int, Clue], sentences: list[str]) -> set[int]:
        matches = self._library.word_weights.match(
            [clue.text for clue in clues.values()], sentences
        )
        return {number for at, number in enumerate(clues) if matches.same(at)}

    def _with_mark(self, answer: int, mark: str) -> set[int]:
        texts = [card.clue for card in self._marked.get(answer, ()) if card.mark == mark]
        return set(find_again(self._library, answer, texts).values()) if texts else set()


def _is_worth_following(clue: Clue) -> bool:
    tossups, _, position = usage(clue.uses)
    return clue.is_card and tossups >= _RECURRING and (position or 0) < _GIVEAWAY


def find_again(library: Library, answer: int, texts: Sequence[str]) -> dict[str, int]:
    """The clue that each earlier card is now. Retraining may have changed its wording."""
    clues = library.clues(answer)
    numbers = {clue.text: number for number, clue in clues.items()}
    found = {text: numbers[text] for text in texts if text in numbers}
    reworded = [text for text in texts if text not in numbers]
    matches = library.word_weights.match(reworded, [clue.text for clue in clues.values()])
    listed = list(clues)
    for at, text in enumerate(reworded):
        span = matches.span(at)
        shares = matches.shares[span] * matches.is_same[span]
        if shares.max(initial=0) >= _STILL_THE_SAME:
            found[text] = listed[matches.sentences[span][shares.argmax()]]
    return found
