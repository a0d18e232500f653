"""How a clue points at its answer: "this novel", "these rivers", "she"."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator

from quizmind.text.words import STOP_WORDS

# Each opens with a plain character, which lets the search skip ahead.
_POINTER = re.compile(r"h(?<=\b[Tt]h)(is|ese) ((?:[\w-]+ ?){1,5})")
_PRONOUN = re.compile(r"[\n,;](?:(?<=\n)| )([Hh]e|[Ss]he|It|They)\b")
_NO_PLACE = re.compile(r"state(?= of (?:matter|being|mind)| function| variable)")
FEWEST_USES = 2

# Coarse kinds that one answer can't straddle. Other nouns say nothing either way.
_KINDS = {
    "person": """man woman person author writer poet playwright novelist dramatist composer artist
        painter sculptor architect philosopher thinker economist psychologist sociologist scientist
        anthropologist physicist chemist mathematician king queen monarch ruler emperor president
        leader politician senator general statesman director singer musician actor explorer pope
        character protagonist hero figure prophet saint god goddess deity biologist astronomer
        historian linguist theologian critic essayist journalist inventor photographer pianist
        choreographer actress activist dictator commander admiral chancellor minister pharaoh sultan
        tsar heroine narrator founder creator son daughter husband wife brother sister""",
    "work": """novel novella play poem story book opera symphony painting film movie collection epic
        essay treatise drama tragedy comedy musical ballet album song sculpture memoir dialogue
        operetta oratorio concerto sonata artwork""",
    "place": "country nation state city capital town province island region colony territory polity",
    "water": "river lake sea ocean",
    "body": "planet moon star constellation",
    "substance": "element metal compound gas molecule mineral substance",
    "organism": "animal bird plant fruit insect organism crop creature tree",
    "event": "battle war conflict treaty siege rebellion revolt uprising revolution",
}
_KIND_OF = {noun: kind for kind, nouns in _KINDS.items() for noun in nouns.split()}


def pointers(clues: str) -> Iterator[list[str]]:
    """The phrases and pronouns that point at the answer, in a text with a clue on each line."""
    yield from pointing_phrases(clues)
    for pronoun in _PRONOUN.findall(f"\n{clues}"):
        yield [pronoun.lower()]


def pointing_phrases(text: str) -> Iterator[list[str]]:
    """The words after each "this" or "these", up to the first that can't be part of the phrase."""
    for ending, phrase in _POINTER.findall(text):
        run = []
        for word in phrase.split():
            if word in STOP_WORDS:
                break
            run.append(word.removesuffix("s") + "s" if ending == "ese" else word)
        if run:
            yield run


def head_nouns(runs: Iterable[tuple[list[str], int]], most: int) -> list[str]:
    """The commonest words that often end such a phrase, as nouns do and adjectives don't.

    Each phrase comes with its number of uses.
    """
    first: Counter[str] = Counter()
    alone: Counter[str] = Counter()
    for run, uses in runs:
        first[run[0]] += uses
        if len(run) == 1:
            alone[run[0]] += uses
    common = [word for word, count in alone.most_common() if count >= FEWEST_USES]
    return [word for word in common if alone[word] >= 0.2 * first[word] and word.islower()][:most]


def referents(runs: Iterable[list[str]], nouns: Container[str]) -> list[str]:
    heads = (next((word for word in run if word in nouns), None) for run in runs)
    return [noun for noun in heads if noun]


def kind_of(text: str) -> str:
    """What sort of thing a question asks for, or "" if it doesn't clearly say."""
    kinds = [
        kind for kind in map(_kind_of_phrase, pointing_phrases(_NO_PLACE.sub("", text))) if kind
    ]
    return next((kind for kind in set(kinds) if kinds.count(kind) > 0.7 * len(kinds)), "")


def kind_of_noun(noun: str) -> str:
    return _KIND_OF.get(noun, "")


def _kind_of_phrase(run: list[str]) -> str:
    if len(run) > 1 and run[0] in _KIND_OF and run[1] in _KIND_OF:  # "this opera composer"
        return _KIND_OF[run[1]]
    return _KIND_OF.get(run[0]) or _KIND_OF.get(run[0].removesuffix("s")) or _after_adjectives(run)


def _after_adjectives(run: list[str]) -> str:
    """ "this French author", but not "this process yields gas"."""
    noun = next((word for word in run if not word[0].isupper() and "-" not in word), "")
    return kind_of_noun(noun)
