from dataclasses import replace

import numpy as np
import pytest


def test_an_answer_that_the_question_names_loses_odds_from_then_on(trained):
    model = trained("tree-lstm")[0]
    number, name = 0, model.answers[0].name
    clues = ["This thing is old.", f"It is older than {name}.", "Name it."]

    def log_odds(penalty):
        scorer = replace(model.scorer, recipe=replace(model.scorer.recipe, mention_penalty=penalty))
        rankings = scorer.rank([clues[:1], clues[:2], clues], len(model.answers))
        own = np.array([dict(zip(*ranking[:2], strict=True))[number] for ranking in rankings])
        return np.log(own / (1 - own))

    assert log_odds(3) - log_odds(0) == pytest.approx([0, -3, -3], abs=1e-2)
