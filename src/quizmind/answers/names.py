"""Whether two names are the same answer.

They are if the judge would take each of them for the other. Grouping, evaluation, repeats and the
writers' checks all ask here, so none of them can disagree with a ruling.
"""

import re
from functools import cached_property, lru_cache
from typing import NamedTuple

from quizmind.answers.asked import NOTHING_ASKED, Asked, asked_by
from quizmind.answers.directions.alternatives import listed_names, main_names
from quizmind.answers.directions.clauses import main_and_clauses, main_answer
from quizmind.answers.directions.conditions import CONDITION, Heard
from quizmind.answers.lines import LONGEST_LINE, AnswerLine, line_of_one_name
from quizmind.answers.matching.fit import DOUBTFUL
from quizmind.answers.matching.needs import weighed
from quizmind.answers.ruling import rule
from quizmind.answers.words.tokens import ARTICLES, SMALL_WORDS, Word, respelled_words, tokenize
from quizmind.questions import Tossup
from quizmind.text.cleaning import clean
from quizmind.text.markup import plain

_ASIDE = re.compile(r"\([^()]*\)")
_PLURAL = re.compile(r"(?<=ss)es$|(?<=[xh])es$|(?<=\w{3}o)es$|(?<![su\d])s$")
_PIECE = r"(?i:(?:\w+ )?(?:symphon|concert|sonata|quartet|requiem)\w*(?: no\.? \d+)?)"
_COMPOSER_LAST = re.compile(rf"({_PIECE}) \(([A-Z]\w+)\)")
_MOST_SYNONYMS = 8


class Mention(NamedTuple):
    """One question's answer."""

    line: str
    page: str
    text: str  # of the question

    @classmethod
    def of(cls, tossup: Tossup) -> "Mention":
        return cls(tossup.answer, tossup.page, clean(tossup.text))

    @property
    def title(self) -> str:
        return self.page.replace(" ", "_")

    @property
    def name(self) -> str:
        return line_name(self.line)

    @property
    def is_written(self) -> bool:
        """Whether an editor wrote its line. Some sources give only a title."""
        return self.line != self.page.replace("_", " ")


class Name:
    """An answer's name, with what its questions say about it."""

    def __init__(self, text: str, asked: Asked = NOTHING_ASKED) -> None:
        self.text, self.asked = text, asked

    def is_same(self, other: "Name", surely: bool = False) -> bool:
        """With ``surely``, not where a moderator would have to ask, as "Emma" and "Emma Bovary"."""
        ours, theirs = self._as_a(other.asked.kind, surely), other._as_a(self.asked.kind, surely)
        if ours is None or theirs is None:
            return False
        if name_key(self.text) == name_key(other.text):
            asides = {tuple(_ASIDE.findall(name.text.casefold())) for name in (self, other)}
            return len(asides - {()}) < 2  # "Mercury (planet)" isn't "Mercury (element)"
        # The longer name is the likelier to fail, so it is tried first.
        shorter, longer = sorted((ours, theirs), key=lambda name: len(name.text))
        # Which of a person's many names are enough is too hard to tell, and isn't needed here.
        is_fuller_name = ours.asked.kind == "person" and not surely
        return shorter.takes(longer, surely) and (is_fuller_name or longer.takes(shorter, surely))

    def takes(self, other: "Name", surely: bool = False) -> bool:
        """Whether the other name would do, if this one were the whole answer line."""
        for words in other._wordings:
            ruling = rule(self._line, words, Heard(""), self.asked)
            is_possible = ruling.fit and ruling.fit.chance > DOUBTFUL
            if ruling.judgement.verdict == "accept" or (is_possible and not surely):
                return True
        return False

    def _as_a(self, kind: str, surely: bool) -> "Name | None":
        """The name with this kind, or None if its own questions rule that out."""
        if self.asked.kind or not kind:
            return self if kind in ("", self.asked.kind) else None
        # "clay", asked for as "this material", is nobody's surname.
        is_a_word = " " not in self.text and (surely or self.text.islower())
        if kind == "person" and is_a_word and not self.asked.may_be_a_person:
            return None
        return Name(self.text, self.asked.for_a(kind))

    @cached_property
    def _wordings(self) -> list[list[Word]]:
        return [tokenize(text) for text in dict.fromkeys([self.text, without_asides(self.text)])]

    @cached_property
    def _line(self) -> AnswerLine:
        return weighed(line_of_one_name(self.text), self.asked)


def same_answer(first: Mention, second: Mention) -> bool:
    """Whether two questions have one answer, under the names that their lines give it."""
    if first.page and second.page:
        return first.title == second.title
    ours, theirs = (
        [Name(name, asked_by(mention.text)) for name in line_names(mention.line)]
        for mention in (first, second)
    )
    pairs = [*((ours[0], name) for name in theirs), *((name, theirs[0]) for name in ours[1:])]
    return any(one.is_same(other, surely=True) for one, other in pairs)


def line_name(line: str) -> str:
    """The answer that a line leads with, as a player would say it."""
    return line_names(line)[0]


@lru_cache(maxsize=1 << 19)
def line_names(line: str) -> tuple[str, ...]:
    """Its main answer, and then the other names that it gives with "or" and no condition."""
    line = line[:LONGEST_LINE]
    main, clauses = main_and_clauses(line) if "or " in line else (main_answer(line), [])
    names = main_names(main)
    for clause in clauses:
        if clause.is_synonym and not CONDITION.search(clause.words.text):
            names += listed_names(clause.words, marked=False)
    first, *others = (_tidy(name.text) for name in names[:_MOST_SYNONYMS])
    return first or _tidy(plain(line)) or line, *filter(None, others)


@lru_cache(maxsize=1 << 18)
def name_key(name: str) -> str:
    """The same for names that differ in case, accents, articles, plurals or the way of numbers."""
    words = respelled_words(without_asides(name))
    if len(words) > 1 and words[0] in ARTICLES:
        del words[0]
    if words and len(words[-1]) > 3:
        words[-1] = _PLURAL.sub("", re.sub("ies$", "y", words[-1]))
    return " ".join(words) or name


def name_words(name: str) -> list[str]:
    """What to index a name under. Two names of one answer nearly always share one of these."""
    words = name_key(name.replace("(", " ").replace(")", " ")).split()
    return (
        list(dict.fromkeys(word.removesuffix("s") for word in words if word not in SMALL_WORDS))
        or words
    )


def with_composer_first(title: str) -> str:
    """Wikipedia's "Symphony No. 9 (Beethoven)" says too little without its parentheses."""
    piece = _COMPOSER_LAST.fullmatch(title)
    return f"{piece[2]}'s {piece[1]}" if piece else title


def without_asides(name: str) -> str:
    return " ".join(_ASIDE.sub(" ", name).split()) or name


def _tidy(name: str) -> str:
    """Without asides, and without brackets or quotation marks that have lost their partners."""
    bare = without_asides(name.replace("\u200b", "")).strip(" ,;:").replace(" ,", ",")
    if bare.count("(") > bare.count(")"):
        bare = bare.lstrip("(").partition(" (")[0]
    is_quoted = bare.startswith('"') and bare.find('"', 1) in (-1, len(bare) - 1)
    return bare.strip('"') if is_quoted or bare.count('"') == 1 else bare
