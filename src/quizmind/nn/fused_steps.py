"""The steps of ``steps.py`` as loops that Numba compiles, for float32 on a CPU.

PyTorch sends a level through memory once for each operation. These finish a row while it is in
the processor's cache. They use one thread, since a second pool would fight PyTorch's for the cores.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from torch import Tensor

from quizmind.nn.derivatives import SHORTEST
from quizmind.nn.forest import Forest, Level
from quizmind.nn.steps import Gradients, Steps, Values

Array = np.ndarray[Any, Any]
Arrays = tuple[Array, ...]

# A plain number would turn the arithmetic around it into float64.
_ZERO, _HALF, _ONE, _TWO, _SHORTEST = np.array([0, 0.5, 1, 2, 2 * SHORTEST], np.float32)
_LOG2_E, _LN_2, _LARGEST = np.array([1 / np.log(2), np.log(2), 40], np.float32)
_TAYLOR = tuple(np.array([1 / 720, 1 / 120, 1 / 24, 1 / 6, 1 / 2, 1, 1], np.float32))
# Sums may be reordered, so that they use vector instructions. NaN still spreads.
_OPTIONS: dict[str, Any] = {"fastmath": {"contract", "reassoc"}, "error_model": "numpy"}


class FusedSteps(Steps):
    def __init__(self, forest: Forest) -> None:
        super().__init__(forest)
        self._links = _arrays(
            forest.first_edges, forest.message_of, forest.children, forest.row_words
        )

    def add_up(self, level: Level, messages: Tensor, sums: Tensor) -> None:
        _add_up(level.rows.start, level.rows.stop, self._links, *_arrays(messages, sums))

    def hand_down(self, level: Level, d_sums: Tensor, d_messages: Tensor) -> None:
        _hand_down(level.rows.start, level.rows.stop, self._links, *_arrays(d_sums, d_messages))

    def up(self, level: Level, values: Values, normalize: bool) -> None:
        rows, skipped = level.rows, self.forest.leaf_only_words
        _up(rows.start, rows.stop, self._links, skipped, _arrays(*values), normalize)

    def down(self, level: Level, values: Values, d: Gradients, normalize: bool) -> None:
        rows, skipped = level.rows, self.forest.leaf_only_words
        _down(rows.start, rows.stop, self._links, skipped, _arrays(*values), _arrays(*d), normalize)


def _arrays(*tensors: Tensor) -> Arrays:
    return tuple(tensor.numpy() for tensor in tensors)


def _compiled(function: Callable[..., None]) -> Any:
    try:
        return numba.njit(function, nogil=True, cache=True, **_OPTIONS)
    except RuntimeError:  # no folder can be written, so each process compiles for itself
        return numba.njit(function, nogil=True, **_OPTIONS)


@numba.njit(inline="always")
def _sigmoid(x: np.float32) -> Any:
    """To float32's precision, from e^-x = 2^n e^r. A call to the library's exp isn't vectorised."""
    x = _LARGEST if x > _LARGEST else -_LARGEST if x < -_LARGEST else x
    n = np.floor(_HALF - x * _LOG2_E)
    r = -x - n * _LN_2
    a, b, c, d, e, f, g = _TAYLOR
    power_of_two = np.int32((np.int32(n) + 127) << 23).view(np.float32)
    return _ONE / (
        _ONE + power_of_two * (g + r * (f + r * (e + r * (d + r * (c + r * (b + r * a))))))
    )


@_compiled
def _add_up(start: int, stop: int, links: Arrays, messages: Array, sums: Array) -> None:
    first_edges, message_of, _, _ = links
    for row in range(start, stop):
        total = sums[row]
        total[:] = 0
        for edge in range(first_edges[row], first_edges[row + 1]):
            message = messages[message_of[edge]]
            for k in range(len(total)):
                total[k] += message[k]


@_compiled
def _hand_down(start: int, stop: int, links: Arrays, d_sums: Array, d_messages: Array) -> None:
    first_edges, message_of, _, _ = links
    for row in range(start, stop):
        d_sum = d_sums[row - start]
        for edge in range(first_edges[row], first_edges[row + 1]):
            d_message = d_messages[message_of[edge]]
            for k in range(len(d_sum)):
                d_message[k] += d_sum[k]


@_compiled
def _up(
    start: int, stop: int, links: Arrays, leaf_only_words: int, values: Arrays, normalize: bool
) -> None:
    first_edges, message_of, children, row_words = links
    word_iou, word_f, messages, all_iou, all_f, all_c, all_y, length, all_h = values
    d = all_h.shape[1]
    for row in range(start, stop):
        iou, c, y, h = all_iou[row], all_c[row], all_y[row], all_h[row]
        i, o, u = iou[:d], iou[d : 2 * d], iou[2 * d :]
        word = word_iou[row_words[row]]
        for k in range(3 * d):  # tanh(x) = 2 sigmoid(2x) - 1
            iou[k] = _sigmoid((iou[k] + word[k]) * (_ONE if k < 2 * d else _TWO))
        for k in range(d):
            u[k] = _TWO * u[k] - _ONE
            c[k] = i[k] * u[k]
        for edge in range(first_edges[row], first_edges[row + 1]):
            word, message = (
                word_f[row_words[row] - leaf_only_words],
                messages[message_of[edge]][-d:],
            )
            f, child_c = all_f[edge], all_c[children[edge]]
            for k in range(d):
                f[k] = _sigmoid(word[k] + message[k])
                c[k] += f[k] * child_c[k]
        squares = _ZERO
        for k in range(d):
            y[k] = _TWO * _sigmoid(_TWO * c[k]) - _ONE
            squares += y[k] * y[k]
        length[row, 0] = max(np.sqrt(squares), _SHORTEST) if normalize else _ONE
        scale = _ONE / length[row, 0]
        for k in range(d):
            y[k] *= scale
            h[k] = o[k] * y[k]


@_compiled
def _down(
    start: int,
    stop: int,
    links: Arrays,
    leaf_only_words: int,
    values: Arrays,
    gradients: Arrays,
    normalize: bool,
) -> None:
    first_edges, message_of, children, row_words = links
    _, _, _, all_iou, all_f, all_c, all_y, lengths, all_h = values
    d_word_iou, d_word_f, d_messages, all_d_c, all_d_h = gradients
    d = all_h.shape[1]
    for row in range(start, stop):
        iou, y, length, d_c, d_h = (
            all_iou[row],
            all_y[row],
            lengths[row, 0],
            all_d_c[row],
            all_d_h[row],
        )
        i, o, u = iou[:d], iou[d : 2 * d], iou[2 * d :]
        along = _ZERO  # the part of y's gradient that would only change its length
        for k in range(d if normalize else 0):
            along += d_h[k] * o[k] * y[k]
        scale = _ONE / length if length > _SHORTEST else _ZERO
        for k in range(d):
            d_c[k] += (d_h[k] * o[k] - along * y[k]) * (scale - length * y[k] * y[k])
            o[k] *= d_h[k] * y[k] * (_ONE - o[k])
        for k in range(d):
            through = d_c[k] * i[k]
            i[k], u[k] = through * u[k] * (_ONE - i[k]), through * (_ONE - u[k] * u[k])
        d_word = d_word_iou[row_words[row]]
        for k in range(3 * d):
            d_word[k] += iou[k]
        for edge in range(first_edges[row], first_edges[row + 1]):
            f, child_c, d_child_c = all_f[edge], all_c[children[edge]], all_d_c[children[edge]]
            for k in range(d):
                d_child_c[k] += d_c[k] * f[k]
                f[k] *= d_c[k] * child_c[k] * (_ONE - f[k])
            d_word = d_word_f[row_words[row] - leaf_only_words]
            d_message = d_messages[message_of[edge]][-d:]
            for k in range(d):
                d_word[k] += f[k]
                d_message[k] += f[k]
