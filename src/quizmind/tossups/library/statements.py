"""From a past sentence to statements of one fact, that can stand alone on a card.

A clue worth learning has been written many times, so the rules can afford to be strict: they turn
down whatever might be ragged, and another writer's wording is taken.
"""

import re
from collections.abc import Iterator

from quizmind.rules.phrases import FOR_POINTS
from quizmind.text.words import words

_MOST_WORDS = 25
_FEWEST_WORDS = 5

_POINTS = re.compile(rf"[,;:–—-]? ?{FOR_POINTS.pattern}(?i: each| apiece)?[,:–—-]*")
_POINTER = re.compile(r"\b[Tt]h(?:is|ese) (?!(?:is|was|are|were|has|can|the|an?)\b)\w")
_QUOTATION = re.compile(r'"[^"]+"')
_COMMAND = re.compile(r"(?:Name|Identify|Give) th(?:is|ese) ")
_COMMAND_TO_COMMA = re.compile(rf"{_COMMAND.pattern}(?:[\w-]+ ){{0,2}}[\w-]+, (?!an? |the )")

_IRREGULAR = """is are was were has have had can could may might must will would does do did wrote
    won led took gave made became began fought lost built held sent saw sought found fell fled ran
    brought drew grew kept left met paid rose said sold spent taught told threw went came broke
    overthrew slew stole struck bore put got hung sang set cut shot""".split()
_VERB = rf"(?:{'|'.join(_IRREGULAR)}|[a-z]{{2,}}ed)\b"
_ADVERB = r"(?:(?:also|later|then|[a-z]+ly) )?"
_MAIN_VERB = re.compile(rf' (?:{_VERB}|[a-z]{{3,}}s (?:(?:an?|the|to|this|these|that) |[A-Z"]))')
_INTRODUCTION = re.compile(
    r"(?:In|At|On|After|Before|During|When|While|As|With|Along|According|Because|If|Under|By|For|To"
    r"|Upon|Despite|Although|Though|Since|Unlike|\w+ed|\w+ing)\b"
)
_PAIRING = re.compile(r"\b(?:[Bb]oth|[Bb]etween|[Nn]ot only|[Nn]either)\b")

# Where a second fact begins. What comes before is a sentence by itself.
_SECOND_FACT = re.compile(
    r'; |,"? (?:and|but|or|while|whereas|although|though|as well as|in addition to) '
    rf'|"? and (?={_ADVERB}{_VERB}|(?:th(?:is|ese)|s?he|it|they|also|later|then|whose|who) '
    r"|[a-z]{3,}s (?:an?|the|to|in|on|with|from|as|by|its|his|her|that) )"
    r'|"? as well as '
)
_AFTERTHOUGHT = re.compile(r',"? (?:which|who|whose|where|in which|unlike|[a-z]+ing) [^,]*$')
# "Hamlet was written by this man who..." is whole before its "who".
_AFTER_THE_ANSWER = re.compile(
    rf" th(?:is|ese) [\w-]+(?: (?!{_VERB}|[a-z]+s\b|[a-z]{{2}} )[\w-]+){{0,3}}?"
    r"(,? (?:who|whose|which|that|known) )"
)
_OTHER_FACT_FIRST = re.compile(
    r"(?:In addition to|Besides|Apart from|Aside from|Also|Although|Though|While|Known|Famous|Best"
    r'|An?|The|Born|Home|Once|\w+ed) [^,]*,"? (?=th(?:is|ese) )'
)
_SECOND_CLAUSE = re.compile(
    r',"? (?:who|whose|(?:\w+ (?:of )?)?(?:which|whom)|where|known|famous|best)\b'
)
# "This author of Emma" has given one fact already.
_KNOWN_FOR = re.compile(
    r"h(?:is|ese) (?:[\w-]+ ){0,3}(?:(?:author|writer|poet|playwright|novelist|composer|painter|artist"
    r"|sculptor|creator|director|architect|designer|formulator|developer|founder|namesake|lover|husband"
    r"|wife|son|daughter|father|mother|brother|sister|student|teacher|rival|winner|victor|site|home"
    r"|successor|predecessor|leader|hero) (?:of|at|to)|behind) "
)
_TITLE = r"[A-Z]\S* (?:[a-z]{1,3} ){0,2}[A-Z]\S*"
_TWO_TITLES = re.compile(
    r'" and (?:[a-z]+ ){0,2}["A-Z]| and (?:The |An? |")'
    rf"| (?:wrote|painted|composed|created|designed|includes?|like) (?:[\w-]+ ){{0,2}}[A-Z][^,]*"
    rf" and (?:the |an? )?{_TITLE}"
    rf"| (?:wrote|painted|composed) [^,]*{_TITLE} and [A-Z]"
)
_JOINED_CLAUSE = re.compile(
    r" and (?:the|an?|its|his|her|their) (?:(?!that |which |who )[\w'-]+ ){1,6}(?:is|are|was|were) "
)
_MORE_TO_COME = re.compile(r" (?:and|who|whose|which|that) ")

_ALSO = re.compile(r" (?:also|later)(?= [a-z])(?! in\b| on\b)")
_ANOTHER = re.compile(r"^(In |At |During )?[Aa]nother (?:one )?")
_POINTS_BACK = frozenset(
    """those another other others latter aforementioned previous previously also later earlier then
    here however instead again afterward afterwards meanwhile thus therefore similarly additionally
    different current currently still now recent recently today
    same you your we isn wasn didn question tossup bonus answer answers moderator""".split()
)
_POINTS_BACK_IF_FIRST = frozenset(
    "and but or so yet who which whose like unlike both note that".split()
)
_LEANING = re.compile(
    r"^In the (?:show|novel|play|poem|story|book|film|opera|work|painting),"
    r"|^This [a-z]+ed (?:him|her|them|it|the|an?|to|in|[A-Z])"
    r"| (?:(?:name|identify) th(?:is|ese)\b|former(?! [a-z]*[A-Z])|there(?! is| are| was| were)\b|such(?! as)\b)"
)
# "That" starts a clause before a verb or a subject. Before anything else it points back.
_POINTING_THAT = re.compile(
    r"(?:\b(?:of|in|on|at|to|for|from|with|by|after|before|during|about|into|as|and|than|like)|,) that\b"
    rf'| that (?!{_ADVERB}(?:{_VERB}|[a-z]+[^su\W]s\b)|(?:the|an?|this|these|all|every|no|one)\b|[A-Z"\d])'
)
_PRONOUNS = frozenset("he she it they him them his her its their".split())
_DEBRIS = re.compile(
    r"""[^\w "',.:?!%$&/–—-]|_|\.\.|,,| [,.:'"-] |\w"\w| e[rn] |this this| this is |\b[Aa]n [b-df-gj-np-tv-z][a-z]{3}"""
    r"""|[a-z](?:[,.:?][A-Za-z]{2}|- |[a-z][A-Z][a-z]|[a-z]{2}(?:[A-Z\d]|[a-z]\."? [A-Za-z]))"""
)
_CUT_SHORT = re.compile(
    r" (?:which|who|whose|that|and|or|the|an?|is|was|on|in|of|to|for|with|by|at|from"
    r"|(?:s?he|it|they|who|[a-z]+ly) [a-z]+(?:s|ed))\.$"
)
# "Name this poem by Sylvia Plath" leans on the clues before it.
_ONLY_A_KIND = re.compile(
    r"\w+ \w+(?: [\w'-]+){1,4}?(?:(?: written| painted| composed)? by(?: [A-ZÉ][\w.-]*)+)?\."
)
_WHOLE = re.compile(r"""[A-Z"].*(?:[\w%"'][.!]"?|[?!]")""")


def without_points(sentence: str) -> str:
    """With "For 10 points" taken out, wherever it stands."""
    if not FOR_POINTS.search(sentence):
        return sentence
    bare = _POINTS.sub(lambda found: "," if _is_before_a_command(found) else "", sentence)
    return _capitalised(bare.strip())


def _is_before_a_command(points: re.Match[str]) -> bool:
    """As in "Found in Peru, for 10 points, name this", where one comma is still needed."""
    return points.start() > 0 and points.string.startswith(
        (" name ", " identify ", " give "), points.end()
    )


def statements(sentence: str) -> Iterator[str]:
    """Each fact of a cleaned sentence that says what it asks for, and needs no earlier sentence."""
    if "his " not in sentence and "hese " not in sentence:
        return
    for fact in _facts(without_points(sentence)):
        fact = _ANOTHER.sub(lambda opening: f"{opening[1]}one " if opening[1] else "One ", fact)
        fact = _ALSO.sub("", fact)
        masked = _masked(fact)
        joint = _after_the_answer(masked) or _AFTERTHOUGHT.search(masked)
        if joint and _is_a_clause(masked[: joint.start(joint.lastindex or 0)]):
            fact = _ended(fact, joint)
        if stands_alone(fact):
            yield fact


def stands_alone(text: str) -> bool:
    if not _FEWEST_WORDS <= text.count(" ") + 1 <= _MOST_WORDS or text.count('"') % 2:
        return False
    own = _masked(text)
    pointer = _POINTER.search(own)
    if not pointer or not _WHOLE.fullmatch(text) or _CUT_SHORT.search(own[-32:]):
        return False
    if _COMMAND.match(text) and _ONLY_A_KIND.fullmatch(text) and " of " not in text:
        return False
    return not (
        _points_back(own, pointer.start()) or _has_several_facts(own) or _DEBRIS.search(text)
    )


def _points_back(text: str, pointer: int) -> bool:
    """Whether it speaks of something in an earlier sentence."""
    said = words(text)
    if said[0] in _POINTS_BACK_IF_FIRST or not _POINTS_BACK.isdisjoint(said):
        return True
    if not _PRONOUNS.isdisjoint(words(text[:pointer])):
        return True
    return bool(_LEANING.search(text) or ("that" in said and _POINTING_THAT.search(text)))


def _has_several_facts(text: str) -> bool:
    if opening := _COMMAND_TO_COMMA.match(text):  # "Name this novel, in which" has said nothing yet
        text = text[opening.end() :]
    is_command = bool(opening or _COMMAND.match(text))
    if text.count(",") > (0 if is_command else 2):
        return True
    if (known := _KNOWN_FOR.search(text)) and (
        not is_command or _MORE_TO_COME.search(text, known.end())
    ):
        return True
    if " and " in text:
        joined = _JOINED_CLAUSE.search(text)
        if _TWO_TITLES.search(text) or (joined and _MAIN_VERB.search(text, 0, joined.start())):
            return True
    return bool(_SECOND_FACT.search(text) or _SECOND_CLAUSE.search(text) or _after_the_answer(text))


def _after_the_answer(text: str) -> re.Match[str] | None:
    found = None if _COMMAND.match(text) else _AFTER_THE_ANSWER.search(text)
    return found if found and _MAIN_VERB.search(text, 0, found.start() + 6) else None


def _facts(sentence: str) -> Iterator[str]:
    """A sentence of one fact, or the first of several, and a last that points at the answer anew."""
    masked = _masked(sentence)
    if opening := _OTHER_FACT_FIRST.match(masked):
        sentence, masked = _capitalised(sentence[opening.end() :]), masked[opening.end() :]
    joint = _SECOND_FACT.search(masked)
    if not joint:
        yield sentence
        return
    if _is_a_clause(masked[: joint.start()]):
        yield _ended(sentence, joint)
    rest = sentence[joint.end() :]
    if rest.startswith(("this ", "these ")) and joint[0].startswith((",", ";")):
        yield _capitalised(rest)


def _is_a_clause(opening: str) -> bool:
    """Whether a sentence can stop here, and isn't in the middle of a list or before its main verb."""
    main = opening.partition(", ")[2] if _INTRODUCTION.match(opening) else opening
    if "," in main or main.count(" ") < _FEWEST_WORDS - 1 or _PAIRING.search(opening):
        return False
    return bool(_MAIN_VERB.search(main))


def _ended(sentence: str, joint: re.Match[str]) -> str:
    """Up to the joint, or to the group within it, with the full stop inside any quotation marks."""
    start = joint.start(joint.lastindex or 0)
    return sentence[:start] + ('."' if '"' in sentence[start : start + 2] else ".")


def _masked(text: str) -> str:
    """With quotations blanked but for a closing comma, since their words are somebody else's."""
    return _QUOTATION.sub(lambda found: '"'.ljust(len(found[0]) - 2, "X") + found[0][-2:], text)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
