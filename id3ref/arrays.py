"""Read-only arrays, and the counting of whole-number keys."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Ints = NDArray[np.intp]
type Codes = NDArray[np.unsignedinteger[Any]]
type Floats = NDArray[np.float64]
type Flags = NDArray[np.bool]


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """Freeze an array that its maker has finished with."""
    array.setflags(write=False)
    return array


def n_log_n(largest: int) -> Floats:
    """n·log2(n) for n = 0, 1, … largest.

    >>> n_log_n(2)
    array([0., 0., 2.])
    """
    n = np.arange(largest + 1.0)
    n[0] = 1
    return read_only(n * np.log2(n))


def is_dense(size: int, keys: int) -> bool:
    """Whether a counter for each of `size` possible keys costs less than sorting the keys."""
    return size <= 12 * keys + 2048


def tally(keys: Ints, size: int) -> tuple[Ints, Ints]:
    """The distinct keys, which lie in `range(size)`, in order, and how often each occurs.

    >>> tally(np.array([7, 2, 7]), 10)
    (array([2, 7]), array([1, 2]))
    """
    if is_dense(size, len(keys)):
        counts = np.bincount(keys)
        distinct = (counts > 0).nonzero()[0]
        return distinct, counts[distinct]
    ordered = np.sort(keys.astype(np.uint32) if size < 2**32 else keys)  # narrow keys sort faster
    edges = runs(ordered)
    return ordered[edges[:-1]].astype(np.intp), edges[1:] - edges[:-1]


def rank(keys: Ints, size: int) -> tuple[Ints, Ints]:
    """The distinct keys, which lie in `range(size)`, in order, and each key's place among them.

    >>> rank(np.array([7, 2, 7]), 10)
    (array([2, 7]), array([1, 0, 1]))
    """
    if not is_dense(size, len(keys)):
        return np.unique(keys, return_inverse=True)
    present = np.zeros(size, np.bool)
    present[keys] = True
    distinct = present.nonzero()[0]
    places = np.empty(size, np.intp)
    places[distinct] = np.arange(len(distinct))
    return distinct, places[keys]


def runs(keys: NDArray[np.integer[Any]]) -> Ints:
    """Where each run of equal keys starts, and then where the last one ends.

    >>> runs(np.array([2, 7, 7]))
    array([0, 1, 3])
    """
    edges = np.empty(len(keys) + 1, np.bool)
    edges[0] = edges[-1] = True
    np.not_equal(keys[1:], keys[:-1], out=edges[1:-1])
    return edges.nonzero()[0]
