"""The distinct answers that a model knows, and the way from a question to one of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from quizmind.answers.asked import Asked, asked_by
from quizmind.answers.names import (
    Mention,
    Name,
    line_names,
    name_key,
    name_words,
    with_composer_first,
    without_asides,
)
from quizmind.errors import QuizmindError
from quizmind.runtime.store import State
from quizmind.text.words import fold

Index = dict[str, list[int]]

_MOST_VARIANTS = 60  # that are tried for one word of a name


class Answer(NamedTuple):
    name: str  # as shown to people
    title: str = ""  # on Wikipedia, if known
    kind: str = ""  # such as "person" or "place"
    uses: int = 0  # the questions that had it
    lines: Sequence[str] = ()  # some of its answer lines, for their directions

    @property
    def spoken(self) -> str:
        """What a player would say: "Mercury" for "Mercury (planet)"."""
        name = without_asides(with_composer_first(self.name))
        return name.partition(", ")[0] if self.kind == "place" else name


class AnswerSet:
    """Answers numbered from 0.

    ``keys`` lists those that lines have led with under each name, commonest first, and ``aliases``
    those that they have given it to after an "or".
    """

    def __init__(
        self, answers: Sequence[Answer], keys: Index | None = None, aliases: Index | None = None
    ) -> None:
        self.answers = list(answers)
        self._keys, self._aliases = keys or {}, aliases or {}
        titles = {answer.title: at for at, answer in enumerate(answers) if answer.title}
        self._titles = {fold(title): at for title, at in titles.items()} | titles

    @classmethod
    def restore(cls, state: State) -> "AnswerSet":
        names = state.data["answers"]
        pasts = state.data.get("pasts", [()] * len(names))  # which version 0.2 didn't save
        answers = [Answer(*name, *past) for name, past in zip(names, pasts, strict=True)]
        return cls(answers, state.data["keys"], state.data.get("aliases"))

    def state(self) -> State:
        data = {
            "answers": [(answer.name, answer.title, answer.kind) for answer in self.answers],
            "pasts": [(answer.uses, answer.lines) for answer in self.answers],
            "keys": self._keys,
            "aliases": self._aliases,
        }
        return State({"count": len(self)}, data)

    def __len__(self) -> int:
        return len(self.answers)

    def __getitem__(self, number: int) -> Answer:
        return self.answers[number]

    @property
    def untitled(self) -> int:
        """The nameless entry that notes without titles are filed under, or -1. It is never guessed."""
        return len(self) - 1 if self.answers and not self.answers[-1].name else -1

    def with_untitled(self) -> "AnswerSet":
        return AnswerSet([*self.answers, Answer("")], self._keys, self._aliases)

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
        for title in (mention.title, fold(mention.title)):
            if title in self._titles:
                yield self._titles[title]
                return
        names = [mention.page.replace("_", " ")] if mention.page else line_names(mention.line)
        asked = asked_by(mention.text)

        def of_kinds(numbers: list[int], *kinds: str) -> list[int]:
            """Another title is another answer."""
            untitled = (n for n in numbers if not (mention.page and self[n].title))
            return [number for number in untitled if not kinds or self[number].kind in kinds]

        exact = self.called(names[0])
        yield from of_kinds(exact, asked.kind) if asked.kind else of_kinds(exact)
        variants = [*self._variants(names[0], asked), *self._by_other_names(names, asked)]
        variants = [number for number in dict.fromkeys(variants) if number not in exact]
        if asked.kind:
            yield from of_kinds(variants, asked.kind)
            yield from of_kinds([*exact, *variants], "")
            yield from (n for n in of_kinds(exact) if self[n].kind not in (asked.kind, ""))
        else:
            yield from of_kinds(variants)

    def is_loosely_called(self, number: int, mention: Mention) -> bool:
        """Whether a question's line could be a careless way to name this answer."""
        name, asked = self[number].name, asked_by(mention.text)
        is_part = set(name_words(mention.name)) <= set(name_words(name))
        is_end = name_words(mention.name)[-1:] == name_words(name)[-1:]
        is_of_kind = bool(asked.kind) and asked.kind == self[number].kind
        return is_of_kind and (is_end if is_part else Name(name, asked).takes(Name(mention.name)))

    def _variants(self, text: str, asked: Asked) -> Iterator[int]:
        """A variant has one of the name's two rarest words."""
        words = [word for word in name_words(text) if word in self._by_word]
        rarest = sorted(words, key=lambda word: len(self._by_word[word]))[:2]
        numbers = {n for word in rarest for n in self._by_word[word][:_MOST_VARIANTS]}
        name = Name(text, asked)
        for number in sorted(numbers, key=lambda number: (-self[number].uses, number)):
            answer = self[number]
            known = Name(answer.name, asked._replace(kind="").for_a(answer.kind or asked.kind))
            if name.is_same(known, surely=True):
                yield number

    def _by_other_names(self, names: Sequence[str], asked: Asked) -> Iterator[int]:
        """Through an "or", in this line or a past one. A common noun's are too loose by themselves."""
        numbers = [number for name in names[1:] for number in self.called(name)]
        for number in [*numbers, *self._aliases.get(name_key(names[0]), ())]:
            is_of_kind = bool(asked.kind) and self[number].kind == asked.kind
            if is_of_kind or not (names[0].islower() or self[number].name.islower()):
                yield number

    @cached_property
    def _by_word(self) -> Index:
        numbers = defaultdict(list)
        for number in sorted(range(len(self)), key=lambda number: -self[number].uses):
            for word in name_words(self[number].name):
                numbers[word].append(number)
        return dict(numbers)
