import numpy as np
import pytest
import torch

from quizmind.exams.paper.gaps import Gaps, tuned
from quizmind.exams.paper.networks import PairNetwork
from quizmind.exams.recipe import ExamRecipe
from quizmind.text.vectors import unit

# Words 1 to 4 go together, as do 5 to 8, and so on.
SENTENCES = [[4 * topic + word for word in (1, 2, 3, 4, 1)] for topic in range(10)] * 50


def random_vectors():
    vectors = unit(np.random.default_rng(0).standard_normal((41, 16), np.float32))
    vectors[0] = 0
    return vectors


@pytest.mark.parametrize("run", [1, 4])
def test_a_gap_and_its_stem_divide_a_sentence_and_share_no_word(run):
    cut = Gaps([*SENTENCES, [1, 2], []], seed=0).draw(200, run)
    stems, answers = cut.texts(gaps=False), cut.texts(gaps=True)
    assert len(stems) == 200
    for stem, answer in zip(stems, answers, strict=True):
        assert sorted(stem + answer) in map(sorted, SENTENCES[:10])
        assert 1 <= len(set(answer)) <= 2
        assert set(stem).isdisjoint(answer)


def test_tuning_brings_a_sentences_words_together():
    vectors = tuned(random_vectors(), Gaps(SENTENCES, seed=0), passes=10)
    cosines = unit(vectors[1:]) @ unit(vectors[1:]).T - 2 * np.eye(40)
    assert (cosines.argmax(1) // 4 == np.arange(40) // 4).all()
    assert not vectors[0].any()


def test_no_knowledge_leaves_the_vectors_alone():
    np.testing.assert_allclose(tuned(random_vectors(), Gaps([], 0), 4), random_vectors(), atol=1e-6)


@pytest.mark.parametrize("name", ["cnn-attention", "lstm-attention", "cnn-lstm-attention"])
def test_with_its_shortcut_a_network_starts_as_the_cosine(name):
    vectors = random_vectors()
    network = PairNetwork(name, torch.tensor(vectors), ExamRecipe()).eval()
    stem, options = [3, 9, 27], [[5, 0], [6, 30], [9, 0]]
    odds = network(
        torch.tensor([stem]), torch.tensor(options), torch.tensor([[0, 0, 0], [0, 1, 2]])
    )
    cosines = unit(vectors[options].sum(1)) @ unit(vectors[stem].sum(0))
    np.testing.assert_allclose((odds - odds[0]).detach(), 10 * (cosines - cosines[0]), atol=1e-4)
