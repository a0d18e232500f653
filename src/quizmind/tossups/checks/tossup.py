"""Checks for question writers."""

from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from typing import NamedTuple

from quizmind.answers.asked import asked_by
from quizmind.answers.guesses import rule_on_guess
from quizmind.answers.matching.needs import weighed_line
from quizmind.answers.names import Mention, line_name
from quizmind.answers.words.spelling import same_but_for_number
from quizmind.answers.words.tokens import SMALL_WORDS, tokenize
from quizmind.data.filters import Filters
from quizmind.data.folds import Sources, gather
from quizmind.questions import Bonus, Tossup
from quizmind.rules.phrases import has_for_points
from quizmind.rules.read_aloud import ReadAloud
from quizmind.runtime import progress
from quizmind.text.cleaning import clean, with_guides
from quizmind.tossups.checks.clue_use import ClueUse, clue_use, ease
from quizmind.tossups.checks.repeats import repeats
from quizmind.tossups.guesser import Guesser
from quizmind.tossups.trained import Guess, Model, fair_for
from quizmind.tossups.training.examples import part_texts
from quizmind.tossups.training.family import PastClue
from quizmind.tossups.training.prefixes import clues_of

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
    known_as: str  # the model's name for the answer
    blind_to: list[str]  # the sets with this question or a near copy, which the model left out
    flags: list[str] = field(default_factory=list)


def check(
    model: Guesser, questions: Sources, *, filters: Filters | None = None
) -> list[TossupCheck]:
    """Check each tossup of a packet or set, for its writer.

    Args:
        model: A trained model.
        questions: Tossups and bonuses. The bonuses count only towards repeated answers.
        filters: Which questions to take.
    """
    given: list[Tossup | Bonus] = gather(questions, (Tossup, Bonus), None, filters=filters)
    tossups = gather(given, Tossup, None)
    tracked = progress.track(tossups, "Checking", len(tossups))
    checks = [check_tossup(model, tossup) for tossup in tracked]
    placed = [(f"tossup {number}", Mention.of(tossup)) for number, tossup in enumerate(tossups, 1)]
    for number, bonus in enumerate((q for q in given if isinstance(q, Bonus)), 1):
        for part, text in zip(bonus.parts, part_texts(bonus), strict=True):
            placed.append((f"bonus {number}", Mention(part.answer, "", clean(text))))
    places, mentions = zip(*placed, strict=True)
    numbers = [_identify(model, mention) for mention in mentions]
    for result, others in zip(checks, repeats(mentions, numbers), strict=False):
        if others:
            named = ", ".join(dict.fromkeys(places[other] for other in others))
            result.flags.append(f"The answer repeats that of {named}.")
    return checks


def check_tossup(model: Guesser, tossup: Tossup) -> TossupCheck:
    model = fair_for(model, tossup.text) or model
    reading = ReadAloud(tossup.text)
    trace, clues, answer = read_through(model, tossup, reading)
    uses = [clue_use(model, clue, answer) for clue in clues]
    guesses = _guesses(model, [" ".join(clues[: at + 1]) for at in range(len(clues))])
    rights = [count for count, step in enumerate(trace, 1) if step.right]
    last_wrong = max((count for count, step in enumerate(trace, 1) if not step.right), default=0)
    buzz = next((count for count, step in enumerate(trace, 1) if step.buzz), None)
    telling = buzz if buzz in rights else next((count for count in rights if count > last_wrong), 0)
    [[cited, *_]] = _guesses(model, [reading.heard(telling or 1)], evidence=bool(telling))
    flags = _named_answer(tossup.answer, clues) + _stock_clues(clues, uses)
    if model.trained_on(tossup.text):
        flags.insert(0, "The model trained on this question, so it knows every clue.")
    return TossupCheck(
        answer=line_name(tossup.answer),
        trace=trace,
        buzz_word=buzz,
        first_right_word=rights[0] if rights else None,
        right_from_word=last_wrong + 1 if last_wrong < len(trace) else None,
        giveaway_words=cited.words,
        clues=[
            ClueCheck(clue, top, [past for past, _ in use.found[:2]], use.uses, use.position)
            for clue, top, use in zip(clues, guesses, uses, strict=True)
        ],
        characters=len(clean(tossup.text)),
        characters_with_guides=len(with_guides(tossup.text)),
        knows_answer=knows(model, answer),
        known_as=known_as(model, answer),
        blind_to=list(model.blind_to_sets) if isinstance(model, Model) else [],
        flags=flags + _out_of_order(model, clues, answer),
    )


def read_through(model: Guesser, tossup: Tossup, reading: ReadAloud) -> ReadThrough:
    mention, trace, said = Mention.of(tossup), [], []
    found = _identify(model, mention)
    knowledge = model if isinstance(model, Model) else None

    @cache
    def is_right(number: int, guess: str) -> bool:
        return 0 <= number == found or rule_on_guess(mention, guess, model=knowledge) == "accept"

    for word, decision in zip(reading.words, model.decide(reading.prefixes), strict=True):
        right = is_right(decision.number, decision.answer)
        confidence = round(decision.confidence, 3)
        trace.append(Step(word, decision.answer, confidence, right, bool(decision.buzz)))
        if right:
            said.append(decision.number)
    # The model's own name for the answer, if it ever said it, is surer than a look-up.
    answer = found if found in said or not said else said[-1]
    return ReadThrough(trace, clues_of(tossup.text), answer)


def knows(model: Guesser, answer: int) -> bool:
    """Only quizmind's own models can say that they don't."""
    return not isinstance(model, Model) or (answer >= 0 and model.scorer.knows(answer))


def known_as(model: Guesser, answer: int) -> str:
    return model.answers[answer].name if isinstance(model, Model) and answer >= 0 else ""


def _guesses(model: Guesser, texts: list[str], evidence: bool = False) -> list[list[Guess]]:
    if isinstance(model, Model):
        return model.guess(texts, top=1 if evidence else 3, evidence=evidence)
    return [[Guess(decision.answer, decision.confidence)] for decision in model.decide(texts)]


def _identify(model: Guesser, mention: Mention) -> int:
    return model.identify(mention) if isinstance(model, Model) else -1


def _named_answer(line: str, clues: list[str]) -> list[str]:
    """Forms that are accepted only "until read" are meant to appear."""
    # That a word is in the question mustn't count as a sign that it isn't required.
    asked = asked_by(" ".join(clues))._replace(stems=frozenset())
    accepted = weighed_line(line, asked).accepts
    ways = [way for form in accepted if form.condition.until is None for way in form.ways]
    for number, clue in enumerate(clues, 1):
        said = [word.text for word in tokenize(clue) if word.text not in SMALL_WORDS]
        for way in ways:
            wanted = [word.text for word in way]
            windows = (said[at : at + len(wanted)] for at in range(len(said) - len(wanted) + 1))
            if any(all(map(_is_same_word, window, wanted)) for window in windows):
                written = " ".join(word.written for word in way)
                return [f'Clue {number} contains the answer, "{written}".']
    return []


def _is_same_word(first: str, second: str) -> bool:
    return first == second or same_but_for_number(first, second)


def _stock_clues(clues: list[str], uses: list[ClueUse]) -> list[str]:
    flags, before, total = [], 0, sum(map(len, clues))
    for number, (clue, use) in enumerate(zip(clues, uses, strict=True), 1):
        heard = before / total
        is_usually_later = (use.position or 0) > heard + 0.2
        if len(clues) > 2 and heard < _EARLY and use.uses >= _STOCK_USES and is_usually_later:
            flags.append(
                f"Clue {number} is stock: used {use.uses} times, usually {use.position:.0%} of the way in."
            )
        before += len(clue)
    return flags


def _out_of_order(model: Guesser, clues: list[str], answer: int) -> list[str]:
    # With a small model, or an answer that it lacks, every clue would look new and hard.
    if not (isinstance(model, Model) and model.scorer.learns_from_everything):
        return []
    if not knows(model, answer) or model.about["questions"] < _FEWEST_QUESTIONS:
        return []
    values = [ease(model, clue, answer) for clue in clues[:-1] if not has_for_points(clue)]
    pairs = combinations(range(len(values)), 2)
    harder = {a: b for a, b in pairs if values[a] - values[b] > _CLEARLY_EASIER}
    return [
        f"Clue {early + 1} looks easier than clue {late + 1}." for early, late in harder.items()
    ]
