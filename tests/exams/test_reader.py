import numpy as np
import pytest
import torch
from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer

from quizmind.exams.reader import Reader, Reading
from quizmind.runtime import quantized
from quizmind.runtime.quantized import choose_precision

READING = Reading(
    "Xylem carries water.", "What carries water in a plant?", ["cork", "the pith", "xylem"]
)
QUESTION = "Xylem carries water.\n\nQuestion: What carries water in a plant?\n"


@pytest.mark.parametrize(
    ("precision", "tolerance"), [("float32", 1e-4), ("int8", 0.08), ("bfloat16", 0.08)]
)
@torch.no_grad()
def test_the_reader_equals_the_plain_model(precision, tolerance):
    name = "google/flan-t5-small"
    tokenizer, model = (
        AutoTokenizer.from_pretrained(name),
        AutoModelForSeq2SeqLM.from_pretrained(name),
    )
    prompt = tokenizer(
        f"Read the article and answer the question. {QUESTION}Options: (A) cork (B) the pith (C) xylem Answer:",
        return_tensors="pt",
    )
    replies = [torch.tensor([tokenizer.encode(f"({letter})")[:2]]) for letter in "ABC"]
    plain = torch.stack([-2 * model(**prompt, labels=reply).loss for reply in replies]).softmax(0)
    [fast] = Reader(name, precision=precision).score([READING])
    np.testing.assert_allclose(np.exp(fast), plain, atol=tolerance)


@torch.no_grad()
def test_sharing_the_prompt_equals_reading_it_for_each_option():
    name = "HuggingFaceTB/SmolLM2-135M-Instruct"
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    plain = []
    for option in READING.options:
        tokens = tokenizer(f"{QUESTION}Answer: {option}", return_tensors="pt").input_ids
        labels = tokens.clone()
        labels[0, : len(tokenizer.encode(f"{QUESTION}Answer:"))] = -100
        plain.append(
            -model(tokens, labels=labels).loss * (labels >= 0).sum() * 4 / (len(option) + 1)
        )
    [fast] = Reader(name, precision="float32").score([READING])
    np.testing.assert_allclose(fast, torch.stack(plain).log_softmax(0), atol=1e-3)


@pytest.mark.parametrize("asked", ["auto", "int8"])
@pytest.mark.parametrize("lacking", ["operator", "engine"])
def test_float32_where_pytorch_has_no_int8(monkeypatch, asked, lacking):
    def refuse(*_):
        raise RuntimeError("no engine")

    if lacking == "operator":
        monkeypatch.delattr(torch, "_int_mm")
    else:
        monkeypatch.setattr(torch, "_int_mm", refuse)
    assert choose_precision(asked, torch.device("cpu")) == "float32"


def test_sharing_a_rounded_input_changes_nothing(monkeypatch):
    reader = Reader("google/flan-t5-small", precision="int8")
    with torch.inference_mode():
        fast = reader._score(READING)
        monkeypatch.setattr(
            quantized.Rounder, "__call__", lambda _, x: quantized._to_int8(x.flatten(end_dim=-2))
        )
        assert torch.equal(fast, reader._score(READING))
