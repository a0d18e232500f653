"""From a past sentence to statements that can stand alone on a card.

A clue worth learning has been written many times, so the rules can afford to be strict: they turn
down whatever might be ragged, and another writer's wording is taken.
"""

import re
from collections.abc import Iterator

from quizmind.rules.phrases import FOR_POINTS

MOST_WORDS = 25
_FEWEST_WORDS = 5

_POINTS = re.compile(rf"[,;:–—-]? ?{FOR_POINTS.pattern}(?i: each| apiece)?[,:–—-]*")
_POINTER = re.compile(r"\b[Tt]h(?:is|ese) (?!is\b|was\b|are\b|were\b|has\b|can\b|the\b|an?\b)\w")
_COMMAND = re.compile(r"(?:Name|Identify|Give) th(?:is|ese) ")
_QUOTATION = re.compile(r'"[^"]+"')

_IRREGULAR = """is are was were has have had can could may might must will would does do did wrote
    won led took gave made became began fought lost built held sent saw sought found fell fled ran
    brought drew grew kept left met paid rose said sold spent taught told threw went came broke
    overthrew slew stole struck bore put got""".split()
_VERB = rf"(?:{'|'.join(_IRREGULAR)}|[a-z]{{2,}}ed)\b"
_ADVERB = r"(?:(?:also|later|then|[a-z]+ly) )?"

# Where a second fact begins. What comes before is a sentence by itself.
_SECOND_FACT = re.compile(
    r'; |,"? (?:and|but|while|whereas|although|though|as well as|in addition to) '
    rf'|"? and (?={_ADVERB}{_VERB}|(?:th(?:is|ese)|s?he|it|they|also|later|then) )'
    r'|"? and (?=[a-z]{3,}s (?:an?|the|to|in|on|with|from|as|by|its|his|her|that) )'
)
_AFTERTHOUGHT = re.compile(r',"? (?:which|who|whose|where|in which|unlike|[a-z]+ing) [^,]*$')
_OTHER_FACT_FIRST = re.compile(
    r"(?:In addition to|Besides|Apart from|Aside from|Also|Although|Though|While) [^,]*,\"? (?=th(?:is|ese) )"
)
_INTRODUCTION = re.compile(
    r"(?:In|At|On|After|Before|During|When|While|As|With|Along|According|Because|If|Under|By|For|To"
    r"|Upon|Despite|Although|Though|Since|Unlike|\w+ed|\w+ing)\b"
)
_PAIRING = re.compile(r"\b(?:both|between|not only|neither)\b", re.IGNORECASE)
_MAIN_VERB = re.compile(rf' {_VERB}| [a-z]{{3,}}s (?:(?:an?|the|to|this|these|that) |[A-Z"])')
_ALSO = re.compile(r"\b(?:also|later) (?=[a-z])(?!in\b|on\b)")
_ANOTHER = re.compile(r"^(In |At |During )?[Aa]nother (?:one )?")

_LEANS_ON_EARLIER = re.compile(
    r"^(?:And|But|Or|So|Yet|Who|Which|Whose|Like|Unlike|Both|Answer|Note|Two answers)\b"
    r"|(?i:\b(?:those|another|others?|latter|former(?! [a-z]*[A-Z])|aforementioned|previous(?:ly)?|also"
    r"|later|earlier|then|there(?! (?:is|are|was|were))|here|however|instead|again|afterwards?"
    r"|meanwhile|thus|therefore|similarly|additionally|the same|such(?! as)|you|your|we|i'm"
    r"|it's not|isn't|wasn't|question|tossup|bonus|part's|answers?|points? each|moderator)\b)"
)
# "That" is a conjunction or starts a clause before these. Before anything else it points back.
_POINTING_THAT = re.compile(
    r"^That\b|(?:\b(?:of|in|on|at|to|for|from|with|by|after|before|during|about|into|as|and|than|like)|,) that\b"
    rf"|\bthat (?!{_ADVERB}(?:{_VERB}|[a-z]+[^su\W]s\b)|(?:the|an?|this|these|all|every|no|one)\b|[A-Z\"\d])"
)
_PRONOUN = re.compile(r"\b(?:s?he|it|they|him|them|his|her|its|their)\b", re.IGNORECASE)
_KNOWN_FOR = re.compile(
    r"\b[Tt]his (?:[\w-]+ ){0,3}(?:author|writer|poet|playwright|novelist|composer|painter|artist|"
    r"sculptor|creator|director|architect|designer|formulator|developer|founder|namesake) of\b"
)
_SECOND_CLAUSE = re.compile(
    r',"? (?:who|whose|(?:\w+ (?:of )?)?(?:which|whom)|where|known|famous|best)\b'
)
_COMMAND_TO_COMMA = re.compile(rf"{_COMMAND.pattern}(?:[\w-]+ ){{0,2}}[\w-]+, (?!an? |the )")
_DEBRIS = re.compile(
    r"[^\w \"',.:?!%$&/–—-]|_|\w\"\w|[a-z][,.:?][A-Za-z]{2}|[a-z]{3}[A-Z]|\s[,.:'\"-]\s|\.\.|,,|[a-z]- "
    r"|[a-z]{3}\d|[a-z]{4}\.\"? [A-Za-z]|\b(\w+) \1\b"
)
_WHOLE = re.compile(r"[A-Z\"].*[\w%\"'][.!]\"?|.*[?!]\"")


def without_points(sentence: str) -> str:
    """With "For 10 points" taken out, wherever it stands."""
    bare = _POINTS.sub("", sentence).strip()
    return sentence if bare == sentence else _capitalised(bare)


def statements(sentence: str) -> Iterator[str]:
    """Each fact of a cleaned sentence that says what it asks for, and needs no earlier sentence."""
    if "his " not in sentence and "hese " not in sentence:
        return
    for fact in _facts(without_points(sentence)):
        fact = _ANOTHER.sub(lambda opening: f"{opening[1]}one " if opening[1] else "One ", fact)
        fact = _ALSO.sub("", fact)
        shorter = _before(fact, _AFTERTHOUGHT.search(_masked(fact)))
        yield from filter(stands_alone, {fact: None, shorter: None})


def stands_alone(text: str) -> bool:
    if not _FEWEST_WORDS <= text.count(" ") + 1 <= MOST_WORDS or text.count('"') % 2:
        return False
    own = _masked(text)
    pointer = _POINTER.search(own)
    if not pointer or _PRONOUN.search(own, 0, pointer.start()) or not _WHOLE.fullmatch(text):
        return False
    if _has_several_facts(own):
        return False
    return not (_LEANS_ON_EARLIER.search(own) or _POINTING_THAT.search(own) or _DEBRIS.search(text))


def _has_several_facts(text: str) -> bool:
    if opening := _COMMAND_TO_COMMA.match(text):  # "Name this novel, in which" has said nothing yet
        text = text[opening.end() :]
    is_command = bool(_COMMAND.match(text))
    if text.count(",") > (0 if opening or is_command else 2):
        return True
    if _KNOWN_FOR.search(text) and (" and " in text or not is_command):
        return True
    return bool(_SECOND_FACT.search(text) or _SECOND_CLAUSE.search(text))


def _facts(sentence: str) -> Iterator[str]:
    """A sentence of one fact, or the first of several, and a last that points at the answer anew."""
    masked = _masked(sentence)
    if opening := _OTHER_FACT_FIRST.match(masked):
        sentence, masked = _capitalised(sentence[opening.end() :]), masked[opening.end() :]
    joint = _SECOND_FACT.search(masked)
    if not joint:
        yield sentence
        return
    first, rest = masked[: joint.start()], sentence[joint.end() :]
    if _is_a_clause(first):
        yield _before(sentence, joint)
    if rest.startswith(("this ", "these ")) and ("," in joint[0] or ";" in joint[0]):
        yield _capitalised(rest)


def _is_a_clause(opening: str) -> bool:
    """Whether a sentence can stop here, and isn't in the middle of a list or before its main verb."""
    main = opening.partition(", ")[2] if _INTRODUCTION.match(opening) else opening
    if "," in main or main.count(" ") < _FEWEST_WORDS - 1 or _PAIRING.search(opening):
        return False
    return bool(_MAIN_VERB.search(main))


def _before(sentence: str, joint: re.Match[str] | None) -> str:
    if not joint or not _is_a_clause(joint.string[: joint.start()]):
        return sentence
    return sentence[: joint.start()] + ('."' if '"' in joint[0][:2] else ".")


def _masked(text: str) -> str:
    """With quotations blanked but for a closing comma, since their words are somebody else's."""
    return _QUOTATION.sub(lambda found: '"'.ljust(len(found[0]) - 2, "X") + found[0][-2:], text)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
