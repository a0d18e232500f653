"""Where the model buzzes, beside where the players did."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from quizmind.pictures import save_picture
from quizmind.tossups.replay import Played, Replay

_MOST_PANELS = 6


def plot_replay(replay: Replay, path: Path) -> None:
    sets = sorted({each.tossup.set for each in replay.played})
    panels = {name: [p for p in replay.played if p.tossup.set == name] for name in sets}
    if len(sets) > _MOST_PANELS:
        panels = {"All sets": replay.played}
    columns = min(len(panels), 3)
    rows = -(-len(panels) // columns)
    figure = Figure(figsize=(4.6 * columns, 3.8 * rows), layout="constrained")
    for at, (name, played) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(rows, columns, at)
        heard = np.linspace(0, 1, 201)
        for label, (shares, style) in _curves(played).items():
            axes.plot(
                heard,
                np.searchsorted(np.sort(shares), heard, "right") / len(shares),
                style,
                label=label,
            )
        axes.set_title(name, parse_math=False)
        axes.set(
            xlabel="Share of the question heard",
            ylabel="Tossups, so far",
            xlim=(0, 1.01),
            ylim=(0, 1),
        )
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.spines[["top", "right"]].set_visible(False)
        if at == 1:
            figure.legend(frameon=False, loc="outside lower center", ncols=2)
    save_picture(figure, path)


def _curves(played: list[Played]) -> dict[str, tuple[list[float], str]]:
    return {
        "Rooms: right": ([room / each.words for each in played for room in each.rooms], "k-"),
        "Model: right": (
            [each.buzz / each.words if each.right else np.inf for each in played],
            "C0-",
        ),
        "Model: first right guess": (
            [(each.first_right or np.inf) / each.words for each in played],
            "C0:",
        ),
        "Model: negs": (
            [each.buzz / each.words if each.neg else np.inf for each in played],
            "C3--",
        ),
    }
