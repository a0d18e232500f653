"""When two words are the same word: plurals, word forms, British spellings and small slips."""

import re
from functools import lru_cache

from rapidfuzz.distance import OSA, Levenshtein, Prefix

from quizmind.answers.words.dictionary import is_nickname, is_rare, is_word
from quizmind.text.words import stem

_PLURALS = [
    ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("ae", "a"),
    ("i", "us"), ("a", "um"), ("a", "on"), ("ices", "ix"), ("ices", "ex"), ("es", "is"),
    ("ren", ""), ("ice", "ouse"), ("eet", "oot"), ("eeth", "ooth"), ("eese", "oose"), ("x", ""),
]  # fmt: skip
# Most words in -a aren't plurals: silica isn't silicons, nor India indiums.
_PLURAL_IN_A = re.compile(
    r"(?:bacteri|cili|chondri|gangli|criteri|medi|atri|enni|libri|theli|angi|celi|podi|stadi|posi"
    r"|[^aeiou]ll|cul|omen|omat|hedr|tax|zo|dat|strat|quant|spectr|phyl|ov|sept|im|extrem|moment"
    r"|and|end|inu|vacu)a$"
)
_AMERICAN = [
    (r"(?<=\w{3})our(?=s?$|ed|ing|ite|abl|ism|ist|hood|less|ful)", "or"), (r"(?<=od)our", "or"),
    (r"(?<=\w\w[bt])re(?=s?$)", "er"), (r"(?<=\w\w[^aeiou][iy])s(?=e[sdr]?$|ing$|ation)", "z"),
    (r"(?<=log)ue", ""), (r"(?<=[fc]en)ce", "se"), (r"(?<=\w\w\wel)l(?=ed|ing|er)", ""),
    (r"[ao]e(?=[mdsnto]\w\w)", "e"), ("sulph", "sulf"), ("^grey", "gray"), ("aluminium", "aluminum"),
    ("^plough", "plow"), ("^moul", "mol"), ("gramme", "gram"), ("^scep", "skep"), ("cheque", "check"),
    ("^tyre(?=s$)", "tire"), ("jewellery", "jewelry"), ("gaol", "jail"),
    ("draught", "draft"), ("aeroplane", "airplane"),
    ("manoeuvre", "maneuver"), ("pyjama", "pajama"), ("^ageing", "aging"), ("judgement", "judgment"),
]  # fmt: skip
_SOUNDS = [
    ("^(?:w(?=r)|[kgp](?=n)|p(?=[st]))", ""), ("^x", "z"), ("c(?=[eiy])", "s"), ("ch(?=[lr])", "k"),
    ("eau[dtx]?$", "o"), ("ailles?$", "ai"), ("ey$", "i"), ("t[sz]{0,2}ch", "ch"), ("sh?ch", "sh"), ("rzh", "r"),
    ("ous$", "us"), ("ight", "ite"), ("ph", "f"), ("x", "ks"), ("z", "s"), ("w", "v"), ("[yj]", "i"),
    ("(?<=[bdgr])h|(?<=^k)h", ""), ("(?<!t)[ao]e", "e"), ("mps", "ms"), ("ck|q|k", "c"), (r"(.)\1", r"\1"),
]  # fmt: skip
_VOWELS = frozenset("aeiou")
_VOICED = [set("cg"), set("fv")]  # Qaddafi and Gaddafi, Korsakoff and Korsakov
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")

# Science tells things apart by a letter or two in these places.
_ENDING = re.compile(r"(?:ane|ene|yne|ine|ide|ate|ite|ose|ase|one|ole?|al|yl|ium)(?=s?$)")
_BEGINNING = re.compile(r"hyper|hypo|endo|exo|ecto|micro|macro|inter|intra|ab|ad|af|ef|in|un|[ei]m")
_DERIVED = re.compile(
    r"(?:[aeiou]|y|i?an|i?al|[ai]?t?ic|ical|is[mt]|iz|[aei]n[ct]|[ai]?t?i(?:on|v)|os|ous|ar|[eo]r|it"
    r"|at|ness|ment|ish|ing|ed|hood|ship|ly|ful|s|v|ut|age)*"
)
_IRREGULAR = [
    set(family.split("/"))
    for family in """death/dead/die/dies/died/dying birth/born life/live/living/alive strength/strong
    length/long depth/deep width/wide height/high heat/hot flight/fly/flying theft/thief/steal/stealing
    blood/bleed/bleeding france/french spain/spanish greece/greek denmark/danish/danes wales/welsh
    netherlands/dutch ireland/irish england/english scotland/scottish/scots poland/polish/poles
    judaism/jew/jews/jewish islam/muslim/muslims""".split()
]
_FAMILIES = {word: family for family in _IRREGULAR for word in family}
_ADJECTIVE = re.compile(r"\w{3,}(?:al|ic|ive|ous|ar|ble|an|ish|ese|ed|ent|il)")


def same_but_for_number(first: str, second: str) -> bool:
    if first[:1] != second[:1]:
        return False
    for plural, singular in ((first, second), (second, first)):
        for ending, replacement in _PLURALS:
            base = plural.removesuffix(ending)
            # Latin and Greek endings need a real stem: "Mali" isn't the plural of "malus".
            shortest = 2 if ending in ("s", "a") else 4 if len(ending) == 1 else 1
            if base != plural and base + replacement == singular and len(base) >= shortest:
                if ending == "a":
                    return bool(_PLURAL_IN_A.search(plural))
                return ending != "es" or bool(replacement) or base.endswith(tuple("sxzho"))
    return False


def same_but_for_spelling(first: str, second: str) -> bool:
    """British or American, and singular or plural."""
    ours, theirs = _american(first), _american(second)
    return ours == theirs or same_but_for_number(first, second) or same_but_for_number(ours, theirs)


@lru_cache(maxsize=1 << 16)
def _american(word: str) -> str:
    """Not always a real word, but the same for both spellings of one."""
    for pattern, replacement in _AMERICAN:
        word = re.sub(pattern, replacement, word)
    return word


def same_but_for_tense(first: str, second: str) -> bool:
    if not any(word.endswith(("ing", "ed")) for word in (first, second)):
        return False
    verbs = (re.sub("(?<=[aeiou])sion$", "ding", _american(word)) for word in (first, second))
    return len(set(map(stem, verbs))) == 1


def same_but_for_form(first: str, second: str) -> bool:
    """This can change the sense, as in "organ" and "organism", so a line has to allow it."""
    if {first[-3:], second[-3:]} in ({"ism", "ity"}, {"ist", "ity"}):
        return False  # communism and community
    if stem(first) == stem(second) or is_irregular_form(first, second):
        return True
    root = int(Prefix.similarity(first, second))
    if root < 4 or max(len(first), len(second)) - root > 9 or _differ_in_science(first, second):
        return False
    cuts = range(max(4, root - 2), root + 1)
    return any(all(_DERIVED.fullmatch(word, cut) for word in (first, second)) for cut in cuts)


def is_irregular_form(first: str, second: str) -> bool:
    """France and French, or death and dying."""
    return second in _FAMILIES.get(first, ())


def is_demonym(first: str, second: str) -> bool:
    """Australia and Australian, or Mali and Malian, either way round."""
    short, long = sorted((first, second), key=len)
    return len(short) > 3 and long.endswith("an") and long in (f"{short}n", f"{short}an")


def looks_like_an_adjective(word: str) -> bool:
    return bool(_ADJECTIVE.fullmatch(word))


def is_usual_form(said: str, word: str, is_proper: bool) -> bool:
    """The word forms that editors take without saying so: Stoic for Stoicism, chiral for chirality."""
    if is_proper:
        return said.removesuffix("s") in (word.removesuffix("ism"), re.sub("ism$", "ist", word))
    return word.endswith("ity") and looks_like_an_adjective(said) and stem(said) == stem(word)


def is_same_first_name(first: str, second: str) -> bool:
    """An initial, a short form or another language's: T. and Tom for Thomas, Peter for Pyotr."""
    short, long = sorted((first, second), key=len)
    if short == long[0] or is_nickname(short, long):
        return True
    if len(short) < 3 or short in ("the", "and", "for"):
        return False
    consonants = {re.sub("(?<=.)[aeiouh]", "", _sound(name)) for name in (first, second)}
    is_respelled = len(consonants) == 1 and len(min(consonants)) > 2 and first[-1] == second[-1]
    return long.startswith(short) or is_respelled


def misspells(given: str, word: str, is_proper: bool = False, is_person: bool = False) -> bool:
    """Slips that keep the sound cost little. Another consonant, as in Iceland and Ireland, a lot.

    A real word is taken at its face: "fathers" aren't feathers. But names have many spellings.
    """
    if (
        not (given + word).isalpha()
        or OSA.distance(_sound(given), _sound(word), score_cutoff=4) > 4
    ):
        return False
    if is_person and _sound(given).removesuffix("e") == _sound(word).removesuffix("e"):
        return len(word) > 3  # Thomas Man, John Lock
    has_own_vowel = given[-1] != word[-1] and {given[-1], word[-1]} <= _VOWELS  # France, Franco
    is_a_spelling = is_proper and (is_person or is_rare(given)) and not has_own_vowel
    is_real = is_word(given) and not is_a_spelling
    if not _sound(given)[-1] == _sound(word)[-1] == "s":  # or "quarts" would lose its sound
        given, word = given.removesuffix("s"), word.removesuffix("s")
    length = min(len(given.removesuffix("s")), len(word.removesuffix("s")))
    if length < 4 or _differ_in_science(given, word) or _is_its_adjective(given, word):
        return False
    onsets = {_sound(given)[0], _sound(word)[0]}
    if len(onsets) > 1 and not (is_person and onsets in _VOICED):
        return False
    cost = min(_cost(_sound(given), _sound(word)), _cost(given, word))
    if is_real:
        is_one_vowel = length > 6 and cost < 1 and sorted(given) != sorted(word)  # Columbia
        return is_one_vowel or (cost == 0 and given[0] == word[0])
    return cost <= (0.5 if length < 6 else 1 if length < 8 else 1.5 if length < 11 else 2)


def _is_its_adjective(first: str, second: str) -> bool:
    """Germany and German, or Colombia and Colombian, either way round."""
    short, long = sorted((first, second), key=len)
    return long[:-1] == short and long[-1] in "yan"


def is_typo(given: str, word: str) -> bool:
    """One wrong, missing, extra or misplaced letter. Only the words around it can excuse that."""
    is_one_slip = OSA.distance(given, word, score_cutoff=1) == 1
    return is_one_slip and (given + word).isalpha() and not _differ_in_science(given, word)


def _differ_in_science(first: str, second: str) -> bool:
    for pattern in (_ENDING.search, _BEGINNING.match):
        ours, theirs = pattern(first), pattern(second)
        if ours and theirs and ours[0] != theirs[0]:
            return True
    return False


@lru_cache(maxsize=1 << 16)
def _sound(word: str) -> str:
    for pattern, replacement in _SOUNDS:
        word = re.sub(pattern, replacement, word)
    return word


def _cost(given: str, word: str) -> float:
    if sorted(given) == sorted(word) and OSA.distance(given, word) == 1:
        return 0.5 if len(word) > 4 else 1  # two letters changed places
    cost = 0.0
    for edit in Levenshtein.editops(given, word):
        pair = given[edit.src_pos : edit.src_pos + 1] + word[edit.dest_pos : edit.dest_pos + 1]
        if edit.tag != "replace":
            cost += 1
        elif _VOWELS.issuperset(pair):
            # The vowel of a last syllable like Odin's is hardly heard.
            is_weak = edit.dest_pos == len(word) - 2 > 1 and word[-1] in "lnr"
            cost += 0.5 if is_weak else 0.75
        elif set(pair) in _VOICED or any(pair in row or pair[::-1] in row for row in _KEY_ROWS):
            cost += 1
        else:
            cost += 1.75
    return cost
