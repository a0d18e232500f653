"""Merging groups of answer lines whose names are the same answer, and whose clues are alike too.

Two Wikipedia titles never merge, unless they differ only in case or accents.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, combinations, filterfalse
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA
from scipy import sparse

from quizmind.answers.asked import asked_by_all
from quizmind.answers.names import (
    Mention,
    Name,
    line_names,
    name_key,
    name_words,
    with_composer_first,
)
from quizmind.answers.words.dictionary import is_given_name, is_rare
from quizmind.answers.words.tokens import SMALL_WORDS, tokenize
from quizmind.answers.words.vocabulary import GENERATIONS, KINDS, PARTICLES, TITLES
from quizmind.runtime import progress
from quizmind.text.counts import count_matrix, numbering, unit_rows
from quizmind.text.search import idf
from quizmind.text.words import STOP_WORDS, fold, words

# Likeness is the cosine of two groups' clues, as a share of what two parts of one answer would have.
_FORMAL_NAME = 0.15  # as "Republic of France" is to France
_SAME_NAME = 0.25
_LISTED_NAME = 0.38  # one is an "or" in a line of the other
_NEAR_NAME = 0.5  # one is the other cut short, or garbled by its writer
_NARROWER_NAME = 0.7  # it has all of the other's words and more, which editors list freely
_STRAY = 2  # questions
_HALF_KNOWN = 10  # the questions that it takes to see half of an answer's words

_FEW_LINES = 8  # among more, one editor's "or" isn't enough
_LARGEST_BLOCK = 100  # groups that share the words of a name
_FEW_NAMESAKES = 10
_QUESTIONS_READ = 12  # of a group, for what they ask
_ANYONES_PIECE = re.compile(
    r"(?:Piano |Violin |String )?(?:Symphony|Concerto|Sonata|Quartet) No\. \d+"
)
_MAKER = re.compile(r"\(([A-Z][a-z]+)\)")  # as in "Republic (Plato)"
_LOOSE = KINDS | TITLES | SMALL_WORDS | GENERATIONS | PARTICLES


@dataclass
class Group:
    title: str = ""
    kind: str = ""
    members: list[int] = field(default_factory=list)  # mentions
    keys: Counter[str] = field(default_factory=Counter)


class _Evidence(NamedTuple):
    """About two groups, apart from their names."""

    likeness: float
    is_listed: bool
    our_uses: int
    their_uses: int


def merge_variants(groups: list[Group], mentions: Sequence[Mention]) -> list[Group]:
    """Each group may join the likest of its larger variants. Titled groups count as the largest."""
    groups.sort(key=lambda group: (bool(group.title), len(group.members)))
    texts = [
        with_composer_first(group.title.replace("_", " ")) or _commonest_name(group, mentions)
        for group in groups
    ]
    sizes = np.array([len(group.members) for group in groups])

    def may_merge(pair: tuple[int, int]) -> bool:
        small, large = groups[pair[0]], groups[pair[1]]
        if any(_ANYONES_PIECE.fullmatch(texts[at]) for at in pair):
            return False
        is_free = not small.title or fold(small.title) == fold(large.title)
        return small is not large and is_free and len({small.kind, large.kind} - {""}) < 2

    @cache
    def name(at: int) -> Name:
        questions = [mentions[member].text for member in groups[at].members[:_QUESTIONS_READ]]
        return Name(texts[at], asked_by_all(questions, groups[at].kind))

    listed = set(filter(may_merge, _listed_pairs(groups, mentions)))
    pairs = sorted(listed.union(filter(may_merge, _similar_pairs(texts))))
    if not pairs:
        return groups
    table = np.array(pairs, np.int64)
    cosines = _cosines(table, _profiles(groups, mentions))
    known = sizes / (sizes + _HALF_KNOWN)
    likeness = cosines / np.sqrt(known[table].prod(axis=1))
    alike = np.flatnonzero(likeness >= _FORMAL_NAME)
    pull = cosines * np.sqrt(known[table[:, 1]])  # or two strays would only find each other
    order = alike[np.lexsort((-pull[alike], -table[alike, 0]))].tolist()  # the largest first
    homes: dict[int, int] = {}
    for at in progress.track(order, "Merging variants of names", len(order)):
        small, large = pairs[at]
        # Or Eleanor Roosevelt could join "Roosevelt", and go on with it to Theodore.
        is_dead_end = large in homes and " " not in texts[large]
        if small in homes or is_dead_end:
            continue
        evidence = _Evidence(likeness[at], pairs[at] in listed, sizes[small], sizes[large])
        if _is_variant(name(small), name(large), evidence):
            homes[small] = homes.get(large, large)
    for small, large in homes.items():
        groups[large].members += groups[small].members
        groups[large].keys += groups[small].keys
    return [group for at, group in enumerate(groups) if at not in homes]


def _is_variant(ours: Name, theirs: Name, evidence: _Evidence) -> bool:
    likeness = evidence.likeness
    if likeness < _SAME_NAME:  # a country's history and its present have few clues in common
        is_place = ours.asked.kind == theirs.asked.kind == "place"
        return (
            is_place
            and ours.text.endswith(f" of {theirs.text}")
            and ours.is_same(theirs, surely=True)
        )
    has_more_words = set(name_words(theirs.text)) < set(name_words(ours.text))
    if has_more_words and not theirs.asked.kind and is_given_name(theirs.text.lower()):
        return False  # questions on "Charles" are about many people
    # Editors list broader terms freely, but transverse waves aren't all waves.
    least = _NARROWER_NAME if has_more_words else _LISTED_NAME
    if (evidence.is_listed and likeness >= least) or ours.is_same(theirs):
        return True
    if likeness < _NEAR_NAME:
        return False
    if has_more_words and _is_fuller(ours, theirs):
        return True
    if evidence.our_uses <= _STRAY and _is_garbled(ours.text, theirs.text):
        return True
    # "Gestalt", asked for as "this school", is Gestalt psychology.
    rare, usual = (ours, theirs) if evidence.our_uses <= evidence.their_uses else (theirs, ours)
    is_asked_alike = bool(ours.asked.described_as & theirs.asked.described_as)
    is_clipped = len(rare.text) < len(usual.text) and usual.asked.kind != "person"
    return is_asked_alike and is_clipped and usual.takes(rare, surely=True)


def _is_fuller(longer: Name, shorter: Name) -> bool:
    """More than a player could add unchecked: "Caesar Augustus", "Suez Canal Crisis"."""
    if longer.asked.kind not in ("", shorter.asked.kind):
        return False
    if longer.asked.kind == "work":
        return longer.takes(shorter, surely=True)
    own = tokenize(longer.text)
    added = [word for word in own if word.text not in name_key(shorter.text).split()]
    if any(
        word.is_number or not word.capital or word.text in ("and", "lady", "mrs") for word in added
    ):
        return False
    return longer.asked.kind == "person" or (own[0] not in added and own[-1] not in added)


def _is_garbled(name: str, other: str) -> bool:
    """Worse than a player would get away with, as in "Gottfried Liebiniz". Not so "osteoclasts"."""
    ours, theirs = name_key(name).split(), name_key(other).split()
    odd = set(ours) - set(theirs)
    is_no_word = bool(odd) and all(word.isalpha() and is_rare(word) for word in odd)
    is_near = OSA.normalized_similarity(" ".join(ours), " ".join(theirs)) > 0.84
    return is_no_word and is_near and not name.islower()


def _commonest_name(group: Group, mentions: Sequence[Mention]) -> str:
    names = [mentions[member].name for member in group.members[:_QUESTIONS_READ]]
    return max(names, key=lambda name: (not name.isupper(), names.count(name)))


def _listed_pairs(groups: list[Group], mentions: Sequence[Mention]) -> Iterator[tuple[int, int]]:
    """Those where a fair share of one group's lines give the other's name as their own."""
    listing: dict[str, list[int]] = defaultdict(list)
    for at, group in enumerate(groups):
        lined = [mentions[member] for member in group.members if mentions[member].is_written]
        counts = Counter(key for mention in lined for key in _listed_keys(mention, group))
        for key, count in counts.items():
            if count > 1 or len(lined) <= _FEW_LINES:
                listing[key].append(at)
    for at, group in enumerate(groups):
        for other in listing.get(next(iter(group.keys)), ()):
            yield min(at, other), max(at, other)


def _listed_keys(mention: Mention, group: Group) -> set[str]:
    names = line_names(mention.line)[0 if mention.page else 1 :]
    if group.kind == "place":  # "Paris, France"
        names += (mention.name.partition(",")[0],)
    return set(map(name_key, names))


def _similar_pairs(texts: list[str]) -> Iterator[tuple[int, int]]:
    """A quick choice of the pairs worth asking about: one name's words are nearly all in the other."""
    cores = [_core(_MAKER.sub(r"\1", text)) for text in texts]
    holders: dict[str, list[int]] = defaultdict(list)
    blocks: dict[str, list[int]] = defaultdict(list)
    namesakes: dict[tuple[str, str], list[int]] = defaultdict(list)
    for at, core in enumerate(cores):
        for word in core:
            holders[word].append(at)
        blocks["".join(core)].append(at)  # spacing doesn't count
        if len(core) == 1 and len(core[0]) > 4:
            blocks[f"{core[0][:3]} {len(core[0]) // 4}"].append(at)
        if len(core) > 1 and texts[at][0].isupper():  # Andy and Andrew Warhol
            namesakes[core[0][0], core[-1]].append(at)
    for block in namesakes.values():
        yield from combinations(block[-_FEW_NAMESAKES:], 2)
    for block in blocks.values():
        for small, large in combinations(block[-_LARGEST_BLOCK:], 2):
            if _are_near("".join(cores[small]), "".join(cores[large])):
                yield small, large
    for at, core in enumerate(cores):
        rarest = sorted(core, key=lambda word: len(holders[word]))[:2]
        for other in {other for word in rarest for other in holders[word][-_LARGEST_BLOCK:]}:
            if len(cores[other]) >= len(core) and _is_within(core, cores[other]):
                yield min(at, other), max(at, other)


def _core(name: str) -> list[str]:
    """A name's words, without those that come and go."""
    own = name_key(name).split()
    return [word.removesuffix("s") for word in own if word not in _LOOSE] or own


def _is_within(core: list[str], other: list[str]) -> bool:
    lacking = [word for word in core if word not in other]
    if len(lacking) > 1 and not all(len(word) == 1 for word in lacking):
        return False
    spare = [word for word in other if word not in core]
    return all(any(_are_near(word, each) for each in spare) for word in lacking)


def _are_near(first: str, second: str) -> bool:
    if first[0] != second[0]:
        return first == second[1:] or second == first[1:]
    is_short_form = first.startswith(second) or second.startswith(first)
    return (
        is_short_form
        or OSA.distance(first, second, score_cutoff=3) <= max(len(first), len(second)) / 2.5
    )


def _cosines(pairs: NDArray[np.int64], profiles: sparse.csr_array) -> NDArray[np.float32]:
    chunks = np.array_split(pairs, len(pairs) // 5000 + 1)
    return np.concatenate(
        [(profiles[a] * profiles[b]).sum(axis=1) for a, b in (c.T for c in chunks)]
    )


def _profiles(groups: list[Group], mentions: Sequence[Mention]) -> sparse.csr_array:
    numbers = numbering()

    def words_used(group: Group) -> Iterator[int]:
        """A word counts once for each question that has it."""
        each = (dict.fromkeys(words(mentions[member].text)) for member in group.members)
        telling = filterfalse(STOP_WORDS.__contains__, chain.from_iterable(each))
        return map(numbers.__getitem__, telling)

    counts = count_matrix(map(words_used, progress.track(groups, "Comparing answers", len(groups))))
    word_idf = idf(np.bincount(counts.indices), len(groups))
    counts.data = (1 + np.log(counts.data)) * word_idf[counts.indices]
    return unit_rows(counts)
