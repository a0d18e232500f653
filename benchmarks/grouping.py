"""Samples of the archive's canonical answers, to label for splits and wrong merges.

    python benchmarks/grouping.py archive [--seed N]

Prints 300 of the 2,000 commonest answers, each with the other answers whose names and clues are nearest
to its own. Then 100 answer lines, drawn by question, that joined an answer of another name.
"""

import argparse
import random
import re
from collections import defaultdict

import numpy as np
from rapidfuzz import fuzz, utils
from sklearn.feature_extraction.text import TfidfVectorizer

import quizmind
from quizmind.answers.names import name_key
from quizmind.tossups.training.examples import label_examples, to_examples

DEBRIS = re.compile(
    r"[<>\[\]]|\b(?:accept|prompt|reject|ANSWER|underlined|word forms|Bonuses|Packet \d)\b"
)


def nearest(answers, examples, numbers):
    """This uses none of the grouping's own tests, so that it can find what they miss."""
    texts = defaultdict(list)
    for example in examples:
        texts[example.label].append(example.text)
    vectorizer = TfidfVectorizer(sublinear_tf=True, stop_words="english", dtype=np.float32)
    clues = vectorizer.fit_transform(" ".join(texts[number]) for number in range(len(answers)))
    for number, cosines in zip(numbers, (clues[numbers] @ clues.T).toarray(), strict=True):
        name, near = answers[number].name, []
        for other in np.argsort(-cosines)[1:150]:
            ratio = fuzz.token_set_ratio(name, answers[other].name, processor=utils.default_process)
            if cosines[other] > 0.45 or (ratio >= 80 and cosines[other] > 0.1):
                near.append(answers[other])
        yield answers[number], near[:5]


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    options.add_argument("source")
    options.add_argument("--seed", type=int, default=1)
    arguments = options.parse_args()
    answers, examples = label_examples(to_examples(quizmind.read(arguments.source)))
    rng = random.Random(arguments.seed)
    with_debris = [answer.name for answer in answers.answers if DEBRIS.search(answer.name)]
    print(f"{len(answers):,} answers. With tags or directions in their names: {with_debris}")
    commonest = sorted(range(len(answers)), key=lambda number: -answers[number].uses)[:2000]
    for answer, near in nearest(answers, examples, rng.sample(commonest, 300)):
        if near:
            others = "; ".join(f"{other.name[:45]} ({other.uses})" for other in near)
            print(f"{answer.name} ({answer.uses}) ~ {others}")
    lined = [example for example in examples if not example.page]
    merged = [e for e in lined if name_key(e.mention.name) != name_key(answers[e.label].name)]
    print(f"Under another name: {len(merged) / len(lined):.1%} of answer lines.")
    for example in rng.sample(merged, 100):
        print(f"{example.mention.name[:50]} => {answers[example.label].name[:50]}")
