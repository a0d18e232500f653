"""The main job in miniature, on the starter questions."""

import textwrap
from typing import Any

import quizmind
from quizmind import starter
from quizmind.cli.options import with_options
from quizmind.cli.output import show
from quizmind.cli.tossups import show_evaluation

_TOSSUPS_READ = 3

_NEXT_STEPS = """
The starter questions are model-written and few, so this accuracy only shows that things work.
To go on to real questions, give `train` your own packets, JSON or spreadsheets, or download some:

  quizmind fetch qbreader --newest 80 --difficulty 3-8
  quizmind train qbreader --out player
  quizmind serve player

Or run `quizmind serve`, and set an opponent up in your browser."""


@with_options("parser seed")
def demo(**options: Any) -> None:
    """Train a Tree-LSTM on the starter questions, and watch it answer unseen ones."""
    from quizmind.data.folds import gather
    from quizmind.tossups.metrics import each_sentence, sentence_prefixes

    model = quizmind.train(starter.TOSSUPS, "tree-lstm", library=False, **options)
    unseen = gather(starter.TOSSUPS, quizmind.Tossup, "test")
    for tossup in unseen[:: len(unseen) // _TOSSUPS_READ]:
        prefixes = sentence_prefixes(tossup)
        show()
        for clue, guesses in zip(
            each_sentence(prefixes), model.guess(prefixes, top=2), strict=True
        ):
            show(textwrap.fill(clue, 96))
            show("    -> " + ", ".join(f"{g.answer} {g.probability:.0%}" for g in guesses))
        show(f"ANSWER: {tossup.page.replace('_', ' ')}")
    show()
    show_evaluation(quizmind.evaluate(model, unseen, buzzing=False))
    show(_NEXT_STEPS)
