"""The words of an answer, with numbers, symbols and abbreviations in one spelling."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from quizmind.answers.words.numbers import NUMBER_WORDS, number_at
from quizmind.text.markup import Styled
from quizmind.text.words import ROMAN_NUMERALS, fold

ARTICLES = frozenset("the a an".split())
SMALL_WORDS = ARTICLES | frozenset("of and in on at to for from by with s".split())

_TOKEN = re.compile(
    r"[⁰¹²³⁴-⁹]+|(?<![\w)])[-−](?=\d)|\d{1,3}(?:,\d{3})+(?!\d)|(?<![\w.])\d*\.\d+(?!\w|\.\d)"
    r"|(?<![\w/])\d+/\d+(?![\w/])"
    r"|[^\W_](?:[^\W_⁰¹²³⁴-⁹]|[\u0300-\u036f·]|['’‘ʻʿʾ`](?=[^\W_]))*|[&+#♯♭√∞%°]"
    r"|(?:(?<=[^\W\d])|(?<=[^\W\d] ))/(?= ?\d)"
)
_POSSESSIVE = re.compile(r"(?<!\d0)['’]s$", re.IGNORECASE)  # the 1920's are a decade
GREEK_LETTERS = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho
    sigma tau upsilon phi chi psi omega""".split()
_SPELLED = {
    "&": "and", "+": "plus", "#": "sharp", "♯": "sharp", "♭": "flat", "-": "minus", "−": "minus",
    "/": "over", "∞": "infinity", "%": "percent", "°": "degrees", "√": "root", "sqrt": "root",
    "negative": "minus", "st": "saint", "ste": "saint", "mt": "mount", "ft": "fort", "dr": "doctor",
    "mr": "mister", "jr": "junior", "sr": "senior", "vs": "v", "versus": "v", "bce": "bc",
}  # fmt: skip
_SPELLED |= dict(zip("αβγδεζηθικλμνξοπρστυφχψω", GREEK_LETTERS, strict=True))
_ROMAN = {numeral: value for value, numeral in ROMAN_NUMERALS.items()}
_RESPELLED = frozenset([*_SPELLED, *NUMBER_WORDS, *_ROMAN, "a", "ce", "root"])
_NUMBER = re.compile(r"\d[\d./]*s?")
_SURNAME = re.compile(" [A-ZÀ-Þ]")
_IN_KEY = re.compile(r"[- ](?:major|minor|flat|sharp)|\W*$|\. [A-Z]")


class Word(NamedTuple):
    text: str
    written: str  # folded, but not respelled: "xiv" where ``text`` is "14"
    marked: str = ""  # the underlined part of it
    capital: bool = False
    acronym: bool = False
    is_number: bool = False
    before: str = ""  # the spaces and punctuation that lead up to it
    after: str = ""  # and those that follow, with any "'s"
    need: float = 0  # the chance that a player must say it
    part: int = 0  # counted from 1, where some parts of an answer are enough
    span: tuple[int, int] = (0, 0)  # in the text that it came from

    @property
    def required(self) -> bool:
        return self.need >= 0.5

    @property
    def is_possessive(self) -> bool:
        return self.after.startswith(("'s", "’s", "' ", "’ "))

    @property
    def is_initial(self) -> bool:
        return len(self.written) == 1 and self.written.isalpha()


def tokenize(answer: Styled | str, mark: int = 0) -> list[Word]:
    """``mark`` is the style that shows the required part."""
    answer = Styled.of(answer) if isinstance(answer, str) else answer
    return _with_roots(list(_with_digits(list(_words(answer, mark)))))


def respelled_words(name: str) -> list[str]:
    """The texts of ``tokenize``'s words. Most names have nothing to respell, and are just split."""
    words = name.lower().split()
    if name.isascii() and all(map(str.isalpha, words)) and _RESPELLED.isdisjoint(words):
        return words
    return [word.text for word in tokenize(name)]


def content(words: Sequence[Word]) -> list[Word]:
    return [word for word in words if word.text not in SMALL_WORDS]


def _words(answer: Styled, mark: int) -> Iterator[Word]:
    source = answer.text
    tokens = [(token.start(), _POSSESSIVE.sub("", token[0])) for token in _TOKEN.finditer(source)]
    previous_end, previous = 0, ""
    for at, (start, raw) in enumerate(tokens):
        end = start + len(raw)
        next_start = tokens[at + 1][0] if at + 1 < len(tokens) else len(source)
        styled = zip(raw, answer.styles[start:end], strict=True)
        marked = _bare("".join(c for c, style in styled if style & mark)) if mark else ""
        written = _bare(raw) or raw
        before, after = source[previous_end:start], source[end:next_start]
        text = _SPELLED.get(written, re.sub(r"(?<=\d)(?:st|nd|rd|th)$", "", written))
        follows_initial = len(previous) == 1 and "." in before
        if raw == "i" and at and tokens[at - 1][1].istitle() and _SURNAME.match(source, end):
            text = "y"  # Catalan's, as in "Gaudí i Cornet"
        elif written in _ROMAN and (len(written) > 1 or not follows_initial):
            is_initial = len(written) == 1 and after.startswith(".") and next_start < len(source)
            if (at and not is_initial) or (len(written) > 1 and written != "xi"):
                text = str(_ROMAN[written])
            if written == "v" and raw.islower() and at and next_start < len(source):
                text = "v"  # as in "Roe v Wade"
        elif written == "a" and (_IN_KEY.match(source, end) or (at and raw == "A")):
            text = "A"  # a key, a vitamin or an initial, and no article
        elif written == "ce" and previous.isdigit():
            text = "ad"
        is_number = bool(_NUMBER.fullmatch(text))
        is_acronym = len(raw) > 1 and (raw.isupper() or raw[-3:].isupper())
        looks = raw[0].isupper(), is_acronym, is_number
        yield Word(text, written, marked, *looks, before, after, span=(start, end))
        previous_end, previous = end, written


def _bare(raw: str) -> str:
    return re.sub(r"['’‘ʻʿʾ`·,]", "", fold(raw)).replace("⁄", "/")


def _with_digits(words: list[Word]) -> Iterator[Word]:
    texts, start = [word.text for word in words], 0
    while start < len(words):
        number = number_at(texts, start)
        if number is None:
            yield words[start]
            start += 1
            continue
        digits, end = number
        run = words[start:end]
        yield run[0]._replace(
            text=digits,
            written="".join(word.written for word in run),
            marked="".join(word.marked for word in run),
            is_number=True,
            after=run[-1].after,
            span=(run[0].span[0], run[-1].span[1]),
        )
        start = end


def _with_roots(words: list[Word]) -> list[Word]:
    """ "√2", "root 2" and "sqrt x" are square roots."""
    if not words or words[0].text != "root":
        return words
    is_of_a_number = any(word.is_number for word in words[1:3])
    if words[0].written == "root" and not is_of_a_number:
        return words
    marked = "square" if words[0].marked else ""
    return [words[0]._replace(text="square", written="square", marked=marked), *words]
