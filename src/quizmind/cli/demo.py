"""The main job in miniature, on the starter questions."""

import textwrap

import quizmind
from quizmind import starter
from quizmind.cli.options import ParserName, Seed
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


def demo(parser: ParserName = None, seed: Seed = 0) -> None:
    """Train a Tree-LSTM on the starter questions, and watch it answer unseen ones."""
    from quizmind.formats import gather
    from quizmind.tossups.metrics import marked_sentences

    model = quizmind.train(starter.TOSSUPS, "tree-lstm", parser=parser, seed=seed)
    unseen = gather(starter.TOSSUPS, quizmind.Tossup, "test")
    for tossup in unseen[:: len(unseen) // _TOSSUPS_READ]:
        text, spans = marked_sentences(tossup)
        show()
        guessed = model.guess([text[:end] for _, end in spans], top=2)
        for (start, end), guesses in zip(spans, guessed, strict=True):
            show(textwrap.fill(text[start:end], 96))
            show("    -> " + ", ".join(f"{g.answer} {g.probability:.0%}" for g in guesses))
        show(f"ANSWER: {tossup.page.replace('_', ' ')}")
    show()
    show_evaluation(quizmind.evaluate(model, unseen, buzzing=False))
    show(_NEXT_STEPS)
