"""Checks for question writers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from quizmind import progress
from quizmind.answers.canonical import Mention, line_name, name_key
from quizmind.answers.judging import LONGEST_LINE, accepts
from quizmind.answers.lines import parse_line
from quizmind.answers.spelling import same_but_for_number
from quizmind.answers.tokens import SMALL_WORDS, tokenize
from quizmind.filters import Filters
from quizmind.formats import Sources, gather
from quizmind.questions import Bonus, Tossup
from quizmind.text.cleaning import clean, with_guides
from quizmind.text.markup import Styled
from quizmind.tossups.clue_use import ClueUse, clue_use, ease
from quizmind.tossups.corpus import PastClue
from quizmind.tossups.guesser import Guess, Guesser
from quizmind.tossups.heard import clues_of, has_giveaway

_FEWEST_QUESTIONS = 20_000  # the order check was fitted with the whole archive behind them
_STOCK_USES = 4
_EARLY = 0.3  # of the question
_CLEARLY_EASIER = 1.0  # log-odds


class Step(NamedTuple):
    """The model after one more word."""

    word: str
    guess: str
    confidence: float
    right: bool
    buzz: bool


class ReadThrough(NamedTuple):
    trace: list[Step]
    clues: list[str]
    answer: int  # in the model's answer set, or -1


@dataclass(frozen=True)
class ClueCheck:
    text: str
    guesses: list[Guess]  # with everything up to here heard
    nearest: list[PastClue]
    uses: int
    usual_position: float | None


@dataclass(frozen=True)
class TossupCheck:
    answer: str
    trace: list[Step]
    buzz_word: int | None  # like the next two, counted from 1
    first_right_word: int | None
    right_from_word: int | None  # to the end
    giveaway_words: tuple[str, ...]
    clues: list[ClueCheck]
    characters: int
    characters_with_guides: int
    knows_answer: bool
    flags: list[str] = field(default_factory=list)


def check(
    model: Guesser, questions: Sources, *, filters: Filters | None = None
) -> list[TossupCheck]:
    """Check each tossup of a packet or set. Bonuses count only towards repeated answers."""
    given: list[Tossup | Bonus] = gather(questions, (Tossup, Bonus), None, filters=filters)
    tossups = gather(given, Tossup, None)
    checks = [
        check_tossup(model, tossup) for tossup in progress.track(tossups, "Checking", len(tossups))
    ]
    places = defaultdict(list)
    for number, tossup in enumerate(tossups, 1):
        places[_identity(model, tossup.answer, tossup.text)].append(f"tossup {number}")
    for number, bonus in enumerate((q for q in given if isinstance(q, Bonus)), 1):
        for part in bonus.parts:
            places[_identity(model, part.answer, part.text)].append(f"bonus {number}")
    for number, (tossup, result) in enumerate(zip(tossups, checks, strict=True), 1):
        same = places[_identity(model, tossup.answer, tossup.text)]
        if others := [place for place in same if place != f"tossup {number}"]:
            result.flags.append(f"The answer repeats that of {', '.join(others)}.")
    return checks


def check_tossup(model: Guesser, tossup: Tossup) -> TossupCheck:
    text = clean(tossup.text)
    trace, clues, answer = read_through(model, tossup, text.split())
    uses = [clue_use(model, clue, answer) for clue in clues]
    guesses = model.guess([" ".join(clues[: at + 1]) for at in range(len(clues))], top=3)
    rights = [count for count, step in enumerate(trace, 1) if step.right]
    last_wrong = max((count for count, step in enumerate(trace, 1) if not step.right), default=0)
    buzz = next((count for count, step in enumerate(trace, 1) if step.buzz), None)
    telling = buzz if buzz in rights else next((count for count in rights if count > last_wrong), 0)
    [[cited]] = model.guess([" ".join(text.split()[:telling])], top=1, evidence=True)
    # With a small model, or an answer that it lacks, every clue would look new and hard.
    is_informed = (
        model.about["questions"] >= _FEWEST_QUESTIONS
        and answer >= 0
        and model.learns_from_everything
    )
    return TossupCheck(
        line_name(tossup.answer),
        trace,
        buzz,
        rights[0] if rights else None,
        last_wrong + 1 if last_wrong < len(trace) else None,
        cited.words,
        [
            ClueCheck(c, g, u.nearest, u.uses, u.position)
            for c, g, u in zip(clues, guesses, uses, strict=True)
        ],
        len(text),
        len(with_guides(tossup.text)),
        answer >= 0,
        [
            *["The model trained on this question, so it knows every clue."]
            * model.trained_on(tossup.text),
            *_named_answer(tossup.answer, clues),
            *_stock_clues(clues, uses),
            *(_out_of_order(clues, uses) if is_informed else []),
        ],
    )


def read_through(model: Guesser, tossup: Tossup, words: Sequence[str]) -> ReadThrough:
    prefixes = [" ".join(words[: at + 1]) for at in range(len(words))]
    decisions = model.decide(prefixes)
    right = {given: accepts(tossup.answer, given) for given in {d.answer for d in decisions}}
    trace = [
        Step(w, d.answer, round(d.confidence, 3), right[d.answer], d.buzz)
        for w, d in zip(words, decisions, strict=True)
    ]
    # The model's own name for the answer, if it ever said it, is surer than a look-up.
    said = [decision.number for decision in decisions if right[decision.answer]]
    found = model.answers.find(Mention(tossup.answer, tossup.page, " ".join(words)))
    return ReadThrough(
        trace, clues_of(" ".join(words)), found if found in said or not said else said[-1]
    )


def _identity(model: Guesser, line: str, text: str) -> object:
    number = model.answers.find(Mention(line, "", clean(text)))
    return number if number >= 0 else name_key(line_name(line))


def _named_answer(line: str, clues: list[str]) -> list[str]:
    """Forms that are accepted only "until read" are meant to appear."""
    forms = [
        form
        for form in parse_line(line[:LONGEST_LINE]).accepts
        if form.until is None and form.required
    ]
    for number, clue in enumerate(clues, 1):
        said = [word.text for word in tokenize(Styled.of(clue)) if word.text not in SMALL_WORDS]
        for form in forms:
            wanted = [word.text for word in form.required]
            windows = (said[at : at + len(wanted)] for at in range(len(said) - len(wanted) + 1))
            if any(
                all(a == b or same_but_for_number(a, b) for a, b in zip(w, wanted, strict=True))
                for w in windows
            ):
                return [
                    f'Clue {number} contains the answer, "{" ".join(word.written for word in form.required)}".'
                ]
    return []


def _stock_clues(clues: list[str], uses: list[ClueUse]) -> list[str]:
    flags, before, total = [], 0, sum(map(len, clues))
    for number, (clue, use) in enumerate(zip(clues, uses, strict=True), 1):
        if (
            before < _EARLY * total
            and use.uses >= _STOCK_USES
            and len(clues) > 2
            and (use.position or 0) > before / total + 0.2
        ):
            flags.append(
                f"Clue {number} is stock: used {use.uses} times, usually {use.position:.0%} of the way in."
            )
        before += len(clue)
    return flags


def _out_of_order(clues: list[str], uses: list[ClueUse]) -> list[str]:
    values = [
        ease(use) for clue, use in zip(clues[:-1], uses, strict=False) if not has_giveaway(clue)
    ]
    harder = {
        a: b
        for a, b in combinations(range(len(values)), 2)
        if values[a] - values[b] > _CLEARLY_EASIER
    }
    return [
        f"Clue {early + 1} looks easier than clue {late + 1}." for early, late in harder.items()
    ]
