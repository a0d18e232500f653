"""The quiz bowl paper's Figure 5: parse trees, coloured by each node's score for an answer."""

import math
import textwrap
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from quizmind.errors import QuizmindError
from quizmind.runtime.outputs import Outputs
from quizmind.runtime.pictures import check_picture, save_picture
from quizmind.runtime.places import Source
from quizmind.text.parsing import depth
from quizmind.text.words import words
from quizmind.tossups.trained import Model
from quizmind.tossups.training.family import ScoredTree
from quizmind.tossups.training.prefixes import clues_of

MOST_WORDS = 100  # in a sentence
MOST_SENTENCES = 15

_PAGE, _ROW, _STEP, _LETTER, _TITLE = 14, 0.27, 0.3, 0.075, 0.75  # inches
_LONGEST_WORD = 40


def explain(
    model: Model, text: str, path: Source, answer: str | None = None, *, overwrite: bool = False
) -> str:
    """Draw a text's parse trees, coloured by each node's score. Returns the answer's name.

    Args:
        model: A tree model or "ensemble".
        text: Up to 15 sentences.
        path: A .png, .svg or .pdf file.
        answer: The answer to score for. By default, the best guess.
        overwrite: Allows a file that isn't an earlier picture.
    """
    check_picture(Path(path), Outputs(overwrite=overwrite))
    clues = clues_of(text)
    if not 0 < len(clues) <= MOST_SENTENCES or any(len(words(c)) > MOST_WORDS for c in clues):
        raise QuizmindError(
            f"a drawing takes 1 to {MOST_SENTENCES} sentences of up to {MOST_WORDS} words. "
            "Give one question, or a part of it."
        )
    if answer is None:
        [(_, ranking)] = model.rank([text], 1)
        number = int(ranking.answers[0])
    else:
        number = model.answers.named(answer)
    trees = model.scorer.scored_trees(clues, [number] * len(clues))
    if not trees:
        raise QuizmindError(
            f"this {model.name} has no parse trees to draw. Use a tree model such as tree-lstm, or "
            "an ensemble of a small set."
        )
    name = model.answers[number].name
    figure = draw_trees([(f"Sentence {at}", tree) for at, tree in enumerate(trees, 1)], name)
    save_picture(figure, Path(path))
    return name


def draw_trees(panels: Sequence[tuple[str, ScoredTree]], answer: str) -> Figure:
    """Each tree reads from top to bottom, with a word to the right of its head."""
    height = max(len(tree.words) for _, tree in panels)
    width = max(
        _STEP * depth(tree.heads, node) + _LETTER * (min(len(word), _LONGEST_WORD) + 18)
        for _, tree in panels
        for node, word in enumerate(tree.words)
    )
    rows = math.ceil(len(panels) / max(_PAGE // width, 1))
    columns = math.ceil(len(panels) / rows)
    size = max(columns * (width + 0.2), 5.5), rows * (_ROW * height + _TITLE) + 1
    figure = Figure(figsize=size, layout="constrained")
    reach = max(abs(score) for _, tree in panels for score in tree.scores) or 1
    colours = ScalarMappable(Normalize(-reach, reach), "RdBu")
    for at, (title, tree) in enumerate(panels, 1):
        axes = figure.add_subplot(rows, columns, at)
        axes.set(xlim=(-0.1, size[0] / columns - 0.3), ylim=(height - 0.4, -0.6))
        axes.set_title(textwrap.fill(title, 40), fontsize=10, loc="left", parse_math=False)
        axes.set_axis_off()
        _draw_tree(axes, tree, colours)
    bar = figure.colorbar(
        colours, ax=figure.axes, location="bottom", shrink=min(4 / size[0], 1), aspect=30, pad=0.01
    )
    bar.set_label(textwrap.fill(f"Each node's score for {answer}", 60), parse_math=False)
    return figure


def _draw_tree(axes: Axes, tree: ScoredTree, colours: ScalarMappable) -> None:
    lefts = [_STEP * depth(tree.heads, node) for node in range(len(tree.words))]
    fills = colours.to_rgba(np.array(tree.scores))
    for row, (word, head, relation, score) in enumerate(zip(*tree, strict=True)):
        if head >= 0:
            stem = lefts[head] + _STEP / 3
            axes.plot([stem, stem, lefts[row]], [head, row, row], color="0.55", linewidth=0.8)
        red, green, blue, _ = fill = tuple(fills[row])
        label = axes.text(
            lefts[row],
            row,
            word[:_LONGEST_WORD],
            color="black" if 0.3 * red + 0.6 * green + 0.1 * blue > 0.5 else "white",
            bbox={"boxstyle": "round,pad=0.22", "fc": fill, "ec": "0.55", "lw": 0.5},
            fontsize=9,
            va="center",
            parse_math=False,
        )
        axes.annotate(
            f"{score:.2f}  {relation if head >= 0 else 'root'}",
            (1, 0.5),
            (6, 0),
            xycoords=label,
            textcoords="offset points",
            color="0.35",
            fontsize=7.5,
            va="center",
        )
