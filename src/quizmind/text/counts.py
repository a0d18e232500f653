"""Lists of numbered items as a sparse matrix."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse


def count_matrix(rows: Iterable[Iterable[int]], width: int | None = None) -> sparse.csr_array:
    """How often each row lists each column. The width is by default the least that will do."""
    listed, ends = array("i"), array("i", [0])
    for row in rows:
        listed.extend(row)
        ends.append(len(listed))
    columns = np.asarray(listed, np.int32)
    if width is None:
        width = int(columns.max(initial=-1)) + 1
    entries = np.ones(len(columns), np.float32), columns, np.asarray(ends, np.int32)
    counts = sparse.csr_array(entries, (len(ends) - 1, width))
    counts.sum_duplicates()
    return counts


def ones(
    rows: NDArray[np.integer], columns: NDArray[np.integer], shape: tuple[int, int]
) -> sparse.csr_array:
    """A 1 for each pair of a row and a column. Pairs that repeat add up."""
    places = rows.astype(np.int32), columns.astype(np.int32)
    return sparse.csr_array((np.ones(len(rows), np.float32), places), shape)


def scaled_rows(
    matrix: sparse.csr_array, factors: NDArray[np.float32 | np.bool_]
) -> sparse.csr_array:
    scaled = matrix.copy()
    scaled.data *= factors.repeat(np.diff(scaled.indptr))
    scaled.eliminate_zeros()
    return scaled


def column_squares(matrix: sparse.csr_array) -> NDArray[np.float64]:
    return np.asarray(np.bincount(matrix.indices, matrix.data**2, matrix.shape[1]), np.float64)


def numbering() -> dict[str, int]:
    """A table that gives each new key the next number."""
    return defaultdict(count().__next__)


class RowStack:
    """A matrix built from blocks of rows. ``sparse.vstack`` would hold all of it twice."""

    def __init__(self, width: int, dtype: type = np.float32) -> None:
        self._width, self._dtype = width, dtype
        self._values, self._columns, self._sizes = bytearray(), bytearray(), bytearray(4)

    def add(self, block: sparse.csr_array) -> None:
        self._values += block.data.astype(self._dtype, copy=False).tobytes()
        self._columns += block.indices.astype(np.int32, copy=False).tobytes()
        self._sizes += np.diff(block.indptr).astype(np.int32).tobytes()

    def matrix(self) -> sparse.csr_array:
        ends = np.frombuffer(self._sizes, np.int32).cumsum(dtype=np.int32)
        values: NDArray[Any] = np.frombuffer(self._values, self._dtype)
        columns = np.frombuffer(self._columns, np.int32)
        return sparse.csr_array((values, columns, ends), (len(ends) - 1, self._width))


def to_arrays(matrix: sparse.csr_array) -> dict[str, NDArray[Any]]:
    return {
        "values": matrix.data,
        "columns": matrix.indices,
        "offsets": matrix.indptr,
        "shape": np.array(matrix.shape),
    }


def from_arrays(arrays: dict[str, NDArray[Any]]) -> sparse.csr_array:
    parts = (arrays["values"], arrays["columns"], arrays["offsets"])
    matrix = sparse.csr_array(parts, shape=tuple(arrays["shape"]))
    matrix.check_format()  # SciPy's products trust the indices
    return matrix


def postings(
    matrix: sparse.csr_array, rows: NDArray[np.int64]
) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.float32]]:
    """Some rows' sizes, and their columns and values end to end. SciPy's slicing is slower."""
    starts, ends = matrix.indptr[rows], matrix.indptr[rows + 1]
    spans = [slice(0), *map(slice, starts.tolist(), ends.tolist())]
    columns = np.concatenate([matrix.indices[span] for span in spans])
    return ends - starts, columns, np.concatenate([matrix.data[span] for span in spans])


def column(matrix: sparse.csr_array, rows: NDArray[np.int64], at: int) -> NDArray[np.float32]:
    """One column's values in some rows."""
    sizes, columns, values = postings(matrix, rows)
    found, is_wanted = np.zeros(len(rows), np.float32), columns == at
    found[np.arange(len(rows)).repeat(sizes)[is_wanted]] = values[is_wanted]
    return found


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    scaled = matrix.copy()
    lengths = np.sqrt(matrix.power(2).sum(axis=1)).clip(1e-9)
    scaled.data /= lengths.repeat(np.diff(matrix.indptr))
    return scaled
