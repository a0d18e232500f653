import numpy as np
import pytest

from quizmind import QuizmindError
from quizmind.text.vectors import read_vectors, train_word2vec, vector_file_content

TEXTS = ["the red fox runs far".split(), "a red hen runs near".split()] * 5


@pytest.mark.parametrize("name", ["v.txt", "v.bin", "v.txt.gz"])
def test_vectors_survive_a_file(tmp_path, name):
    vectors = train_word2vec(TEXTS, 8)
    (tmp_path / name).write_bytes(vector_file_content(vectors, tmp_path / name))
    np.testing.assert_equal(read_vectors(tmp_path / name), vectors)


def test_the_seed_repeats_training():
    np.testing.assert_equal(train_word2vec(TEXTS, 8, seed=3), train_word2vec(TEXTS, 8, seed=3))


def test_glove_has_no_header_and_the_first_spelling_wins(tmp_path):
    (tmp_path / "glove.txt").write_text("Zoë 1 2 3\nzoe 4 5 6\nfox 7 8 9\n", encoding="utf-8")
    np.testing.assert_equal(
        read_vectors(tmp_path / "glove.txt"), {"zoe": [1, 2, 3], "fox": [7, 8, 9]}
    )


@pytest.mark.parametrize("content", ["", "just some words\n", "5 3\nfox 1 2 3\n"])
def test_other_files_are_refused(tmp_path, content):
    (tmp_path / "v.txt").write_text(content)
    with pytest.raises(QuizmindError, match="not word2vec or GloVe"):
        read_vectors(tmp_path / "v.txt")
