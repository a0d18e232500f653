import pytest
from past_tossups import past_questions

import quizmind
from quizmind.coach.history import History


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("coach") / "model"
    quizmind.train(past_questions(), "retrieval", out=out)
    return out


@pytest.fixture(scope="session")
def library(folder):
    return quizmind.load(folder).library


@pytest.fixture
def history(tmp_path):
    return History(tmp_path / "history.sqlite")
