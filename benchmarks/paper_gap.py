"""Why the paper's recipe falls short of the paper's figures: one suspect at a time, on dev.

    python benchmarks/paper_gap.py vectors quizbowl OUT    word2vec on the archive's text, by subject
    python benchmarks/paper_gap.py trees quizbowl OUT      tree-lstm, with 15 epochs
    python benchmarks/paper_gap.py bags quizbowl OUT       bow and bow-dt

OUT holds the vectors, which `claims.py` uses too. Prints rows of a Markdown table.
"""

import sys
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch

import torch
from sklearn.preprocessing import normalize

import quizmind
from quizmind.text.cleaning import clean
from quizmind.text.vectors import train_word2vec, vector_file_content
from quizmind.text.words import STOP_WORDS, fold, words
from quizmind.tossups.paper import bags, lexicon, trainer

SETS = ["history", "literature"]


def trained(folder, model, changes, vectors=None):
    files = {"questions": folder / "train.jsonl.gz", "dev": folder / "dev.jsonl.gz"}
    recipe = {"base": "paper", "epochs": 15, **changes}
    return quizmind.train(model=model, recipe=recipe, vectors=vectors, library=False, **files)


def write_vectors(data, out):
    """From the questions' text alone, in the model's own words and names. No answer line is used."""
    archive = [
        tossup
        for name in ("qanta", "qbreader")
        for tossup in quizmind.read(data / "archive" / f"{name}.jsonl.gz")
    ]
    for name in SETS:
        table = trained(data / name, "tree-lstm", {"epochs": 1}).scorer.lexicon
        keys = ["_".join(words(entry.partition(" #")[0])) for entry in table.entries]
        texts = [
            [keys[row] for _, row in table.spans(words(clean(tossup.text))) if keys[row]]
            for tossup in archive
            if tossup.category.lower() == name
        ]
        vectors = train_word2vec(texts, 100, epochs=10, window=15, min_count=1)
        (out / f"{name}.bin").write_bytes(vector_file_content(vectors, out / f"{name}.bin"))
        print(name, len(texts), "tossups", flush=True)


def unweighted_loss(right, wrong, answer_count):
    return (wrong - right + 1).relu().sum(1).mean()


def first_violation_loss(right, wrong, answer_count):
    """Weston's WARP: only the first wrong answer inside the margin counts, and its place gives the rank."""
    margins = (wrong - right + 1).relu()
    first = (margins > 0).float().argmax(1)
    harmonic = (1 / torch.arange(1, answer_count)).cumsum(0)
    weights = harmonic[(answer_count - 1) // (first + 1) - 1]
    return (weights * margins.gather(1, first[:, None])[:, 0]).mean()


def own_rows(answers, entries=lexicon._answer_entries):
    return [f"{entry} #{number}" for number, entry in enumerate(entries(answers))]


def with_features(of_edge):
    def features(sentences, parses):
        found = [set(words(sentence)) - STOP_WORDS for sentence in sentences]
        for bag, parse in zip(found, parses, strict=True):
            edges = zip(map(fold, parse.words), parse.relations, strict=True)
            bag.update(
                of_edge(word, relation) for word, relation in edges if word not in STOP_WORDS
            )
        return found

    return patch.object(bags, "_bags", features)


def at_unit_length(*arguments, indicators=bags._indicators):
    return normalize(indicators(*arguments).astype(float))


def tree_suspects():
    """Each one's name, changes to the recipe, patch to the code, and whether it takes the vectors."""
    yield "None", {}, None, False
    yield "word2vec on the archive's text", {}, None, True
    yield "The same, started short", {"vector_length": 0.3}, None, True
    yield "Own word2vec, started long", {"start_length": 2}, None, False
    yield "Answers apart from words", {}, patch.object(lexicon, "_answer_entries", own_rows), False
    yield "No names joined", {"join_names": False}, None, False
    yield "No rank weight", {}, patch.object(trainer, "warp_loss", unweighted_loss), False
    yield "First violation", {}, patch.object(trainer, "warp_loss", first_violation_loss), False
    yield "10 wrong answers", {"wrong_answers": 10}, None, False
    yield "All wrong answers", {"wrong_answers": 1000}, None, False
    yield "No resets", {"reset_every": 0}, None, False
    yield "Weighted pooling", {"pooling": "weighted"}, None, False
    yield "C = 1", {"C": 1}, None, False
    yield "C = 100", {"C": 100}, None, False


def bag_suspects():
    for model in ("bow", "bow-dt"):
        yield model, "As it is", {}, None
        yield model, "Unit length", {}, patch.object(bags, "_indicators", at_unit_length)
        yield model, "Sentences", {"bag_examples": "sentences"}, None
    yield "bow-dt", "No weight dropped", {}, patch.object(bags, "_SMALLEST_WEIGHT", 0)
    yield "bow-dt", "Word and relation", {}, with_features("{} {}".format)
    yield "bow-dt", "Relation alone", {}, with_features(" {1}".format)


def measured(folder, model, changes, patched, vectors=None):
    with patched or nullcontext():
        guesser = trained(folder, model, changes, vectors)
        accuracy = quizmind.evaluate(guesser, folder / "dev.jsonl.gz", buzzing=False).accuracy
    return " / ".join(f"{100 * figure.value:.1f}" for figure in accuracy.values())


def trees(data, out):
    for name, changes, patched, takes_vectors in tree_suspects():
        cells = [
            measured(
                data / n, "tree-lstm", changes, patched, out / f"{n}.bin" if takes_vectors else None
            )
            for n in SETS
        ]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def bags_of_words(data, out):
    for model, name, changes, patched in bag_suspects():
        cells = [measured(data / n, model, changes, patched) for n in SETS]
        print(f"| {model} | {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    study, data, out = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    out.mkdir(parents=True, exist_ok=True)
    print("Pos 1 / Pos 2 / Full / Question / Sentence, on", " and ".join(SETS))
    {"vectors": write_vectors, "trees": trees, "bags": bags_of_words}[study](data, out)
