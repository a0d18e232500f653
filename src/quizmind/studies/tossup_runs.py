"""What a run records of a tossup model."""

from collections import Counter
from dataclasses import asdict

import torch

from quizmind.answers.canonical import AnswerSet
from quizmind.answers.names import Mention
from quizmind.nn.cells import GATES, GatedCell
from quizmind.questions import Tossup
from quizmind.studies.data import Data
from quizmind.studies.runs import Result, Run
from quizmind.text.cleaning import clean
from quizmind.tossups import metrics, models
from quizmind.tossups.guesser import Guesser
from quizmind.tossups.metrics import sentence_prefixes
from quizmind.tossups.paper.trees import TreeScorer
from quizmind.tossups.trained import Model

_TREES_KEPT = 200  # the report chooses among them, once it knows where the models disagree


def train(run: Run) -> Guesser:
    # Given dev questions, these models would learn them, and so have more data than the others.
    learns_dev = models.scorer_class(run.model).learns_from_everything
    with run.data.vector_file() as vectors:
        return models.train(
            run.data.train,
            run.model,
            dev=None if learns_dev else run.data.dev,
            recipe=asdict(run.recipe),
            vectors=vectors,
            library=False,
            parser=run.pretrained,
            seed=run.seed,
            device=run.device,
        )


def measure(model: Guesser, data: Data) -> Result:
    evaluation = metrics.measure(model, data.test, buzzing=False)
    outcomes = evaluation.outcomes
    result = Result(
        credit={name: list(map(sum, counted)) for name, counted in outcomes.items()},
        out_of={name: list(map(len, counted)) for name, counted in outcomes.items()},
        facts={"seen_in_training": evaluation.counts["seen_in_training"]},
        first_guesses=[each.sentences[0].decision.answer for each in evaluation.tossups],
    )
    if isinstance(model, Model):
        unseen = evaluation.counts["unseen_answers"]
        result.facts |= {"answers": len(model.answers), "unseen_answers": unseen}
        if isinstance(model.scorer, TreeScorer):
            _add_tree_facts(result, model.scorer, model.answers, data.test[:_TREES_KEPT])
    return result


def _add_tree_facts(
    result: Result, model: TreeScorer, answers: AnswerSet, tossups: list[Tossup]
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
    labels = [answers.find(Mention.of(tossup)) for tossup in tossups]
    known = [at for at, label in enumerate(labels) if label >= 0]
    firsts = [clean(sentence_prefixes(tossups[at])[0]) for at in known]
    trees = model.scored_trees(firsts, [labels[at] for at in known])
    result.trees = {
        str(at): [*tree[:3], [round(score, 3) for score in tree.scores]]
        for at, tree in zip(known, trees, strict=True)
    }
    edges = [edge for tree in trees for edge in zip(tree.relations, tree.heads, strict=True)]
    uses = Counter(relation for relation, head in edges if head >= 0)
    result.relations = {relation: uses[relation] for relation in relations}
    if isinstance(network.cell, GatedCell) and network.cell.relations:
        gates = network.cell.matrices().detach().chunk(len(GATES), dim=2)
        for gate, matrices in zip(GATES, gates, strict=True):
            flat = matrices.flatten(1).double()
            result.distances[gate] = torch.cdist(flat, flat).round(decimals=3).tolist()
