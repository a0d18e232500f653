"""The exam paper's five networks, from shared parts.

Padding is masked everywhere, so a pair's score doesn't depend on the rest of its batch.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from quizmind.exams.recipe import ExamRecipe

PADDING = 0

_SHIFT = 0.1  # so that the shift learns more slowly than the weight
_SHARPNESS = 10.0


class Layout(NamedTuple):
    convolution: bool
    lstm: bool
    dot_merge: bool


LAYOUTS = {
    "cnn": Layout(True, False, False),
    "lstm": Layout(False, True, False),
    "cnn-attention": Layout(True, False, True),
    "lstm-attention": Layout(False, True, True),
    "cnn-lstm-attention": Layout(True, True, True),
}


class Encoded(NamedTuple):
    states: Tensor  # (texts, positions, width), zero past each text's end
    mask: Tensor  # (texts, positions)

    def pooled(self) -> Tensor:
        return self.states.sum(1) / self.mask.sum(1, keepdim=True).sqrt()


class Encoder(nn.Module):
    """Word vectors, then a convolution with max pooling, an LSTM, or one after the other."""

    def __init__(self, layout: Layout, vectors: Tensor, recipe: ExamRecipe) -> None:
        super().__init__()
        self._recipe = recipe
        self.words = nn.Embedding.from_pretrained(vectors, padding_idx=PADDING)
        self.dropout = nn.Dropout(recipe.dropout)
        self.width = vectors.shape[1]
        self.convolution = self.lstm = None
        if layout.convolution:
            self.convolution = nn.Conv1d(self.width, recipe.filters, recipe.kernel)
            self.width = recipe.filters
        if layout.lstm:
            self.lstm = nn.LSTM(self.width, recipe.lstm_size, recipe.lstm_layers, batch_first=True)
            self.width = recipe.lstm_size
        self.shortcut = None
        if recipe.shortcut:
            self.shortcut = Shortcut(self.width, vectors.shape[1])
            self.width = vectors.shape[1]

    def forward(self, tokens: Tensor) -> Encoded:
        """``tokens`` is (texts, length), padded on the right."""
        recipe = self._recipe
        lengths = (tokens != PADDING).sum(1).clamp(min=1)
        words = self.words(tokens)
        x = self.dropout(words)
        word_mask = _mask(lengths, x.shape[1])
        if self.convolution is not None:
            # Margins centre a window on every word, even in an option of one word.
            margins = (recipe.kernel // 2, (recipe.kernel - 1) // 2)
            x = self.convolution(nn.functional.pad(x.transpose(1, 2), margins))
            x = x.masked_fill(~word_mask[:, None], -torch.inf)
            x = nn.functional.max_pool1d(x, recipe.pool, ceil_mode=True).transpose(1, 2)
            lengths = (lengths + recipe.pool - 1) // recipe.pool
            x = x.masked_fill(~_mask(lengths, x.shape[1])[..., None], 0)
        if self.lstm is not None:
            x, _ = self.lstm(x)
        mask = _mask(lengths, x.shape[1])
        if self.shortcut is not None:
            if self.convolution is not None:  # each word takes the state of its pool
                x = x.repeat_interleave(recipe.pool, dim=1)[:, : words.shape[1]]
            x, mask = self.shortcut(words, x), word_mask
        return Encoded(x * mask[..., None], mask)


class Shortcut(nn.Module):
    """Each word's own vector, weighted and shifted by the state at its place.

    The paper's 32 filters are too few to tell thousands of terms apart. With this they needn't:
    the network starts as the word vectors' cosine, and learns what to change.
    """

    def __init__(self, width: int, dimension: int) -> None:
        super().__init__()
        self.weight, self.shift = nn.Linear(width, 1), nn.Linear(width, dimension, bias=False)
        for weights in self.parameters():
            nn.init.zeros_(weights)

    def forward(self, words: Tensor, states: Tensor) -> Tensor:
        mixed: Tensor = 2 * self.weight(states).sigmoid() * words + _SHIFT * self.shift(states)
        return mixed


class DotMerge(nn.Module):
    """The paper's "attention": dot products between the two encodings, then the softmax layer."""

    def __init__(self, over_positions: bool) -> None:
        super().__init__()
        self._over_positions = over_positions
        self.output = nn.Linear(3 if over_positions else 1, 2)
        with torch.no_grad():  # start from "alike means right"
            self.output.weight.zero_()[1, 0] = _SHARPNESS
            self.output.bias.copy_(torch.tensor([0, -_SHARPNESS / 3]))

    def forward(self, questions: Encoded, options: Encoded, left: Tensor, right: Tensor) -> Tensor:
        merged = [(_unit(questions.pooled())[left] * _unit(options.pooled())[right]).sum(1)]
        if self._over_positions:
            asked, offered = questions.mask[left], options.mask[right]
            states = _unit(questions.states).index_select(0, left)
            products = states @ _unit(options.states).index_select(0, right).transpose(1, 2)
            products = products.masked_fill(~(asked[:, :, None] & offered[:, None]), -1)
            for axis, mask in ((1, offered), (2, asked)):
                merged.append((products.amax(axis) * mask).sum(1) / mask.sum(1))
        logits: Tensor = self.output(torch.stack(merged, 1))
        return logits


class ConcatMerge(nn.Module):
    """Without its hidden layer, the question would add the same amount to every option."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear(2 * width, 4 * width), nn.ReLU(), nn.Linear(4 * width, 2)
        )

    def forward(self, questions: Encoded, options: Encoded, left: Tensor, right: Tensor) -> Tensor:
        both = torch.cat([questions.pooled()[left], options.pooled()[right]], 1)
        logits: Tensor = self.layers(both)
        return logits


class PairNetwork(nn.Module):
    """One encoder for questions and options, and a merge that says wrong or right."""

    def __init__(self, name: str, vectors: Tensor, recipe: ExamRecipe) -> None:
        super().__init__()
        self.encoder = Encoder(LAYOUTS[name], vectors, recipe)
        if LAYOUTS[name].dot_merge:
            self.merge: nn.Module = DotMerge(recipe.merge == "positions")
        else:
            self.merge = ConcatMerge(self.encoder.width)

    def forward(self, questions: Tensor, options: Tensor, pairs: Tensor) -> Tensor:
        """The log-odds that an option is right, for ``pairs`` (2, ...) of row numbers."""
        logits = self.merge(self.encoder(questions), self.encoder(options), *pairs.flatten(1))
        odds: Tensor = logits[:, 1] - logits[:, 0]
        return odds.view(pairs.shape[1:])


def _unit(vectors: Tensor) -> Tensor:
    return vectors * vectors.square().sum(-1, keepdim=True).clamp(min=1e-12).rsqrt()


def _mask(lengths: Tensor, size: int) -> Tensor:
    return torch.arange(size, device=lengths.device) < lengths[:, None]
