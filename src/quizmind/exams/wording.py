"""A question as the models see it, with options that stand for other options spelled out."""

import re
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from quizmind.exams.negation import Negation, negation_of
from quizmind.questions import LETTERS, ExamQuestion
from quizmind.text.markup import plain
from quizmind.text.scripts import with_carets

_GAIN_PER_MEMBER = 0.2

_THE_REST = (
    r"(?: (?:of )?(?:the )?(?:above|these|them|those|others?|following|preceding|previous|listed))?"
    r"(?: (?:answers|options|choices))?(?: (?:above|listed))?"
    r"(?: (?:is|are) (?:correct|true|right))?"
)
_ALL = re.compile(rf"all{_THE_REST}|both{_THE_REST}", re.IGNORECASE)
_NONE = re.compile(rf"(?:none|neither){_THE_REST}", re.IGNORECASE)
_LABEL = r"\(?\w\)?"
_SOME = re.compile(
    rf"(?P<word>both |neither |either |only )?(?:options |answers |choices )?"
    rf"(?P<labels>{_LABEL}(?:(?:,? (?:and|&|n?or) |, ?){_LABEL})+)"
    r"(?: only| (?:is|are) (?:both )?(?:correct|true))?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Option:
    text: str  # one that stands for others spells them out
    members: tuple[int, ...] = ()  # the options that it stands for
    denies: bool = False  # "none of the above", "neither A nor B"
    cased: str = field(default="", compare=False)  # an ordinary option's text as it was written


@dataclass(frozen=True)
class Problem:
    """A question with nothing left of its options' order or letter case."""

    stem: str
    options: tuple[Option, ...]  # sorted by text, those about other options last
    order: tuple[int, ...]  # each one's index in the question
    negation: Negation

    @classmethod
    def of(cls, question: ExamQuestion) -> "Problem":
        stem = " ".join(with_carets(plain(question.stem)).split())
        cased = [" ".join(with_carets(plain(text)).split()) for text in question.options]
        texts = _caseless(cased)
        references = [_reference(index, texts, question.labels) for index in range(len(texts))]
        ordinary = [index for index, found in enumerate(references) if found is None]
        ordinary.sort(key=texts.__getitem__)
        options = {index: Option(texts[index], cased=cased[index]) for index in ordinary}
        for index, found in enumerate(references):
            if found is not None:
                named, denies = found
                members = tuple(at for at, i in enumerate(ordinary) if not named or i in named)
                listed = [texts[ordinary[member]] for member in members]
                text = _spell_out(listed, named, denies) or texts[index]
                options[index] = Option(text, members, denies)
        order = sorted(options, key=lambda i: (references[i] is not None, options[i].text))
        return cls(stem, tuple(options[index] for index in order), tuple(order), negation_of(stem))

    @property
    def negated(self) -> bool:
        """Whether the answer is the option with the least support."""
        return self.negation is Negation.ODD_ONE_OUT

    def preference(self, support: NDArray[np.float64]) -> NDArray[np.float64]:
        """From how well the knowledge supports each option to how good an answer it is.

        The best ordinary option gets 1. One that stands for several beats it only if even the
        weakest of them is nearly as well supported, and a denial only if none is supported.
        """
        ordinary = [at for at, option in enumerate(self.options) if not option.members]
        shares = support / max(support[ordinary].max(initial=0), 1e-9)
        if self.negated:
            shares = 1 - shares
        for at, option in enumerate(self.options):
            if option.members and self.negated:
                shares[at] = shares[ordinary].mean()
            elif option.members:
                members = shares[list(option.members)]
                gain = 1 + _GAIN_PER_MEMBER * len(members)
                shares[at] = 1 - members.max() if option.denies else gain * members.min()
        return shares


def _caseless(texts: list[str]) -> list[str]:
    """Case can give a key away, so it stays only where it tells options apart: "TT" and "Tt"."""
    texts = [text.removesuffix(".") or text for text in texts]
    spellings = Counter(text.lower() for text in set(texts))
    return texts if max(spellings.values()) > 1 else [text.lower() for text in texts]


def _reference(
    index: int, texts: list[str], labels: tuple[str, ...]
) -> tuple[set[int], bool] | None:
    """The options that one names (none for all the rest), and whether it denies them."""
    text = texts[index]
    if _NONE.fullmatch(text) and text.lower() != "none":
        return set(), True
    if _ALL.fullmatch(text) and text.lower() != "all":
        return set(), False
    some = _SOME.fullmatch(text)
    # Among options like "A", "B" and "A and B", the letters are vitamins or blood types.
    if not some or any(len(other) == 1 for other in texts):
        return None
    names = re.findall(r"\b\w\b", some["labels"].upper())
    for known in ([label.upper() for label in labels], list(LETTERS[: len(texts)])):
        named = {known.index(name) for name in names if name in known}
        others_are_plain = not any(_SOME.fullmatch(texts[other]) for other in named)
        if len(named) == len(names) and others_are_plain:
            return named, (some["word"] or "").lower() == "neither "
    return None


def _spell_out(listed: list[str], named: set[int], denies: bool) -> str:
    if len(listed) < 2:
        return ""
    if denies:
        return f"neither {' nor '.join(listed)}" if named else "none of the above"
    return f"{', '.join(listed[:-1])} and {listed[-1]}"
