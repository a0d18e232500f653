"""Trees a second, against two other child-sum Tree-LSTMs.

    python benchmarks/tree_speed.py history/train.jsonl.gz [--threads 1] [--json]

Each contender gets the same parsed sentences, prepared one tree at a time beforehand, and must
first give the same outputs, gradient and loss. The rivals come with `pip install ".[benchmarks]"`.
"""

import argparse
import json
import statistics
import time
import warnings
from unittest.mock import patch

import numpy as np
import torch
from tree_contenders import ANSWERS, D, DyNet, PublicModule, PytorchTreeLstm, Quizmind, Task

import quizmind
from quizmind.nn import RelationTreeLSTM, TensorTreeLSTM, TreeLSTM, products
from quizmind.nn.forest import Tree
from quizmind.text.cleaning import clean
from quizmind.text.parsing import load_parser
from quizmind.text.sentences import split_sentences

BATCH = 272
RIVALS = ("pytorch-tree-lstm", "dynet")
JOBS = {"passes": "Both passes", "hidden": "Inference", "train": "A training step"}


def read_task(path):
    parser, vocabulary = load_parser(), {}
    sentences = [s for q in quizmind.read(path) for s in split_sentences(clean(q.text))]
    trees = [
        Tree(
            [
                ANSWERS + vocabulary.setdefault(word.lower(), len(vocabulary))
                for word in parse.words
            ],
            parse.heads,
            [parser.relations.index(relation) for relation in parse.relations],
        )
        for parse in parser.parse_cached(sentences)
        if len(parse.words) > 1  # pytorch-tree-lstm can't take a tree without edges
    ]
    torch.manual_seed(0)
    cell, table = TreeLSTM(D, D), torch.randn(ANSWERS + len(vocabulary), D) / 3
    torch.nn.init.normal_(cell.b, std=0.1)
    labels = np.random.default_rng(0).integers(ANSWERS, size=len(trees))
    return Task(trees, labels, table, cell), len(parser.relations)


class BuiltAhead(Quizmind):
    """The most that building batches in another thread could gain."""

    def __init__(self, task, batches):
        super().__init__(task)
        built = {batch.tobytes(): Quizmind.forest(self, batch) for batch in batches}
        self.forest = lambda batch: built[batch.tobytes()]


class InBfloat16(Quizmind):
    def passes(self, batch):
        with self._rounded():
            super().passes(batch)

    def hidden(self, batch):
        with self._rounded():
            return super().hidden(batch)

    def _rounded(self):
        return patch.object(products, "_onednn", lambda a, b: (a.bfloat16() @ b.bfloat16()).float())


def differences(contenders, batch):
    """Each one's largest difference from the first, as a share of the largest value."""
    found = {}
    for name, each in contenders.items():
        h = each.hidden(batch).detach()
        each.passes(batch)
        found[name] = h, each.gradient().clone(), torch.tensor(each.train(batch))
    first = next(iter(found.values()))
    return {
        name: max(
            float((a - b).abs().max() / a.abs().max()) for a, b in zip(first, own, strict=True)
        )
        for name, own in found.items()
    }


def rates(contenders, job, batches, rounds):
    seconds = {name: [] for name in contenders}
    with torch.set_grad_enabled(job != "hidden"):
        for _ in range(rounds):  # taking turns spreads the machine's noise evenly
            for name, contender in contenders.items():
                step = getattr(contender, job)
                step(batches[-1])
                started = time.perf_counter()
                for batch in batches:
                    step(batch)
                seconds[name].append(time.perf_counter() - started)
    return {name: len(batches) * BATCH / statistics.median(own) for name, own in seconds.items()}


def operations_a_tree(contender, batches):
    """In the matrix products of both passes: one product forward and two backward."""
    total = 0
    for forest in map(contender.forest, batches):
        parents = forest.row_count - forest.levels[0].rows.stop
        total += 3 * 2 * D * D * (4 * len(forest.words) + 3 * parents + forest.row_count)
    return total / (len(batches) * BATCH)


def product_limit(size=1536):
    """Operations a second in a large float32 product, by the faster of PyTorch's two libraries."""
    square, seconds = torch.randn(size, size), []
    for multiply in [torch.mm, products.product] * 5:
        started = time.perf_counter()
        multiply(square, square)
        seconds.append(time.perf_counter() - started)
    return 2 * size**3 / min(seconds)


def measure(path, rounds):
    task, relations = read_task(path)
    rng, count = np.random.default_rng(0), len(task.trees)
    batches = [rng.choice(count, BATCH, replace=count < BATCH) for _ in range(10)]
    alike = {
        "quizmind": Quizmind(task),
        "quizmind.nn.TreeLSTM": PublicModule(task),
        "pytorch-tree-lstm": PytorchTreeLstm(task),
        "dynet": DyNet(task),
    }
    variants = {"bfloat16 products": InBfloat16(task), "built ahead": BuiltAhead(task, batches)}
    apart = differences(alike | variants, batches[0])
    if not max(apart[name] for name in alike) < 1e-3:
        raise SystemExit(f"The contenders disagree, so their speeds can't be compared: {apart}")
    cells = {
        "relation cell": Quizmind(task, RelationTreeLSTM(D, D, relations)),
        "tensor cell": Quizmind(task, TensorTreeLSTM(D, D, relations)),
    }
    by_job = {
        job: rates(alike | cells | ({} if job == "train" else variants), job, batches, rounds)
        for job in JOBS
    }
    rate, limit = by_job["passes"], product_limit()
    fastest = max(rate[name] for name in RIVALS)
    return {
        "speedup": rate["quizmind"] / fastest,
        "speedup_over": {name: rate["quizmind"] / rate[name] for name in RIVALS},
        "public_speedup": rate["quizmind.nn.TreeLSTM"] / fastest,
        "trees_per_second": rate,
        "inference_trees_per_second": by_job["hidden"],
        "training_trees_per_second": by_job["train"],
        "largest_difference": apart,
        "limit_gflops": limit / 1e9,
        "share_of_limit": rate["quizmind"] * operations_a_tree(alike["quizmind"], batches) / limit,
        "d": D,
        "batch": BATCH,
        "threads": torch.get_num_threads(),
    }


def show(report):
    columns = [report[f"{job}trees_per_second"] for job in ("", "inference_", "training_")]
    print(f"| Threads: {report['threads']} | {' | '.join(JOBS.values())} | Largest difference |")
    for name in columns[0]:
        cells = [
            f"{own[name]:,.0f} ({own[name] / max(map(own.get, RIVALS)):.1f}×)"
            if name in own
            else ""
            for own in columns
        ]
        apart = report["largest_difference"].get(name)
        print(f"| {name} | {' | '.join(cells)} | {'' if apart is None else f'{apart:.0e}'} |")
    print(f"{report['share_of_limit']:.0%} of the limit of {report['limit_gflops']:.0f} GFLOPS")


def main():
    options = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    options.add_argument("file")
    options.add_argument("--json", action="store_true")
    options.add_argument("--rounds", type=int, default=5)
    options.add_argument("--threads", type=int, default=torch.get_num_threads())
    arguments = options.parse_args()
    warnings.filterwarnings("ignore", "Sparse invariant checks")
    torch.set_num_threads(arguments.threads)
    report = measure(arguments.file, arguments.rounds)
    if arguments.json:
        print(json.dumps(report))
    else:
        show(report)


if __name__ == "__main__":
    main()
