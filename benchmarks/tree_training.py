"""What training costs: the `train` command from a cold parse cache, and an epoch of each cell.

python benchmarks/tree_training.py history
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import quizmind
from quizmind.text.default_parser import default_parser

MODELS = ["tree-lstm", "dt-rnn", "tree-lstm-rel", "tree-lstm-tensor"]


def cold_command(folder):
    with tempfile.TemporaryDirectory() as cache:
        Path(cache, default_parser().name).symlink_to(default_parser())
        files = [folder / "train.jsonl.gz", "--dev", folder / "dev.jsonl.gz"]
        options = ["--model", "tree-lstm", "--out", Path(cache, "model")]
        started = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "quizmind", "train", *files, *options],
            env=os.environ | {"QUIZMIND_CACHE": cache},
            check=True,
        )
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**20
    print(f"train, cold parse cache: {time.perf_counter() - started:.0f} s, {peak:.2f} GB")


def epochs(folder, base):
    seconds = {}
    for name in MODELS:
        recipe = {"base": base, "epochs": 3, "start": "parser", "classifier": "answers"}
        recipe |= {"dimension": 100} if base == "paper" else {}
        history = quizmind.train(folder / "train.jsonl.gz", name, recipe=recipe).scorer.history
        seconds[name] = min(epoch["seconds"] for epoch in history["epochs"])
        ratio = seconds[name] / seconds["tree-lstm"]
        print(f"{base} recipe, {name}: {seconds[name]:.2f} s an epoch, {ratio:.2f} times tree-lstm")


if __name__ == "__main__":
    cold_command(Path(sys.argv[1]))
    for base in ("default", "paper"):
        epochs(Path(sys.argv[1]), base)
