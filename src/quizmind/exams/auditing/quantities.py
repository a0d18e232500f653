"""The amount that an option states, so that "1/2", "0.5" and "50%" are seen to be one."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from quizmind.answers.words.numbers import number_at
from quizmind.text.scripts import with_carets

_NUMBER = re.compile(
    r"(?P<currency>[$£€])?(?P<minus>[-−–])?(?:(?P<whole>\d{1,9}) (?=\d+/))?"
    r"(?P<digits>\d{1,3}(?:,\d{3}){1,6}(?:\.\d{1,20})?|\d{0,20}\.?\d{1,20})"
    r"(?: ?/ ?(?P<under>[1-9]\d{0,9}))?(?: ?[x×*] ?10\^\(?(?P<power>[-−]?\d{1,2})\)?"
    r"|\^\(?(?P<own_power>[-−]?\d{1,2})\)?)? ?(?P<unit>\D.*)?"
)
_PREFIXES = {"k": 3, "c": -2, "m": -3, "µ": -6, "μ": -6, "n": -9, "M": 6, "G": 9, "": 0}
_PREFIX_NAMES = {"kilo": "k", "centi": "c", "milli": "m", "micro": "µ", "nano": "n", "mega": "M"}
_BASES = {
    "m": "metre meter", "g": "gram gramme", "L": "litre liter l", "s": "second sec", "A": "amp ampere",
    "V": "volt", "W": "watt", "J": "joule", "N": "newton", "Hz": "hertz", "Pa": "pascal",
    "Ω": "ohm", "mol": "mole",
}  # fmt: skip
_OTHERS = {
    "%,percent,per cent": ("", "1/100"), "half,halve": ("", "1/2"), "third": ("", "1/3"),
    "quarter,fourth": ("", "1/4"), "fifth": ("", "1/5"), "tenth": ("", "1/10"), "dozen": ("", "12"),
    "thousand": ("", "1e3"), "million": ("", "1e6"), "billion": ("", "1e9"),
    "min,minute": ("s", "60"), "h,hr,hour": ("s", "3600"), "day": ("s", "86400"),
    "week": ("s", "604800"), "month": ("year", "1/12"), "year": ("year", "1"),
    "decade": ("year", "10"), "century,centurie": ("year", "100"), "tonne": ("g", "1e6"),
    "cm^3,cc": ("L", "1e-3"), "dm^3": ("L", "1"), "in,inch,inche": ("in", "1"),
    "ft,foot,feet": ("in", "12"), "yd,yard": ("in", "36"), "cent": ("$", "1/100"),
    "dollar": ("$", "1"), "°,degree": ("°", "1"), "°C,degrees celsiu,° C": ("°C", "1"),
}  # fmt: skip


class Quantity(NamedTuple):
    amount: Fraction
    unit: str


@lru_cache(maxsize=4096)
def quantity(text: str) -> Quantity | None:
    found = _NUMBER.fullmatch(_in_digits(with_carets(text).strip().removesuffix(".")))
    if not found or re.match(r"0\d", found["digits"]):  # "0110" is a pattern of bits
        return None
    amount = Fraction(found["digits"].replace(",", "")) / int(found["under"] or 1)
    amount += int(found["whole"] or 0)
    if found["own_power"] and amount:
        amount **= int(found["own_power"].replace("−", "-"))
    amount *= Fraction(10) ** int((found["power"] or "0").replace("−", "-"))
    above, slash, below = (found["unit"] or found["currency"] or "").partition("/")
    (unit, size), (per, per_size) = _unit(above), _unit(below)
    return Quantity((-amount if found["minus"] else amount) * size / per_size, unit + slash + per)


def _unit(written: str) -> tuple[str, Fraction]:
    """What it is a multiple of, and how many."""
    return _UNITS.get(written) or _UNITS.get(_as_name(written)) or (written, Fraction(1))


def _in_digits(text: str) -> str:
    """ "Three quarters" becomes "3 quarters", and "half an hour" "1/2 hour"."""
    for fraction, digits in zip("½¼¾⅓⅔", ("1/2", "1/4", "3/4", "1/3", "2/3"), strict=True):
        text = text.replace(fraction, f" {digits}").replace("  ", " ").strip()
    if not text[:1].isalpha():
        return text
    text = re.sub(r"(?i)^(?:a |one[ -])?half(?: an?\b| of an?\b|$)", "1/2", text)
    words = re.sub(r"(?i)^an? (?=\w{3})", "one ", text).replace("-", " ").split()
    for end in range(min(len(words), 6), 0, -1):
        cardinal = [word.lower() for word in words[:end]]
        number = None if _as_name(cardinal[-1]) in _FRACTIONS else number_at(cardinal, 0)
        if number and number[1] == end:
            return " ".join([number[0], *words[end:]])
    return text


def _as_name(unit: str) -> str:
    return unit.lower().removesuffix("s") if len(unit) > 2 else unit


def _units() -> dict[str, tuple[str, Fraction]]:
    units: dict[str, tuple[str, Fraction]] = {}
    for base, names in _BASES.items():
        for prefix, power in _PREFIXES.items():
            spelled = [name for name, own in _PREFIX_NAMES.items() if own == prefix]
            spellings = [prefix + base, *(a + b for a in [prefix, *spelled] for b in names.split())]
            units |= dict.fromkeys(spellings, (base, Fraction(10) ** power))
    for names, (base, size) in _OTHERS.items():
        units |= dict.fromkeys(names.split(","), (base, Fraction(size)))
    return units


_UNITS = _units()
_FRACTIONS = frozenset(name for name, (base, size) in _UNITS.items() if not base and size < 1)
