"""The rows of a tree model's word table: words, joined names and answers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from quizmind.answers.canonical import AnswerSet
from quizmind.nn.forest import Tree
from quizmind.text.parsing import Parse, depth
from quizmind.text.words import STOP_WORDS, fold, words
from quizmind.tossups.paper.network import UNKNOWN, Sentences
from quizmind.tossups.training.recipe import Recipe

_ANSWER = "@"  # starts an answer's entry; parses hold no token of punctuation alone
_LONGEST_NAME = 10  # tokens
_START = 5  # letters, which "Persia" shares with "Persians"
_PRONOUNS = {"he", "she", "his", "her", "it", "its"}


class Reading(NamedTuple):
    tree: Tree
    bag: list[int]
    node_texts: list[str]
    node_of_bag: list[int]


class Lexicon:
    """An entry is a word ("clay"), a name ("war hawk") or an answer ("@ henry clay").

    In a tree, a name or an answer's mention becomes one node. With ``spell_out``, the bag also
    takes a name's own words, and takes those in place of a mention: a question that mentions
    an answer is about something else, which the answer's vector would hide. The bag also takes
    any *hints* that have an entry: a word's start ("~ persi"), or the kind of answer ("? poet").
    """

    def __init__(self, entries: list[str], relations: list[str], spell_out: bool) -> None:
        self.entries, self.relations, self.spell_out = entries, relations, spell_out
        self.rows = {entry: row for row, entry in enumerate(entries)}
        self._relations = {relation: number for number, relation in enumerate(relations)}
        self._phrases: dict[str, int] = {}
        for row, entry in sorted(enumerate(entries), key=lambda item: is_answer(item[1])):
            if " " in entry and not entry.startswith(("~ ", "? ")):
                self._phrases[entry.removeprefix(f"{_ANSWER} ")] = row
        self._starts = {
            " ".join(parts[:end])
            for parts in map(str.split, self._phrases)
            for end in range(1, len(parts) + 1)
        }

    @classmethod
    def of(
        cls, parses: Sequence[Parse], answers: AnswerSet, relations: list[str], recipe: Recipe
    ) -> "Lexicon":
        """Row 0 is the unknown word, and the answers follow it in order."""
        counts = Counter(fold(word) for parse in parses for word in parse.words)
        if recipe.join_names:
            names = Counter(name for parse in parses for name in _capitalized_runs(parse))
            counts.update({name: n for name, n in names.items() if n >= recipe.min_name_count})
        if recipe.hints:
            folded = ([fold(word) for word in parse.words] for parse in parses)
            counts.update(hint for tokens in folded for _, hint in _hints(tokens))
        known = sorted(entry for entry, count in counts.items() if count >= recipe.min_count)
        return cls(["", *_answer_entries(answers), *known], relations, recipe.pooling == "weighted")

    def sentences(self, parses: Sequence[Parse]) -> Sentences:
        return Sentences.of([self.read(parse)[:2] for parse in parses])

    def read(self, parse: Parse) -> Reading:
        if not parse.words:
            return Reading(Tree([UNKNOWN], [-1], [0]), [], [""], [])
        tokens = [fold(word) for word in parse.words]
        spans = list(self.spans(tokens))
        node_of = [node for node, (span, _) in enumerate(spans) for _ in span]
        # Hanging a name from its highest token's head can't make a cycle.
        tops = [
            min(span, key=lambda token: depth(parse.heads, token)) if len(span) > 1 else span[0]
            for span, _ in spans
        ]
        tree = Tree(
            [row for _, row in spans],
            [node_of[parse.heads[top]] if parse.heads[top] >= 0 else -1 for top in tops],
            [self._relations.get(parse.relations[top], 0) for top in tops],
        )
        bag: list[tuple[int, int]] = []
        for node, (span, row) in enumerate(spans):
            entry = self.entries[row]
            if not (self.spell_out and is_answer(entry)):
                bag.append((row, node))
            if self.spell_out and " " in entry:
                bag += [(self.rows.get(tokens[token], UNKNOWN), node) for token in span]
        bag += [(self.rows.get(hint, UNKNOWN), node_of[token]) for token, hint in _hints(tokens)]
        bag = [(row, node) for row, node in bag if is_content(self.entries[row])]
        texts = [" ".join(parse.words[span.start : span.stop]) for span, _ in spans]
        return Reading(tree, [row for row, _ in bag], texts, [node for _, node in bag])

    def spans(self, tokens: list[str]) -> Iterator[tuple[range, int]]:
        """Cover the tokens from the left, taking the longest known phrase at each step."""
        start = 0
        while start < len(tokens):
            stop, row = start + 1, self.rows.get(tokens[start], UNKNOWN)
            phrase: list[str] = []
            for end in range(start, min(start + _LONGEST_NAME, len(tokens))):
                phrase += words(tokens[end])
                if (text := " ".join(phrase)) not in self._starts:
                    break
                if text in self._phrases:
                    stop, row = end + 1, self._phrases[text]
            yield range(start, stop), row
            start = stop


def is_answer(entry: str) -> bool:
    return entry.startswith(f"{_ANSWER} ")


def is_content(entry: str) -> bool:
    return bool(entry) and entry not in STOP_WORDS


def _answer_entries(answers: AnswerSet) -> list[str]:
    """A mention can't tell "Mercury (planet)" from "Mercury (element)", so neither gets it."""
    names = [" ".join(words(re.sub(r" \(.*\)$", "", answer.name))) for answer in answers.answers]
    uses = Counter(names)
    return [
        f"{_ANSWER} {name}" + ("" if uses[name] == 1 and is_content(name) else f" #{number}")
        for number, name in enumerate(names)
    ]


def _hints(tokens: list[str]) -> Iterator[tuple[int, str]]:
    for at, token in enumerate(tokens):
        if is_content(token):
            yield at, f"~ {token[:_START]}"
        if token in _PRONOUNS or (at and tokens[at - 1] in ("this", "these")):
            yield at, f"? {token}"


def _capitalized_runs(parse: Parse) -> Iterator[str]:
    for is_name, run in groupby(parse.words, lambda w: w[0].isupper() and is_content(fold(w))):
        tokens = list(run)
        if is_name and 1 < len(tokens) <= _LONGEST_NAME:
            yield " ".join(words(" ".join(tokens)))
