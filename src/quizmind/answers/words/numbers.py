"""Numbers in one spelling: "twenty-first" is 21, "0.5" is 1/2, and "the twenties" are the 20s."""

import re
from collections.abc import Sequence
from fractions import Fraction

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_CARDINALS = {word: value for value, word in enumerate(_UNITS)}
_CARDINALS |= {word: 20 + 10 * at for at, word in enumerate(_TENS)}
_MULTIPLES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_CARDINALS |= _MULTIPLES
_IRREGULAR = {1: "first", 2: "second", 3: "third", 5: "fifth"}
_IRREGULAR |= {8: "eighth", 9: "ninth", 12: "twelfth"}
_ORDINALS = {
    _IRREGULAR.get(value, re.sub("y$", "ie", word) + "th"): value
    for word, value in _CARDINALS.items()
}
_WHOLE = _CARDINALS | _ORDINALS

_PARTS = {word: value for word, value in _ORDINALS.items() if value > 2}
_PARTS |= {"half": 2, "halve": 2, "quarter": 4}
_DECADES = {f"{word[:-1]}ies": _CARDINALS[word] for word in _TENS}
_IN_A_CENTURY = _DECADES | {"hundreds": 0, "tens": 10, "teens": 10}
_DIGITS = re.compile(r"[0-9]{1,12}|[0-9]{0,6}\.[0-9]{1,6}")

NUMBER_WORDS = frozenset([*_WHOLE, *_DECADES, "half"])  # those that may begin a number


def number_at(words: Sequence[str], start: int) -> tuple[str, int] | None:
    """The number that begins at this word, in digits, and where it ends."""
    first = words[start]
    if first == "half":
        return "1/2", start + 1
    if first in _DECADES:
        return f"{_DECADES[first]}s", start + 1
    if first not in _WHOLE and not _DIGITS.fullmatch(first):
        return None
    value, end = _amount(words, start)
    following = words[end] if end < len(words) else ""
    if words[end - 1] in _ORDINALS or value.denominator > 1:
        return str(value), end
    if 0 < value < _PARTS.get(following.removesuffix("s"), 0) and first.isalpha():
        return f"{value}/{_PARTS[following.removesuffix('s')]}", end + 1
    if following == "and" and "".join(words[end + 1 : end + 2]) in ("a", "one"):
        part = "".join(words[end + 2 : end + 3])
        if part in _PARTS:
            return str(value + Fraction(1, _PARTS[part])), end + 3
    if (
        10 <= value <= 20
        and following in ("oh", "o")
        and _CARDINALS.get("".join(words[end + 1 : end + 2]), 10) < 10
    ):
        return f"{value}0{_CARDINALS[words[end + 1]]}", end + 2
    if following == "thousands":
        return f"{value}000s", end + 1
    if 10 <= value <= 20 and following in _IN_A_CENTURY:
        return f"{value}{_IN_A_CENTURY[following]:02}s", end + 1
    if following == "over" and "".join(words[end + 1 : end + 2]).isdigit():
        return f"{value}/{words[end + 1]}", end + 2
    if following == "over" and "".join(words[end + 1 : end + 2]) in _CARDINALS:
        below, end = _amount(words, end + 1)
        return f"{value}/{below}", end
    return str(value), end


def in_other_terms(number: str, unit: str) -> str:
    """75 percent is 3/4, and the 19th century the 1800s. Anything else gives ""."""
    if unit == "percent" and re.fullmatch(r"[0-9]{1,6}(?:/[1-9][0-9]{0,6})?", number):
        return str(Fraction(number) / 100)
    return (
        f"{int(number) - 1}00s" if unit == "century" and re.fullmatch("[0-9]{1,2}", number) else ""
    )


def _amount(words: Sequence[str], start: int) -> tuple[Fraction, int]:
    """Such as "one hundred and one", "nineteen eighty-four", "2.5 million" or "zero point five"."""
    first, end = words[start], start + 1
    if first not in _WHOLE:
        if end < len(words) and words[end] in _MULTIPLES:
            return Fraction(first) * _MULTIPLES[words[end]], end + 1
        return Fraction(first), end
    total = _WHOLE[first]
    while end < len(words) and words[end - 1] not in _ORDINALS:
        is_joined = words[end] == "and" and end + 1 < len(words) and total % 100 == 0
        at = end + 1 if is_joined else end
        longer = _extended(total, _WHOLE[words[at]]) if words[at] in _WHOLE else None
        if longer is None:
            break
        total, end = longer, at + 1
    decimals = ""
    if end < len(words) and words[end] == "point":
        for word in words[end + 1 : end + 7]:
            if _CARDINALS.get(word, 10) > 9:
                break
            decimals += str(_CARDINALS[word])
    if decimals:
        return Fraction(f"{total}.{decimals}"), end + 1 + len(decimals)
    return Fraction(total), end


def _extended(total: int, value: int) -> int | None:
    if value >= 100:
        next_unit = 10 * value if value == 100 else 1000 * value
        head, tail = divmod(total, next_unit)
        return head * next_unit + tail * value if 0 < tail < value else None
    if total >= 20 and total % (10 if value < 10 else 100) == 0:
        return total + value
    return total * 100 + value if 10 <= total <= 20 and value >= 10 else None
