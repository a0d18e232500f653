"""Questions of one packet or set that have the same answer, under any of its names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from quizmind.answers.names import Mention, line_names, name_words, same_answer
from quizmind.answers.words.vocabulary import with_synonyms
from quizmind.text.referents import kind_of

_MOST_COMPARED = 40  # answers that share a word with one


def repeats(mentions: Sequence[Mention], numbers: Sequence[int]) -> list[list[int]]:
    """For each mention, the places of the others with its answer. ``numbers`` are a model's, or -1."""
    same: list[set[int]] = [set() for _ in mentions]
    for first, second in set(_pairs_to_compare(mentions, numbers)):
        if _is_repeat(mentions[first], mentions[second], {numbers[first], numbers[second]}):
            same[first].add(second)
            same[second].add(first)
    return [sorted(others) for others in same]


def _is_repeat(first: Mention, second: Mention, numbers: set[int]) -> bool:
    if -1 in numbers:
        return same_answer(first, second)
    if len(numbers) == 1:
        return len({kind_of(first.text), kind_of(second.text)} - {""}) < 2
    # The model tells two Johnsons apart by their clues. But it may also have Burma beside Myanmar.
    return set(name_words(first.name)).isdisjoint(name_words(second.name)) and same_answer(
        first, second
    )


def _pairs_to_compare(
    mentions: Sequence[Mention], numbers: Sequence[int]
) -> Iterator[tuple[int, int]]:
    """Those with one number, or where one has the rarest word of a name of the other."""
    names = [
        [name_words(name) for name in with_synonyms(line_names(mention.line))]
        for mention in mentions
    ]
    holders: dict[str | int, list[int]] = defaultdict(list)
    for at, own in enumerate(names):
        for word in {word for name in own for word in name}:
            holders[word].append(at)
        if numbers[at] >= 0:
            holders[numbers[at]].append(at)
    for at, own in enumerate(names):
        shared = ([word for word in name if len(holders[word]) > 1] for name in own)
        rarest = (min(name, key=lambda word: len(holders[word])) for name in shared if name)
        keys: list[str | int] = [numbers[at], *rarest]
        for key in keys:
            for other in holders[key][:_MOST_COMPARED]:
                if other != at:
                    yield min(at, other), max(at, other)
