"""Questions of one packet or set that have the same answer, under any of its names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from quizmind.answers.asked import asked_by
from quizmind.answers.names import Mention, line_names, name_words, same_answer

_MOST_COMPARED = 40  # answers that share a word with one


def repeats(mentions: Sequence[Mention], numbers: Sequence[int]) -> list[list[int]]:
    """For each mention, the places of the others with its answer. ``numbers`` are a model's, or -1."""
    kinds = [asked_by(mention.text).kind for mention in mentions]
    same: list[set[int]] = [set() for _ in mentions]
    for first, second in set(_pairs_to_compare(mentions, numbers)):
        is_known_as_one = numbers[first] == numbers[second] >= 0
        is_of_one_kind = len({kinds[first], kinds[second]} - {""}) < 2
        if is_of_one_kind and (is_known_as_one or same_answer(mentions[first], mentions[second])):
            same[first].add(second)
            same[second].add(first)
    return [sorted(others) for others in same]


def _pairs_to_compare(
    mentions: Sequence[Mention], numbers: Sequence[int]
) -> Iterator[tuple[int, int]]:
    """Those with one number, or where one has the rarest word of a name of the other."""
    names = [list(map(name_words, line_names(mention.line))) for mention in mentions]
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
