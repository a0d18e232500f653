"""Which questions of a set have the same answer, under any of its names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from quizmind.answers.lines import parse_line
from quizmind.answers.names import Mention, line_names, name_key, name_words, same_answer
from quizmind.answers.words.tokens import GREEK_LETTERS
from quizmind.answers.words.vocabulary import with_synonyms
from quizmind.questions import LONGEST_QUESTION
from quizmind.text.referents import kind_of
from quizmind.tossups.guesser import Guesser
from quizmind.tossups.trained import Model

_MOST_COMPARED = 40  # answers that share a word with one


class Known(NamedTuple):
    """What a model makes of a question's answer."""

    number: int = -1  # of the answer that its line names
    guess: int = -1  # of the one that its clues point to
    past_lines: Sequence[str] = ()  # of that guess

    @classmethod
    def of(cls, model: Guesser, mention: Mention) -> "Known":
        if not isinstance(model, Model):
            return cls()
        [(_, ranking)] = model.rank([mention.text[:LONGEST_QUESTION]], 1)
        guess = int(ranking.answers[0])
        return cls(model.identify(mention, loosely=False), guess, model.answers[guess].lines)


def same_answers(mentions: Sequence[Mention], known: Sequence[Known]) -> list[list[int]]:
    """For each mention, the places of the others with its answer."""
    numbers = [each.number for each in known]
    pairs = {
        (first, second)
        for first, second in set(_pairs_to_compare(mentions, numbers))
        if _is_repeat(mentions[first], mentions[second], {numbers[first], numbers[second]})
    }
    same: list[set[int]] = [set() for _ in mentions]
    for first, second in (*pairs, *_pairs_in_disguise(mentions, known)):
        same[first].add(second)
        same[second].add(first)
    return [sorted(others) for others in same]


def _pairs_in_disguise(
    mentions: Sequence[Mention], known: Sequence[Known]
) -> Iterator[tuple[int, int]]:
    """The clues for "Cassius Clay" point to Muhammad Ali, for whom past editors took that name."""
    holders = defaultdict(list)
    for at, each in enumerate(known):
        holders[each.number].append(at)
    for at, (mention, (number, guess, lines)) in enumerate(zip(mentions, known, strict=True)):
        others = holders[guess][:_MOST_COMPARED] if 0 <= guess != number else []
        if others and not _is_symbol(mention.name) and any(_takes(line, mention) for line in lines):
            yield from ((at, other) for other in others if _may_be_one(mention, mentions[other]))


def _takes(line: str, mention: Mention) -> bool:
    """Whether a line gives that very name, and not just a looser one."""
    forms = (form for form in parse_line(line).accepts if not form.more)
    return name_key(mention.name) in {name_key(form.text) for form in forms}


def _may_be_one(first: Mention, second: Mention) -> bool:
    return len({kind_of(first.text), kind_of(second.text)} - {""}) < 2


def _is_repeat(first: Mention, second: Mention, numbers: set[int]) -> bool:
    if not _may_be_one(first, second):
        return False
    is_one_number = len(numbers) == 1 and -1 not in numbers
    if name_key(first.name) == name_key(second.name):
        # The model tells two Johnsons apart by their clues.
        is_surname = " " not in first.name and not first.name.islower()
        are_namesakes = is_surname and len(numbers - {-1}) == 2
        return is_one_number or (not are_namesakes and same_answer(first, second))
    if _is_symbol(first.name) or _is_symbol(second.name):
        return False  # "G" stands for too much
    ours, theirs = set(name_words(first.name)), set(name_words(second.name))
    # Training may have merged the Columbia River with the space shuttle Columbia.
    if is_one_number and not (ours & theirs and ours - theirs and theirs - ours):
        return True
    if _lists(first, second.name) or _lists(second, first.name):
        return True
    # The model may have Burma beside Myanmar, but it knows Henry II of France from England's.
    are_told_apart = len(numbers - {-1}) == 2 and bool(ours & theirs)
    return not are_told_apart and same_answer(_by_main_name(first), _by_main_name(second))


def _lists(mention: Mention, name: str) -> bool:
    """Whether a line gives that name as another for its answer, perhaps with a middle name."""
    given = name_key(name).split()
    # The state in "Los Angeles, California [or L.A., California]" is no name for the city.
    others = (other for other in line_names(mention.line)[1:] if f", {other}" not in mention.name)
    for alias in (name_key(other).split() for other in others):
        shorter, longer = sorted((given, alias), key=len)
        if shorter == longer or shorter == [longer[0], longer[-1]]:
            return True
    return False


def _by_main_name(mention: Mention) -> Mention:
    return mention._replace(line=mention.name)


def _is_symbol(name: str) -> bool:
    return name.isalpha() and (len(name) == 1 or name.lower() in GREEK_LETTERS)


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
