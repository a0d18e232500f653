"""The ensemble's reading stage, with a small model and with a stand-in endpoint."""

import json
import threading
from contextlib import nullcontext

import pytest
import torch

import quizmind
from quizmind import QuizmindError, Tossup, starter
from quizmind.data.folds import gather
from quizmind.exams.reader import Reader
from quizmind.game.opponent import Opponent, Thought
from quizmind.runtime import hub
from quizmind.tossups.levels import LEVELS
from quizmind.tossups.retrieval import ensemble
from quizmind.tossups.retrieval.reading.excerpt import Excerpt
from quizmind.tossups.retrieval.reading.local_reader import LocalReader

SMALL = "google/flan-t5-small"
TRAINING = gather(starter.TOSSUPS, Tossup, "train")
UNSURE = "For 10 points, name this Baltic capital whose Old Town has a tower called Fat Margaret."


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Of an ensemble whose set counted as large."""
    folder, fetched = tmp_path_factory.mktemp("reads"), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ensemble, "MANY_CLUES", 10)
        patch.setattr(hub, "download", fetched.append)
        quizmind.train(TRAINING, "ensemble", out=folder)
    assert fetched == [hub.DEFAULT_READER]
    return folder


def chat(content):
    return {"choices": [{"message": {"content": content}, "finish_reason": "stop"}]}


@pytest.fixture
def endpoint(stand_in):
    server = stand_in(lambda request: chat("Tallinn\nConfidence: 90%"))
    server.address = f"{server.url}#reader"
    return server


def test_only_a_large_set_reads_and_only_a_small_one_has_members(folder, trained):
    large, small = quizmind.load(folder).scorer, trained("ensemble")[0].scorer
    assert (large.reads, list(large.members)) == (True, [])
    assert (small.reads, list(small.members)) == (False, ["tree", "dense"])


def test_an_endpoint_reads_past_clues_and_its_answer_shows_them(folder, endpoint):
    model = quizmind.load(folder, reader=endpoint.address)
    [guesses] = model.guess([UNSURE], top=60, evidence=True)
    assert (guesses[0].answer, model.decide([UNSURE])[0].answer) == ("Tallinn", "Tallinn")
    assert 0.5 < guesses[0].probability < sum(guess.probability for guess in guesses) <= 1
    [request] = endpoint.log
    evidence, _, question = request.body["messages"][-1]["content"].partition("\n\nQuestion: ")
    assert question == UNSURE.removeprefix("For 10 points, ")
    assert guesses[0].from_reader
    assert guesses[0].clues
    assert all(clue.text[-20:] in evidence for clue in guesses[0].clues)


def test_a_written_answer_joins_the_guess_that_it_names(folder, stand_in):
    server = stand_in(lambda request: chat("Sure! The answer is **henry clay**, a Whig."))
    [guesses] = quizmind.load(folder, reader=f"{server.url}#m").guess([UNSURE], top=60)
    assert [g.answer for g in guesses if g.answer.lower() == "henry clay"] == [guesses[0].answer]
    assert guesses[0].answer == "Henry Clay"


@pytest.mark.parametrize("written", ["", "...", "well " * 30, "I don't know.", "Unknown"])
def test_a_reply_that_is_no_name_changes_no_answer(folder, stand_in, written):
    server = stand_in(lambda request: chat(written))
    read, unread = (
        quizmind.load(folder, reader=reader).guess([UNSURE])
        for reader in (f"{server.url}#m", "none")
    )
    assert read == unread


@pytest.mark.parametrize(
    "text",
    [
        UNSURE.removesuffix(" Margaret."),
        "This town's old tower is called Fat Margaret, and was built to impress sailors. " * 6,
        TRAINING[0].text,
    ],
    ids=["unfinished", "the middle of a tossup", "sure"],
)
def test_it_reads_only_when_that_may_matter(folder, endpoint, text):
    quizmind.load(folder, reader=endpoint.address).decide([text])
    assert not endpoint.log


def test_checks_never_read(folder, endpoint):
    quizmind.check(quizmind.load(folder, reader=endpoint.address), [Tossup(UNSURE, "Tallinn")])
    assert not endpoint.log


def test_a_model_folder_never_names_an_endpoint(folder, endpoint, tmp_path):
    quizmind.load(folder, reader=endpoint.address).save(tmp_path)
    assert not any(endpoint.url.encode() in path.read_bytes() for path in tmp_path.iterdir())


def test_a_reader_that_goes_unused_is_reported(trained, caplog):
    quizmind.load(trained("retrieval")[1], reader=SMALL)
    assert "doesn't use the reader" in caplog.text


def test_a_failing_endpoint_is_an_error(folder, stand_in):
    server = stand_in(lambda request: (500, {}))
    with pytest.raises(QuizmindError, match="Check that the server is running"):
        quizmind.load(folder, reader=f"{server.url}#m").decide([UNSURE])


def test_the_commands_take_a_reader(folder, endpoint, run, tmp_path):
    asked = run("ask", folder, UNSURE, "--json", "--reader", endpoint.address)
    assert json.loads(asked.out)[0]["answer"] == "Tallinn"
    game = {"question": UNSURE, "answer": "Tallinn", "rooms": [[{"word": 3, "points": -5}]]}
    (path := tmp_path / "game.jsonl").write_text(json.dumps(game))
    for command, key in (("evaluate", "question"), ("replay", "accuracy_at_end")):
        result = run(command, folder, path, "--json", "--reader", endpoint.address)
        assert json.loads(result.out)[key] == 1


def test_the_opponent_has_a_quick_answer_while_it_reads(folder, stand_in):
    is_asked, may_reply = threading.Event(), threading.Event()

    def slowly(request):
        is_asked.set()
        may_reply.wait(60)
        return chat("Tallinn")

    model = quizmind.load(folder, reader=f"{stand_in(slowly).url}#m")
    opponent, thought = Opponent(model, LEVELS["full"], turn := threading.Lock()), Thought()
    asked = [Tossup(UNSURE, "Tallinn"), thought, lambda: 0]
    (thinker := threading.Thread(target=opponent.think, args=asked)).start()
    assert is_asked.wait(60)
    assert not turn.locked()
    assert thought.replies[0][0].answer != "Tallinn"
    may_reply.set()
    thinker.join()
    assert thought.replies[0][0].answer == "Tallinn"


def test_the_opponent_is_blind_as_it_reads(folder, endpoint):
    model = quizmind.load(folder, reader=endpoint.address)
    for tossup in TRAINING:
        Opponent(model, LEVELS["full"], nullcontext()).think(tossup, Thought(), lambda: 999)
        if endpoint.log:
            break
    evidence = endpoint.log[0].body["messages"][-1]["content"].partition("\n\nQuestion: ")[0]
    assert evidence
    assert tossup.text[-40:] not in evidence


def test_packed_scores_equal_one_at_a_time():
    reader, options = LocalReader(SMALL, "cpu"), ["Lisbon", "the Tagus River", "Porto"]
    excerpt = Excerpt("Lisbon: This is the capital of Portugal.", "What is Portugal's capital?", ())
    reply, (tokenizer, network) = reader.read(excerpt, options), reader._model.loaded
    assert reply.written == "Lisbon"
    prompt = f"{excerpt.evidence}\n\nQuestion: {excerpt.question}\nAnswer:"
    for option, scores in zip([*options, reply.written], reply.scores, strict=True):
        labels = tokenizer(option, return_tensors="pt").input_ids
        with torch.inference_mode():
            loss = network(**tokenizer(prompt, return_tensors="pt"), labels=labels).loss
        assert -sum(scores) / len(scores) == pytest.approx(float(loss), abs=0.05)


def test_the_exam_solver_and_the_player_load_one_model():
    assert LocalReader(SMALL, "cpu")._model is Reader(SMALL)._model


def test_a_local_model_reads_the_same_way_each_time(folder):
    first, second, unread = (
        quizmind.load(folder, reader=reader).guess([UNSURE], top=60)[0]
        for reader in (SMALL, SMALL, "none")
    )
    assert first == second != unread
    assert sum(guess.probability for guess in first) <= 1
