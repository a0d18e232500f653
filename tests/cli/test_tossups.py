import json
import signal
import subprocess
import sys
from functools import partial
from importlib.metadata import version

import pytest

import quizmind
from quizmind import starter

CLAY = "This Kentucky War Hawk brokered the Missouri Compromise"


def test_the_demo(run):
    result = run("demo")
    assert result.ok
    assert all(part in result.out for part in ("-> Henry Clay", "Full", "quizmind train"))


def test_vectors_train_evaluate_ask(run, tmp_path):
    vectors, recipe, model = tmp_path / "v.bin", tmp_path / "recipe.json", tmp_path / "model"
    recipe.write_text('{"dimension": 32, "epochs": 3}')
    assert run("vectors", starter.TOSSUPS, "--out", vectors, "--dimension", 40).ok
    options = ["--model", "tree-lstm", "--recipe", recipe, "--vectors", vectors]
    training = run("train", starter.TOSSUPS, "--out", model, *options)
    assert (training.ok, training.out) == (True, "")
    report = json.loads(run("evaluate", model, starter.TOSSUPS, "--json").out)
    assert report["questions"] == 30
    assert report["intervals"]["full"][0] < report["full"] < report["intervals"]["full"][1]
    assert "Henry Clay" in run("ask", model, CLAY).out.splitlines()[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", "absent.jsonl", "--out", "m"], "absent.jsonl: there is no such file"),
        (["train", starter.TOSSUPS, "--out", "m", "--model", "gpt"], "no tossup model 'gpt'"),
        (
            ["train", starter.TOSSUPS, "--out", "m", "--model", "dt-rnn", "--device", "abacus"],
            "--device cpu",
        ),
        (["ask", "absent", "clue"], "absent: not a model"),
    ],
)
def test_bad_input_gets_one_line(run, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    error = run(*arguments).error
    assert error.startswith("error: ")
    assert message in error
    assert "\n" not in error
    assert not list(tmp_path.iterdir())


def test_help_imports_nothing_heavy():
    probe = "import sys, quizmind.cli; print({'numpy', 'torch', 'spacy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True) == "set()\n"


def test_ctrl_c_leaves_the_earlier_model_whole(trained, tmp_path):
    model, _ = trained("bow")
    model.save(tmp_path)
    command = [sys.executable, "-m", "quizmind", "train", starter.TOSSUPS, "--out", tmp_path]
    heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # background jobs ignore it
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=heeding
    ) as training:
        assert any(line.startswith("Training") for line in training.stderr)
        training.send_signal(signal.SIGINT)
        assert "Traceback" not in training.stderr.read()
        assert training.wait() != 0
    assert quizmind.load(tmp_path).guess([CLAY]) == model.guess([CLAY])


def test_the_version(run):
    assert run("--version").out == f"quizmind {version('quizmind')}\n"
