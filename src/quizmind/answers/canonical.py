"""The distinct answers that a model knows, and the way from a question to one of them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from quizmind.answers.asked import Asked, asked_by
from quizmind.answers.names import Mention, Name, line_names, name_key, name_words, without_asides
from quizmind.errors import QuizmindError
from quizmind.runtime.store import State

_COMPOSER = re.compile(
    r"(.*\b(?:No\. \d+|[Cc]oncert|[Ss]onata|[Ss]ymphon|[Qq]uartet|Requiem).*) \(([A-Z]\w+)\)"
)
_MOST_VARIANTS = 60  # that are tried for one word of a name


class Answer(NamedTuple):
    name: str  # as shown to people
    title: str = ""  # on Wikipedia, if known
    kind: str = ""  # such as "person" or "place"
    uses: int = 0  # the questions that had it. Models of version 0.2 didn't record this, or lines
    lines: Sequence[str] = ()  # some of its answer lines, for their directions

    @property
    def spoken(self) -> str:
        """What a player would say: "Mercury" for "Mercury (planet)"."""
        if piece := _COMPOSER.fullmatch(self.name):
            return f"{piece[2]}'s {piece[1]}"
        name = without_asides(self.name)
        return name.partition(", ")[0] if self.kind == "place" else name


class AnswerSet:
    """Answers numbered from 0. ``keys`` lists those that go by each name, commonest first."""

    def __init__(self, answers: Sequence[Answer], keys: dict[str, list[int]] | None = None) -> None:
        self.answers = list(answers)
        self._keys = keys or {}
        self._titles = {answer.title: at for at, answer in enumerate(answers) if answer.title}

    @classmethod
    def restore(cls, state: State) -> "AnswerSet":
        return cls([Answer(*answer) for answer in state.data["answers"]], state.data["keys"])

    def state(self) -> State:
        return State({"count": len(self)}, {"answers": self.answers, "keys": self._keys})

    def __len__(self) -> int:
        return len(self.answers)

    def __getitem__(self, number: int) -> Answer:
        return self.answers[number]

    def named(self, name: str) -> int:
        """The number of the answer that a user means."""
        exact = (at for at, a in enumerate(self.answers) if a.name.casefold() == name.casefold())
        number = next(exact, self.find(Mention(name, "", "")))
        if number < 0:
            raise QuizmindError(
                f'the model has no answer "{name}". Spell it as `quizmind ask` shows it.'
            )
        return number

    def called(self, name: str) -> list[int]:
        """The answers that have gone by just this name."""
        return self._keys.get(name_key(name), [])

    def find(self, mention: Mention) -> int:
        """The number of a question's answer, or -1 if it isn't among these."""
        return next(self.candidates(mention), -1)

    def candidates(self, mention: Mention) -> Iterator[int]:
        """The answers that a question could mean, likeliest first. "Clay" could be several people."""
        if mention.title in self._titles:
            yield self._titles[mention.title]
            return
        names = [mention.page.replace("_", " ")] if mention.page else line_names(mention.line)
        asked = asked_by(mention.text)

        def of_kinds(numbers: list[int], *kinds: str) -> list[int]:
            """Another title is another answer."""
            untitled = (n for n in numbers if not (mention.page and self[n].title))
            return [number for number in untitled if not kinds or self[number].kind in kinds]

        exact = self.called(names[0])
        yield from of_kinds(exact, asked.kind) if asked.kind else of_kinds(exact)
        variants = [number for name in names for number in self._variants(name, asked)]
        variants = [number for number in dict.fromkeys(variants) if number not in exact]
        if asked.kind:
            yield from of_kinds(variants, asked.kind)
            yield from of_kinds([*exact, *variants], "")
            yield from (n for n in of_kinds(exact) if self[n].kind not in (asked.kind, ""))
        else:
            yield from of_kinds(variants)

    def _variants(self, text: str, asked: Asked) -> Iterator[int]:
        """A variant has one of the name's two rarest words."""
        yield from self.called(text)
        words = [word for word in name_words(text) if word in self._by_word]
        rarest = sorted(words, key=lambda word: len(self._by_word[word]))[:2]
        numbers = {n for word in rarest for n in self._by_word[word][:_MOST_VARIANTS]}
        name = Name(text, asked)
        for number in sorted(numbers, key=lambda number: (-self[number].uses, number)):
            answer = self[number]
            known = Name(answer.name, asked._replace(kind="").for_a(answer.kind or asked.kind))
            if name.is_same(known, surely=True):
                yield number

    @cached_property
    def _by_word(self) -> dict[str, list[int]]:
        numbers = defaultdict(list)
        for number in sorted(range(len(self)), key=lambda number: -self[number].uses):
            for word in name_words(self[number].name):
                numbers[word].append(number)
        return dict(numbers)
