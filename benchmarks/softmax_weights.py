"""Fitting a linear choice among options, of which any number may be right."""

import torch
from torch.nn.functional import pad
from torch.nn.utils.rnn import pad_sequence

from quizmind.tossups.retrieval.mentions.support import as_matrix


def fit_weights(cases, pull):
    """Each case is its options' named features, with "bias" among them, and which are right."""
    names = list(cases[0][0])
    matrices = [torch.from_numpy(as_matrix(own, len(right))).double() for own, right in cases]
    features = pad_sequence(matrices, batch_first=True)
    is_padding = features[..., names.index("bias")] == 0
    right = pad_sequence([torch.tensor(right) for _, right in cases], batch_first=True)
    right = torch.cat([right, ~right.any(1, keepdim=True)], dim=1)  # or else none of them
    weights = torch.zeros(len(names), dtype=torch.double, requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def cost():
        optimizer.zero_grad()
        chances = pad((features @ weights).masked_fill(is_padding, -1e9), (0, 1)).log_softmax(1)
        total = pull * weights.square().sum() - chances.masked_fill(~right, -1e9).logsumexp(1).sum()
        total.backward()
        return total

    optimizer.step(cost)
    return {name: round(weight, 3) for name, weight in zip(names, weights.tolist(), strict=True)}
