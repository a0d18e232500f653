"""Samples of the archive's canonical answers, to label for wrong and missed merges.

    python benchmarks/grouping.py archive

Prints 100 names that were merged into an answer of another name, and 100 answers of a single
tossup with the names nearest to theirs. Both samples are drawn by question, with seed 1.
"""

import random
import sys
from collections import Counter

from rapidfuzz import fuzz, process

import quizmind
from quizmind.answers.names import name_key
from quizmind.tossups.training.examples import label_examples, to_examples

answers, examples = label_examples(to_examples(quizmind.read(sys.argv[1])))
rng, sizes = random.Random(1), Counter(example.label for example in examples)
lined = [example for example in examples if not example.page]
merged = [e for e in lined if name_key(e.mention.name) != name_key(answers[e.label].name)]
alone = [e for e in lined if sizes[e.label] == 1 and e.type == "tossup"]
tossups = sum(example.type == "tossup" for example in lined)
print(
    f"{len(answers):,} answers. Merged under another name: {len(merged) / len(lined):.1%} of lines."
)
for example in rng.sample(merged, 100):
    print(f"{example.mention.name[:50]} => {answers[example.label].name[:50]}")
print(f"Alone: {len(alone) / tossups:.1%} of tossups with answer lines.")
names = [answer.name for at, answer in enumerate(answers.answers) if sizes[at] > 1]
for example in rng.sample(alone, 100):
    name = answers[example.label].name
    near = process.extract(name, names, scorer=fuzz.token_sort_ratio, processor=str.lower, limit=2)
    print(f"{name[:50]} ~ {'; '.join(found[:35] for found, _, _ in near)}")
