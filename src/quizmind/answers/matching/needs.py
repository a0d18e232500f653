"""How much of an answer must be said, when its line has no underlining.

Each word gets the chance that an editor would have underlined it, and what was said gets the chance
that it can't stand alone. ``benchmarks/needed_words.py`` fits the weights of both.
"""

import json
import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files

from quizmind.answers.asked import Asked
from quizmind.answers.forms import (
    Form,
    in_parentheses,
    is_personal_name,
    looks_like_a_title,
    own_name,
)
from quizmind.answers.lines import AnswerLine, parse_line
from quizmind.answers.matching.omissions import Features, OtherForms, said_features, word_features
from quizmind.answers.words.dictionary import is_given_name, is_rare
from quizmind.answers.words.tokens import SMALL_WORDS, Word, content
from quizmind.answers.words.vocabulary import DECISIVE, NAMESAKES

WEIGHTS = "need_weights.json"

_LONG_TITLE = 5  # words, the small ones aside
_ONE_OF_MANY = 0.25  # the most that such a name gets, which earns a prompt
_SHORT_TITLE = 0.5  # the chance that such a title's best-known phrase is enough


@lru_cache(maxsize=4096)
def weighed_line(markup: str, asked: Asked) -> AnswerLine:
    return weighed(parse_line(markup), asked)


def weighed(line: AnswerLine, asked: Asked) -> AnswerLine:
    """The line, with an estimated need for each word of the forms that don't show theirs."""
    others = OtherForms(line)

    def weigh(form: Form) -> Form:
        features = {} if form.is_known else word_features(form, others, asked)
        if not features:
            return form
        places = range(len(form.words))
        return form.needing([_chance(features[at]) if at in features else 0 for at in places])

    return replace(
        line,
        accepts=list(map(weigh, line.accepts)),
        prompts=list(map(weigh, line.prompts)),
        swaps=[swap._replace(form=weigh(swap.form)) for swap in line.swaps],
    )


def chance_of_enough(form: Form, said: Collection[int], asked: Asked) -> float:
    """The chance that an editor would take the form's words at these places, without the rest."""
    unsaid = [word for at, word in enumerate(form.words) if at not in said]
    chance = math.prod(1 - word.need for word in unsaid)
    if form.is_known:
        return chance
    places = enumerate(zip(form.words, in_parentheses(form.words), strict=True))
    if all(at in said or is_aside or word.text in SMALL_WORDS for at, (word, is_aside) in places):
        return 1 if content(form.words) else chance
    said = {at for at in said if form.words[at].text not in SMALL_WORDS} or said
    if _makes_another_answer(form.words, said):
        return 0
    chance *= 1 - _chance(said_features(form.words, said, asked))
    if _is_one_of_many(form.words, said, asked):
        return min(chance, _ONE_OF_MANY)
    is_usual = _is_short_title(form, said, asked) or _is_short_case(form.words, said)
    return max(chance, _SHORT_TITLE) if is_usual else chance


def _makes_another_answer(words: Sequence[Word], said: Collection[int]) -> bool:
    """What is too rare to be fitted: E major for E-flat major, John Adams, the Republic of China."""
    kept = {words[at].text for at in said}
    for at, word in enumerate(words):
        if at in said:
            continue
        is_state = word.text in ("democratic", "people", "peoples") and "republic" in kept
        is_namesake = (word.text, words[-1].text) in NAMESAKES and len(said) > 1
        if is_state or is_namesake or (word.text in DECISIVE and not word.capital):
            return True
    return False


def _is_one_of_many(words: Sequence[Word], said: Collection[int], asked: Asked) -> bool:
    """A common name without its number or its epithet: "Mary", "Catherine"."""
    last, rest = words[max(said)], words[max(said) + 1 : max(said) + 3]
    if not (rest and is_given_name(last.text) and is_personal_name(words, asked)):
        return False
    lacks_epithet = rest[0].text == "the" and not asked.has(rest[-1].written)
    return own_name(words)[0] == max(said) and (lacks_epithet or rest[0].is_number)


def _is_short_title(form: Form, said: Collection[int], asked: Asked) -> bool:
    """A long title's opening or closing phrase, as in "The Wealth of Nations" or "Tintern Abbey"."""
    words, first, last = form.words, min(said), max(said)
    before, phrase, after = (
        content(words[:first]),
        words[first : last + 1],
        content(words[last + 1 :]),
    )
    if (
        len(content(words)) < _LONG_TITLE
        or (before and after)
        or not looks_like_a_title(form, asked)
    ):
        return False
    is_unbroken = all(at in said or words[at].text in SMALL_WORDS for at in range(first, last))
    is_telling = any(word.text == "of" or is_rare(word.text) for word in phrase[:-1])
    return is_unbroken and is_telling and len(content(phrase)) > 1 and not phrase[0].is_possessive


def _is_short_case(words: Sequence[Word], said: Collection[int]) -> bool:
    """A court case goes by its opening words: "Plessy", or "Brown v. Board"."""
    return len(words) > 2 and words[1].text == "v" and set(said) in ({0}, {0, 1, 2})


def _chance(features: Features) -> float:
    weights = _weights()
    return 1 / (1 + math.exp(-sum(weights[name] * value for name, value in features.items())))


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads((files(__package__) / WEIGHTS).read_bytes())
    return weights
