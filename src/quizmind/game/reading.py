"""The moderator: which words have been read, and when the next is due."""

from collections.abc import Sequence

from quizmind.game.settings import Settings
from quizmind.text.markup import Styled

_SHORTEST_PHRASE, _LONGEST_PHRASE = 3, 12  # words
_PHRASE_ENDS = tuple(",;:.?!")
_BEHIND_THE_VOICE = (
    1.2  # the clock is this much slower, so that a voice that reports its words leads
)
_FASTEST_VOICE = 360  # words a minute
_PATIENCE = 3.0  # seconds, for a voice to finish its phrase


class Reading:
    """A voice is given one phrase at a time, as its first word is shown."""

    def __init__(self, words: Sequence[Styled] = ()) -> None:
        self.words = list(words)
        self.read = 0
        self.is_over = False  # the last word has had its time
        self.phrase = range(0)
        self._voiced = 0

    @property
    def is_at_end(self) -> bool:
        return self.read == len(self.words)

    def extend(self, words: Sequence[Styled]) -> None:
        self.words += words
        self.is_over = False

    def advance(self, settings: Settings) -> float:
        """Read a word. It gives the seconds until the next."""
        if settings.voice and self.read not in self.phrase:
            self.phrase = range(self.read, self._phrase_end())
            self._voiced = self.read
        self.read += 1
        if not settings.voice:
            return 60 / settings.speed
        if self._voiced > self.read:
            return 0
        if self.read == self.phrase.stop:
            return _PATIENCE
        return _BEHIND_THE_VOICE * 60 / min(settings.speed, _FASTEST_VOICE)

    def follow(self, phrase: int, words: int) -> bool:
        """Whether the voice is now ahead of the text."""
        if not self.phrase or phrase != self.phrase.start:
            return False
        self._voiced = phrase + words
        return self._voiced > self.read

    def interrupt(self) -> None:
        self.phrase = range(0)

    def finish(self) -> None:
        self.read, self.is_over = len(self.words), True
        self.interrupt()

    def _phrase_end(self) -> int:
        last = min(self.read + _LONGEST_PHRASE, len(self.words))
        for end in range(self.read + _SHORTEST_PHRASE, last):
            if self.words[end - 1].text.rstrip("\"”’')").endswith(_PHRASE_ENDS):
                return end
        return last
