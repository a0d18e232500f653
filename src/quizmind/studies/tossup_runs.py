"""What a run records of a tossup model."""

from collections import Counter
from typing import Any

import torch

from quizmind.answers.canonical import Mention
from quizmind.questions import Tossup
from quizmind.studies.data import Data
from quizmind.studies.runs import Result, Run
from quizmind.tossups import models
from quizmind.tossups.guesser import Guesser
from quizmind.tossups.metrics import evaluate, first_sentence
from quizmind.tossups.tree_guesser import TreeGuesser
from quizmind.trees.cells import relation_matrices

_TREES_KEPT = 200  # the report chooses among them, once it knows where the models disagree


def train(run: Run, recipe: dict[str, Any]) -> Guesser:
    # Given dev questions, these models would learn them, and so have more data than the others.
    learns_dev = models.guesser_class(run.model).learns_from_everything
    with run.data.vector_file() as vectors:
        return models.train(
            run.data.train,
            run.model,
            dev=None if learns_dev else run.data.dev,
            recipe=recipe,
            vectors=vectors,
            parser=run.pretrained,
            seed=run.seed,
            device=run.device,
        )


def measure(model: Guesser, data: Data) -> Result:
    evaluation = evaluate(model, data.test, buzzing=False)
    marks = evaluation.marks
    firsts = [first_sentence(tossup) for tossup in data.test]
    result = Result(
        {name: [int(each.sum()) for each in outcomes] for name, outcomes in marks.items()},
        {name: [len(each) for each in outcomes] for name, outcomes in marks.items()},
        {
            "answers": len(model.answers),
            "unseen_answers": evaluation.unseen_answers,
            "seen_in_training": evaluation.seen_in_training,
        },
        first_guesses=[best.answer for [best] in model.guess(firsts, top=1)],
    )
    if isinstance(model, TreeGuesser):
        _add_tree_facts(result, model, data.test[:_TREES_KEPT], firsts[:_TREES_KEPT])
    return result


def _add_tree_facts(
    result: Result, model: TreeGuesser, tossups: list[Tossup], firsts: list[str]
) -> None:
    network, relations = model.network, model.lexicon.relations
    result.epochs = model.history["epochs"]
    result.facts |= {
        "kept_epoch": model.history["kept_epoch"],
        "vocabulary": len(network.table),
        "relations": len(relations),
        "parameters": sum(weights.numel() for weights in network.cell.parameters()),
        "word_parameters": network.table.numel(),
    }
    labels = [model.answers.find(Mention.of(tossup)) for tossup in tossups]
    known = [at for at, label in enumerate(labels) if label >= 0]
    trees = model.scored_trees([firsts[at] for at in known], [labels[at] for at in known])
    result.trees = {
        str(at): [*tree[:3], [round(score, 3) for score in tree.scores]]
        for at, tree in zip(known, trees, strict=True)
    }
    uses = Counter(
        relation
        for tree in trees
        for relation, head in zip(tree.relations, tree.heads, strict=True)
        if head >= 0
    )
    result.relations = {relation: uses[relation] for relation in relations}
    for gate, matrices in relation_matrices(network.cell).items():
        flat = matrices.flatten(1).double()
        result.distances[gate] = torch.cdist(flat, flat).round(decimals=3).tolist()
