"""Faults that show in a question's options, whatever its subject."""

import re
from functools import lru_cache
from itertools import combinations, permutations

from quizmind.answers.words.spelling import same_but_for_number, same_but_for_spelling
from quizmind.answers.words.tokens import ARTICLES, SMALL_WORDS
from quizmind.exams.auditing.limits import limits
from quizmind.exams.auditing.quantities import quantity
from quizmind.questions import ExamQuestion

_TOKEN = re.compile(r"[^\W_]+|\S")
# Here the way that an option is written is the very thing that is asked.
_ABOUT_WRITING = re.compile(
    r"\b(?:spell|capitali[sz]|punctuat|gramma|plural|singular|article|written|writ(?:e|ing)\b|sentence"
    r"|simplest|lowest terms|notation|significant|standard form|decimal places|precis|abbreviat"
    r"|output|print|syntax|symbol|correct (?:word|form))",
    re.IGNORECASE,
)
_FORMULAS = {
    "H2O": "water", "CO2": "carbon dioxide", "CO": "carbon monoxide", "O2": "oxygen", "O3": "ozone",
    "N2": "nitrogen", "H2": "hydrogen", "CH4": "methane", "NH3": "ammonia", "NaCl": "sodium chloride",
    "HCl": "hydrochloric acid", "H2SO4": "sulfuric acid", "C6H12O6": "glucose",
    "DNA": "deoxyribonucleic acid", "RNA": "ribonucleic acid", "ATP": "adenosine triphosphate",
}  # fmt: skip
_PLAIN_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_ALSO_CALLED = r"(?: \((?:or )?|,? \(?(?:is |are )?also (?:called|known as) )(?:the |an? )?"
_DIGITS = re.compile(r"(?<![^\W\d])\d+(?:[.,]\d+)*")
_ENDS_IN_AN_ARTICLE = re.compile(r"\b(an?)[ _:.…]*$")


def same_options(question: ExamQuestion) -> tuple[int, int] | None:
    """The first two that say the same."""
    texts = [" ".join(option.split()) for option in question.options]
    is_literal = bool(_ABOUT_WRITING.search(question.stem))
    pairs = list(combinations(range(len(texts)), 2))
    if same := [(a, b) for a, b in pairs if texts[a] == texts[b]]:
        return same[0]
    alike = [] if is_literal else [(a, b) for a, b in pairs if say_the_same(texts[a], texts[b])]
    # If several are alike, as in a choice of tenses, their differences are the point.
    return alike[0] if len(alike) == 1 else None


def say_the_same(first: str, second: str) -> bool:
    if (amount := quantity(first)) and amount == quantity(second):
        return True
    ours, theirs = _words(first), _words(second)
    if len(ours) == len(theirs):
        return all(map(_is_same_word, ours, theirs))
    short, long = sorted((ours, theirs), key=len)
    initials = "".join(word[0] for word in long if word not in SMALL_WORDS)
    return len(initials) > 2 and short == [initials.upper()]


def synonyms_in(question: ExamQuestion, sentences: str) -> tuple[int, int] | None:
    """Two options that the notes give as names of one thing, as in "the trachea (windpipe)"."""
    names = [re.escape(" ".join(_words(option))) for option in question.options]
    for first, second in permutations(range(len(names)), 2):
        if re.search(rf"(?i)\b{names[first]}{_ALSO_CALLED}{names[second]} ?[),.]", sentences):
            return min(first, second), max(first, second)
    return None


def is_calculation(question: ExamQuestion) -> bool:
    """Whether the answer is an amount, to be worked out from others in the stem."""
    amounts = sum(quantity(option) is not None for option in question.options)
    return 2 * amounts > len(question.options) and len(_DIGITS.findall(question.stem)) > 1


def giveaway(question: ExamQuestion) -> str:
    """How a student who knows nothing could pick the key, or nothing."""
    if question.key is None or len(question.options) < 3:
        return ""
    if length_lead(question) > limits()["length"]:
        return "The key is much longer than the other options, which gives it away."
    if article := _ENDS_IN_AN_ARTICLE.search(question.stem[-40:]):
        vowels = [option[:1].lower() in "aeiou" for option in question.options]
        fitting = [at for at, is_vowel in enumerate(vowels) if is_vowel == (article[1] == "an")]
        if fitting == [question.key]:
            return f"Only the key can follow “{article[1]}”, which gives it away."
    return ""


def length_lead(question: ExamQuestion) -> float:
    """The key's length over the next longest's. Among short options, a ratio means little."""
    lengths = [len(option) + 15 for option in question.options]
    own = lengths.pop(question.key or 0)
    return own / max(lengths)


@lru_cache(maxsize=4096)
def _words(option: str) -> list[str]:
    """Case stays where it may mean something, as in "Tt", "CO" and "pH"."""
    text = option.translate(_PLAIN_DIGITS).removesuffix(".")
    tokens = _TOKEN.findall(_FORMULAS.get(text, text))
    if len(tokens) > 1 and tokens[0].lower() in ARTICLES and len(tokens[1]) > 2 < len(tokens[-1]):
        tokens = tokens[1:] if tokens[1] not in ("and", "only") else tokens
    return [token.lower() if _is_ordinary(token) else token for token in tokens]


def _is_ordinary(token: str) -> bool:
    is_genotype = bool(re.fullmatch(r"(?i)(?:(\w)\1)+", token))
    return not is_genotype and ((token.istitle() and len(token) > 2) or len(token) > 4)


def _is_same_word(first: str, second: str) -> bool:
    """But for British spelling. One lung and two lungs are different options."""
    is_variant = len(first) > 4 and same_but_for_spelling(first, second)
    return first == second or (is_variant and not same_but_for_number(first, second))
