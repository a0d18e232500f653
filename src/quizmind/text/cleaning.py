"""From a question as written to the words that a moderator reads aloud."""

import re
import unicodedata

from quizmind.text.markup import plain
from quizmind.text.scripts import with_carets

_INVISIBLE = dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff", "")
_QUOTES = dict.fromkeys("“”„‟", '"') | dict.fromkeys("‘’‚‛`", "'")
_PLAINER = _INVISIBLE | _QUOTES

_OPENING = 80  # characters

POWER_MARK = re.compile(r"[(\[] ?[*+] ?[)\]]")
UNSPOKEN = "\0"
TAG = r"< ?[^\W\d_][^<>]{0,150}>"  # as in "<Jo Bloggs, Science - Biology>"
_AUTHOR_TAG = re.compile(rf"(?<=[.?!\"')\]]) ?{TAG} ?$")
# The closing bracket may be missing, since the text can be a prefix.
_ASIDE = re.compile(
    r" ?(?:\(([^()]{0,400})(?:\)|$)|\[([^\[\]]{0,400})(?:\]|$))",
)

_ADDRESSEE = r"(?:the )?(?:moderator|reader|player|team)s?"
_NOTE_LABEL = rf"(?:notes? (?:to|for) {_ADDRESSEE}|{_ADDRESSEE}(?:'s)? note|mod note)\b"
_DIRECTION = re.compile(
    rf"{_NOTE_LABEL}|moderators?\b|pronounce|rhymes with\b|do not read\b"
    r"|(?:emphasi[sz]e|pause|spell(?: (?:it )?out)?|slowly)(?:$|[:,]| (?:this|the|here|briefly))"
    r"|read (?:\w+ ){0,4}(?:slowly|carefully|as\b)",
    re.IGNORECASE,
)
_NOTE = re.compile(
    rf"(?:^|(?<=[.?!\"] )){_NOTE_LABEL}[^:.]{{0,40}}(?::[^.?!]*(?:[.?!]+\"?|$)|$) ?", re.IGNORECASE
)
KEEP_SECRET = (
    r"\b(?:do not|don['’]t|never|without|not to) (?:\w+ or )?(?:\w+ly |otherwise )?"
    r"(?:reveal(?:ing)?|disclose|give away|say (?:it |this |that )?(?:aloud|out loud)|read(?:ing)?)\b"
)
# A whole sentence that tells the moderator what to keep back, with or without a label.
_SECRECY = re.compile(
    r"(?:^|(?<=[.?!\])] ))[(\[]?(?P<label>(?:mod|reader)[\w' ]{0,20}: )?(?:[\w' ]{1,30}: )?"
    rf"(?:also,? |please,? )*{KEEP_SECRET}"
    r"(?(label)|[^.?!\])]{0,80}\b(?:answer(?:line)?|prompt|alternat\w+|question to)s?\b)"
    r"[^.?!\])]{0,200}[.!\])]* ?",
    re.IGNORECASE,
)
_OPENING_NOTICE = re.compile(
    r"^(?:(?:note: |warning: )?(?:(?:a )?descriptions? (?:is |are )?acceptable\.?"
    r"|(?:[\w-]+ ){1,6}(?:required|needed)\.) ?)+",
    re.IGNORECASE,
)
_SPACE_BEFORE_STOP = re.compile(r" (?=[,.;:?!](?: |$))")
_REFERENCE = re.compile(r"\b(?:this|these|he|she|it|they|his|her|its|their)\b", re.IGNORECASE)

_STRESSED = re.compile(r"\b[A-Z]{2,}-[a-z]|[a-z]-[A-Z]{2,}\b|\b[A-Z]*(?:OO|EE|AH|UH|OH|ZH)[A-Z]*\b")
_SYLLABLES = re.compile(r"[A-Za-z']+(?:[- ][A-Za-z']+){0,7}")
# Spellings that respelling schemes use and ordinary English syllables rarely do.
_RESPELLED = re.compile(
    r"(?:[aeiou]h|[^aeiou ]ay|ee|oo|ow|eye)(?:-|$)|-(?:[aeiou]h|ee|oo|ay)|[aeu]h(?![aeiouy])|zh|yoo"
)
_ORDINARY_HYPHENATED = re.compile(
    r"\b(?:day|way|three|free|tree|low|now|play|gray|pay|too|eye|slow|yellow|know|show)\b"
)


def clean(text: str) -> str:
    """Remove markup, power marks, pronunciation guides and moderator notes.

    Ordinary parentheses and an editor's brackets, as in "[this city]", stay.
    """
    text = _replaced(unicodedata.normalize("NFKC", with_carets(plain(text))), _PLAINER)
    text = " ".join(POWER_MARK.sub(" ", text).split())
    # These patterns are slow, and most texts plainly lack what they look for.
    if text.endswith(">"):
        text = _AUTHOR_TAG.sub("", text)
    if "(" in text or "[" in text:
        text = _ASIDE.sub(_spoken_aside, text).strip()
    if "note" in text.lower():
        text = _NOTE.sub("", text)
    if _may_keep_a_secret(text):
        text = _SECRECY.sub("", text)
    notice = _OPENING_NOTICE.match(text)
    if notice and not _REFERENCE.search(notice[0]):
        text = text[notice.end() :]
    return _SPACE_BEFORE_STOP.sub("", text).strip()


def has_words(text: str) -> bool:
    """Whether anything is left to read aloud. Nearly always, the opening shows it."""
    return any(any(map(str.isalnum, clean(part))) for part in (text[:_OPENING], text))


def with_guides(text: str) -> str:
    """A question as its length is counted with pronunciation guides and notes left in."""
    return " ".join(POWER_MARK.sub(" ", plain(text)).split())


def blank_unspoken(text: str) -> str:
    """With ``UNSPOKEN`` for each character that the moderator leaves out, so that offsets hold.

    Notes to the players, such as "Two answers required", are read out, so they stay.
    """
    text = _replaced(text, dict.fromkeys(_INVISIBLE, UNSPOKEN) | {"\n": " "})
    plainer = _replaced(text, _QUOTES)
    unspoken: list[re.Match[str]] = []
    if "(" in text or "[" in text:
        unspoken += (aside for aside in _ASIDE.finditer(plainer) if not _spoken_aside(aside))
    if text.rstrip().endswith(">"):
        unspoken += _AUTHOR_TAG.finditer(plainer)
    if "note" in text.lower():
        unspoken += _NOTE.finditer(plainer)
    unspoken = [found for found in unspoken if "player" not in found[0][:20].lower()]
    if _may_keep_a_secret(text):
        unspoken += _SECRECY.finditer(plainer)
    for found in unspoken:
        text = text[: found.start()] + UNSPOKEN * len(found[0]) + text[found.end() :]
    return text


def _may_keep_a_secret(text: str) -> bool:
    lowered = text.lower()
    return any(word in lowered for word in ("reveal", "read", "disclose", "give away", "loud"))


def _replaced(text: str, replacements: dict[str, str]) -> str:
    """Outside ASCII, this is many times quicker than ``str.translate``."""
    for old, new in replacements.items():
        text = text.replace(old, new)
    return text


def _spoken_aside(aside: re.Match[str]) -> str:
    inside = (aside[1] or aside[2] or "").strip()
    if not inside or _DIRECTION.match(inside) or is_guide(inside):
        return ""
    return aside[0]


def is_guide(inside: str) -> bool:
    """Whether the text inside some brackets tells how to pronounce a word."""
    if inside.startswith('"'):
        # ("Ode to Joy" is one) goes on after its quotation; a guide doesn't.
        after = inside[1:].partition('"')[2]
        return not after.startswith((" ", ",")) or after.startswith(" or ")
    if inside[0] == inside[-1] == "'" or re.search(r'-"|"-', inside):
        return True
    bare = inside.replace('"', "")
    if not _SYLLABLES.fullmatch(bare):
        return False
    words = bare.split()
    if len(words) > 4 or (_REFERENCE.match(bare) and "-" not in words[0]):
        return False
    if _STRESSED.search(bare):
        return True
    if not bare[0].islower() or _ORDINARY_HYPHENATED.search(bare):
        return False
    return bool(_RESPELLED.search(bare)) and all("-" in w or _RESPELLED.search(w) for w in words)
