"""The batched passes against the paper's equations, written as plain recursion."""

import copy
from unittest.mock import patch

import numpy as np
import pytest
import torch
from hypothesis import example, given, settings
from hypothesis import strategies as st

from quizmind.nn import RelationTreeLSTM, TensorTreeLSTM, TreeLSTM, lstm_pass
from quizmind.nn.cells import DependencyRNN
from quizmind.nn.forest import Forest, Tree, Treebank

D, RELATIONS, WORDS = 4, 3, 6
INPUT = 5
CELLS = {
    "dt-rnn": lambda: DependencyRNN(INPUT, D, RELATIONS),
    "tree-lstm": lambda: TreeLSTM(INPUT, D, normalize=True),
    "tree-lstm-rel": lambda: RelationTreeLSTM(INPUT, D, RELATIONS, normalize=True),
    "tree-lstm-tensor": lambda: TensorTreeLSTM(INPUT, D, RELATIONS, (2, 1, 3, 2), normalize=True),
    "standard": lambda: TreeLSTM(INPUT, D),
    "standard-rel": lambda: RelationTreeLSTM(INPUT, D, RELATIONS),
}
ONE_NODE = Tree([2], [-1], [0])
CHAIN = Tree([n % WORDS for n in range(60)], list(range(-1, 59)), [n % 3 for n in range(60)])
FAN = Tree([n % WORDS for n in range(80)], [-1] + [0] * 79, [n % 3 for n in range(80)])
BUSH = Tree([0, 1, 1, 3, 0, 5], [2, 2, -1, 4, 2, 4], [0, 1, 0, 2, 1, 2])


@st.composite
def trees(draw):
    size = draw(st.integers(1, 9))
    order = draw(st.permutations(range(size)))
    heads = [-1] * size
    for attached in range(1, size):
        heads[order[attached]] = order[draw(st.integers(0, attached - 1))]
    words, relations = (
        draw(st.lists(st.integers(0, count - 1), min_size=size, max_size=size))
        for count in (WORDS, RELATIONS)
    )
    return Tree(words, heads, relations)


def make(name):
    rng = torch.Generator().manual_seed(0)
    cell = CELLS[name]().double()
    with torch.no_grad():
        for weights in cell.parameters():
            weights.normal_(0, 0.6, generator=rng)
    return cell, torch.randn(WORDS, INPUT, dtype=torch.double, generator=rng, requires_grad=True)


def batched(cell, table, batch):
    forest = Forest(Treebank.of(batch), bool(cell.relations))
    return cell.over(forest, table[forest.words])[forest.place]


def public(cell, table, batch):
    x = table[[word for tree in batch for word in tree.words]]
    return cell(x, [tree.heads for tree in batch], [tree.relations for tree in batch])


def normtanh(x):
    return torch.tanh(x) / torch.tanh(x).norm()


def matrix(cell, gate, relation):
    if isinstance(cell, TensorTreeLSTM):
        return sum(r * U for r, U in zip(cell.R[gate][relation], cell.U[gate], strict=True))
    U = cell.U if isinstance(cell, TreeLSTM) else cell.U[relation]
    return U.chunk(4, dim=1)["iouf".index(gate)]


def recursive(cell, table, tree):
    hidden = {}

    def visit(j):
        below = [(*visit(k), tree.relations[k]) for k, head in enumerate(tree.heads) if head == j]
        word = table[tree.words[j]] @ cell.W + cell.b
        if isinstance(cell, DependencyRNN):
            hidden[j] = normtanh(word + sum(h @ cell.U[r] for h, _, r in below))
            return hidden[j], None
        x = dict(zip("iouf", word.chunk(4), strict=True))
        i, o, u = (x[g] + sum(h @ matrix(cell, g, r) for h, _, r in below) for g in "iou")
        kept = sum(torch.sigmoid(x["f"] + h @ matrix(cell, "f", r)) * c for h, c, r in below)
        c = torch.sigmoid(i) * torch.tanh(u) + kept
        hidden[j] = torch.sigmoid(o) * (normtanh(c) if cell.normalize else torch.tanh(c))
        return hidden[j], c

    visit(tree.heads.index(-1))
    return torch.stack([hidden[j] for j in range(len(tree.words))])


@pytest.mark.parametrize("name", CELLS)
@pytest.mark.parametrize("path", [batched, public])
@given(st.lists(trees(), min_size=1, max_size=4))
@example([ONE_NODE])
@example([CHAIN])
@example([FAN])
@example([FAN, ONE_NODE, CHAIN, ONE_NODE])
def test_outputs_and_gradients_equal_plain_recursion(name, path, batch):
    cell, table = make(name)
    fast = path(cell, table, batch)
    plain = torch.cat([recursive(cell, table, tree) for tree in batch])
    torch.testing.assert_close(fast, plain)
    pull = torch.randn(fast.shape, dtype=torch.double, generator=torch.Generator().manual_seed(1))
    inputs = [table, *cell.parameters()]
    torch.testing.assert_close(
        torch.autograd.grad(fast, inputs, pull, materialize_grads=True),
        torch.autograd.grad(plain, inputs, pull, materialize_grads=True),
    )


@pytest.mark.parametrize("name", CELLS)
@pytest.mark.parametrize("path", [batched, public])
def test_gradcheck(name, path):
    cell, table = make(name)
    inputs = (table, *cell.parameters())
    assert torch.autograd.gradcheck(lambda *_: path(cell, table, [BUSH, ONE_NODE]), inputs)


@pytest.mark.parametrize("name", CELLS)
def test_single_precision_stays_close(name):
    cell, table = make(name)
    exact = batched(cell, table, [BUSH, FAN])
    rough = batched(cell.float(), table.float(), [BUSH, FAN])
    torch.testing.assert_close(rough.double(), exact, atol=1e-5, rtol=0)


def with_gradients(path, cell, table, batch):
    h = path(cell, table, batch)
    pull = torch.randn(h.shape, generator=torch.Generator().manual_seed(1)).to(h.dtype)
    found = torch.autograd.grad(h, [table, *cell.parameters()], pull, materialize_grads=True)
    return [each.double() for each in (h, *found)]


@pytest.mark.parametrize("name", list(CELLS)[1:])
@pytest.mark.parametrize("path", [batched, public])
@settings(max_examples=15, deadline=None)
@given(st.lists(trees(), min_size=1, max_size=4))
@example([ONE_NODE])
@example([FAN, CHAIN, *[BUSH] * 300])  # tall enough for oneDNN's blocks
def test_the_compiled_steps_equal_pytorchs(name, path, batch):
    cell, table = make(name)
    exact = with_gradients(path, cell, table, batch)
    with patch.object(lstm_pass, "FEWEST_FUSED_ROWS", 0):
        fused = with_gradients(path, cell.float(), table.float(), batch)
    for ours, theirs in zip(fused, exact, strict=True):
        torch.testing.assert_close(
            ours, theirs, rtol=0, atol=1e-4 * (1 + theirs.abs().max().item())
        )


@pytest.mark.parametrize("value", [0, 1e4, -1e30, torch.nan])
@pytest.mark.parametrize("normalize", [False, True])
def test_the_compiled_steps_on_extreme_inputs(value, normalize):
    cell, x = TreeLSTM(INPUT, D, normalize=normalize), torch.full((6, INPUT), float(value))
    plain = cell(x, [BUSH.heads])
    with patch.object(lstm_pass, "FEWEST_FUSED_ROWS", 0):
        torch.testing.assert_close(cell(x, [BUSH.heads]), plain, equal_nan=True)


@pytest.mark.parametrize(
    ("name", "mixing"),
    [("tree-lstm", torch.ones(RELATIONS, 1)), ("tree-lstm-rel", torch.eye(RELATIONS))],
)
def test_tensor_model_reduces_to_the_other_two(name, mixing):
    cell, table = make(name)
    tensor = TensorTreeLSTM(INPUT, D, RELATIONS, [mixing.shape[1]] * 4, normalize=True).double()
    state = {"W": cell.W, "b": cell.b}
    for gate, U in zip("iouf", cell.U.chunk(4, dim=-1), strict=True):
        state |= {f"U.{gate}": U.reshape(-1, D, D), f"R.{gate}": mixing}
    tensor.load_state_dict(state)
    torch.testing.assert_close(
        batched(tensor, table, [BUSH, FAN]), batched(cell, table, [BUSH, FAN])
    )


def test_parameter_counts_equal_table_2():
    cells = [
        DependencyRNN(100, 100, 45),
        TreeLSTM(100, 100),
        RelationTreeLSTM(100, 100, 45),
        TensorTreeLSTM(100, 100, 45, (10, 5, 2, 20)),
        TensorTreeLSTM(100, 100, 45, (5, 5, 2, 10)),
    ]
    counts = [sum(weights.numel() for weights in cell.parameters()) for cell in cells]
    assert counts == [460_100, 80_400, 1_840_400, 412_065, 261_390]


@given(st.lists(trees(), min_size=1, max_size=6), st.data())
def test_selecting_trees_equals_building_from_them(batch, data):
    picks = data.draw(st.lists(st.integers(0, len(batch) - 1), min_size=1))
    selected = Treebank.of(batch).select(np.array(picks))
    np.testing.assert_equal(vars(selected), vars(Treebank.of([batch[pick] for pick in picks])))


@pytest.mark.parametrize(
    ("heads", "message"),
    [
        ([[-1], [2, -1, 0]], r"heads\[1\]\[0\] is 2, which forms a cycle"),
        ([[1, 1, 1, 1]], r"heads\[0\]\[1\] is 1, which forms a cycle"),
        ([[-1, 2], [-1, 0]], r"heads\[0\]\[1\] is 2, which points outside"),
        ([[-1, 0, 0, -2]], "points outside"),
        ([-1, 0, 0, 0], "a list of whole numbers for each sentence"),
        ([[-1, 0.5, 0, 0]], "whole numbers"),
        ([[-1, 0, 0]], "a row for each of the 3 tokens"),
    ],
)
def test_bad_heads_are_refused(heads, message):
    with pytest.raises(ValueError, match=message):
        TreeLSTM(INPUT, D)(torch.zeros(4, INPUT), heads)


def test_relations_may_be_labels():
    cell, x = RelationTreeLSTM(INPUT, D, ["det", "nsubj"]), torch.randn(3, INPUT)
    other = RelationTreeLSTM(INPUT, D, ["nsubj", "det"])
    other.load_state_dict(cell.state_dict())
    given = x, [[1, 2, -1]], [["det", "nsubj", "root"]]
    assert torch.equal(cell(*given), other(*given))
    assert not torch.equal(cell(*given), cell(x, [[1, 2, -1]], [["nsubj", "det", "root"]]))
    for relations, message in (
        ([["det", "obj", "root"]], "'obj'"),
        ([[0, 2, 0]], "is 0"),
        (None, "needs a list"),
    ):
        with pytest.raises(ValueError, match=message):
            cell(x, [[1, 2, -1]], relations)


@pytest.mark.parametrize("name", ["standard", "tree-lstm-rel", "tree-lstm-tensor"])
def test_they_behave_as_any_module(name):
    cell, other, table = CELLS[name](), CELLS[name](), torch.randn(WORDS, INPUT)
    expected = public(cell, table, [BUSH, FAN])
    other.load_state_dict(cell.state_dict())
    for mode in (torch.no_grad(), torch.inference_mode(), torch.autocast("cpu")):
        with mode:
            torch.testing.assert_close(public(other, table, [BUSH, FAN]), expected)
    with torch.autocast("cpu"):
        public(copy.deepcopy(cell), table.bfloat16(), [BUSH]).relu_().sum().backward()
    assert (
        cell(torch.zeros(0, INPUT), [], []).shape
        == cell(torch.zeros(0, INPUT), [[]], [[]]).shape
        == (0, D)
    )
    expected.sum().backward(retain_graph=True)
    once = cell.W.grad.clone()
    expected.sum().backward()
    torch.testing.assert_close(cell.W.grad, 2 * once)


def test_a_sentence_may_be_empty_or_have_several_roots():
    cell, x = TreeLSTM(INPUT, D), torch.randn(4, INPUT)
    torch.testing.assert_close(cell(x, [[], np.array([1, -1, -1, 2])]), cell(x, [[1, -1], [-1, 0]]))


def test_second_derivatives_are_refused():
    x = torch.randn(2, INPUT, requires_grad=True)
    with pytest.raises(RuntimeError, match="no second derivatives"):
        torch.autograd.grad(TreeLSTM(INPUT, D)(x, [[1, -1]]).sum(), x, create_graph=True)


@pytest.mark.parametrize("sentences", [2, 200])  # in PyTorch's steps, and in the compiled ones
def test_zero_inputs_do_not_blow_up_a_normalized_cells_gradients(sentences):
    cell, x = TreeLSTM(4, 4, normalize=True), torch.zeros(4 * sentences, 4, requires_grad=True)
    cell(x, [[1, 2, 3, -1]] * sentences).sum().backward()
    assert max(each.grad.abs().max() for each in (x, *cell.parameters())) < 1
