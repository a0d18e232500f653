"""Two questions of a set that share a clue, or of which one gives the other's answer away."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from quizmind.answers.names import name_key
from quizmind.answers.words.dictionary import is_everyday, uses
from quizmind.rules.phrases import FOR_POINTS
from quizmind.text.words import STOP_WORDS, fold, stem, terms, words
from quizmind.tossups.checks.flags import LOOK, MINOR, Flag, Spot, quoted
from quizmind.tossups.checks.naming import Wording, said_in, wordings
from quizmind.tossups.checks.packets import Item

_FORMULA = re.compile(
    rf"{FOR_POINTS.pattern}(?: each)?|\b(?i:name|identify|give|answer) (?=th(?:is|ese|e following))"
    r"|\b[Tt]h(?:is|ese) [\w-]+|\b(?i:description acceptable|two answers required|title|titular)\b"
)
_MOST_HOLDERS = 40  # clues with one term, or questions with one answer, that are compared
_MOST_CLUES = 20  # of one question
_WORDS_NAMED = 3
# A term weighs from 0 for "time" to 1 for a name that no dictionary lists.
_SAME_CLUE = 3.3  # the weight that two clues share
_SAME_CLUE_SHARE = 0.6  # of the lighter one's
_SAME_FACT = 1.5
_SAME_NAME = 0.65
_TELLING = 0.5


class _Clue(NamedTuple):
    item: int
    text: str
    terms: frozenset[str]


class SharedClue(NamedTuple):
    first: str
    second: str
    words: list[str]


class Overlaps:
    """``repeats`` lists, for each item, the others that have its answer."""

    def __init__(self, items: Sequence[Item], repeats: Sequence[Sequence[int]]) -> None:
        self._items, self._repeats = items, repeats
        self._clues: list[_Clue] = []
        self._holders: dict[str, list[int]] = defaultdict(list)
        self._own: list[list[_Clue]] = [[] for _ in items]
        commonest: Counter[str] = Counter()
        for at, item in enumerate(items):
            for text in item.clues:
                telling = [w for w in words(_FORMULA.sub(" ", text)) if w not in STOP_WORDS]
                clue = _Clue(at, text, frozenset(map(stem, telling)))
                for word in telling:
                    commonest[stem(word)] = max(commonest[stem(word)], uses(word), uses(stem(word)))
                for term in clue.terms:
                    self._holders[term].append(len(self._clues))
                self._clues.append(clue)
                self._own[at].append(clue)
        self._weights = {
            term: _weight(count, len(self._holders[term])) for term, count in commonest.items()
        }

    def flags(self) -> Iterator[Flag]:
        """One for each pair of questions with different answers."""
        places = {item: at for at, item in enumerate(self._items)}
        # Where each of two names the other's answer, it is the first that does the harm.
        reveals = sorted(self._reveals(), key=lambda flag: (-flag.weight, places[flag.item]))
        seen = set()
        for flag in (*self._same_clues(), *reveals):
            pair = frozenset(spot.item.entry for spot in flag.spots)
            if len(pair) > 1 and pair not in seen:
                seen.add(pair)
                yield flag

    def shared_clue(self, first: int, second: int) -> SharedClue | None:
        """Of two items with one answer. There, one rare name in common is enough."""
        name = {term for at in (first, second) for term in terms(self._items[at].mention.name)}
        best, found = _SAME_NAME, None
        for ours, theirs in product(
            self._own[first][:_MOST_CLUES], self._own[second][:_MOST_CLUES]
        ):
            shared = (ours.terms & theirs.terms) - name
            is_copy = bool(shared) and ours.terms == theirs.terms
            weight = self._weigh(frozenset(t for t in shared if self._weights[t] > _TELLING))
            if weight + is_copy > best:
                best = weight + is_copy
                found = SharedClue(ours.text, theirs.text, self._rarest(ours.text, shared))
        return found

    def _same_clues(self) -> Iterator[Flag]:
        for at, clue in enumerate(self._clues):
            rarest = sorted(clue.terms, key=lambda term: (len(self._holders[term]), term))
            shared = [term for term in rarest if len(self._holders[term]) > 1][:6]
            holders = {n for term in shared for n in self._holders[term][:_MOST_HOLDERS] if n < at}
            earlier = (self._clues[n] for n in sorted(holders))
            if first := next((other for other in earlier if self._is_same(clue, other)), None):
                here, there = self._items[clue.item], self._items[first.item]
                detail = (
                    f"{quoted(clue.text)} in {here.place} repeats {quoted(first.text)} in "
                    f"{there.place} ({there.mention.name})."
                )
                spots = Spot(here, clue.text), Spot(there, first.text)
                yield Flag("clue", detail, LOOK + 0.8, spots)

    def _is_same(self, first: _Clue, second: _Clue) -> bool:
        if self._items[first.item].entry is self._items[second.item].entry:
            return False
        if self._has_one_answer(first.item, second.item):
            return False  # the repeat's own flag tells of it
        shared = self._weigh(first.terms & second.terms)
        share = shared / max(min(self._weigh(first.terms), self._weigh(second.terms)), 1e-9)
        is_copy = first.terms == second.terms and len(first.terms) > 4
        return is_copy or (shared >= _SAME_CLUE and share >= _SAME_CLUE_SHARE)

    def _has_one_answer(self, first: int, second: int) -> bool:
        names = {name_key(self._items[at].mention.name) for at in (first, second)}
        return second in self._repeats[first] or len(names) == 1

    def _reveals(self) -> Iterator[Flag]:
        for at, item in enumerate(self._items):
            for wording in (each for each in wordings(item.mention) if each.form.is_synonym):
                name = [term for word in wording.required for term in terms(word.written)]
                holders = min((self._holders.get(term, []) for term in name), key=len, default=[])
                for clue in (self._clues[n] for n in holders[:_MOST_HOLDERS]):
                    is_another = not self._has_one_answer(at, clue.item)
                    if is_another and (flag := self._reveal(clue, at, wording)):
                        yield flag

    def _reveal(self, clue: _Clue, at: int, wording: Wording) -> Flag | None:
        """Names come up all the time. It takes a fact that both give, or a rare name just before."""
        item, holder = self._items[at], self._items[clue.item]
        name = frozenset(term for word in wording.name for term in terms(word.written))
        # To whoever heard it, the clue also says its own answer.
        told = (clue.terms | set(terms(holder.mention.name))) - name
        fact = max(self._own[at], key=lambda own: self._weigh(own.terms & told), default=None)
        has_fact = fact is not None and self._weigh(fact.terms & told) >= _SAME_FACT
        is_near = holder.entry.packet == item.entry.packet
        if not (has_fact or (is_near and _is_heard_first(holder, item) and _is_rare(wording))):
            return None
        saying = said_in(clue.text, wording)
        if not (saying and saying.is_exact) or saying.is_in_another_name:
            return None
        detail = f"{quoted(clue.text, saying.text)} in {holder.place} says “{saying.text}”, the answer to {item.place}"
        if fact and has_fact:
            detail += f", along with its clue {quoted(fact.text)}"
        weight = LOOK + 0.1 * is_near if has_fact else MINOR + 0.8
        return Flag("reveal", f"{detail}.", weight, (Spot(holder, clue.text), Spot(item)))

    def _rarest(self, clue: str, shared: frozenset[str]) -> list[str]:
        """As the clue has them."""
        rarest = sorted(shared, key=lambda term: (-self._weights[term], term))[:_WORDS_NAMED]
        written = {stem(fold(word)): word for word in re.findall(r"[^\W_]+", clue)}
        return [word for term, word in written.items() if term in rarest] or rarest

    def _weigh(self, shared: frozenset[str]) -> float:
        return math.fsum(self._weights[term] for term in shared)


def _weight(dictionary_uses: int, holders: int) -> float:
    """Less for a word that is common in English, or in this set."""
    in_english = 1 - math.log10(1 + dictionary_uses / 100) / 4
    return max(in_english, 0) / math.pow(max(holders / 4, 1), 0.3)


def _is_heard_first(first: Item, second: Item) -> bool:
    """The nth bonus is read after the nth tossup, or later."""

    def turn(item: Item) -> tuple[int, int]:
        number = re.search(r"\d{1,4}", item.entry.label)
        return int(number[0]) if number else 0, item.part

    return turn(first) < turn(second)


def _is_rare(wording: Wording) -> bool:
    required = wording.required
    is_name = all(word.capital for word in required)
    if len(required) == 1:
        is_a_first_name = wording.is_a_person and required[0].text != wording.name[-1].text
        is_name = is_name and not is_a_first_name and not is_everyday(required[0].text)
    return wording.is_main and is_name
