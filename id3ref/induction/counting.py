"""Count: the rows of every node of a level, by attribute value and by class.

There are three ways to the same numbers. Which is quickest depends on how many counters the tables
need, compared with the number of rows.
"""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from attrs import field, frozen

from id3ref.arrays import Codes, Floats, Ints, is_dense, read_only, runs, tally
from id3ref.induction.frontier import Frontier

BATCH = 1 << 16
"""Attributes are counted side by side up to this many cells: few calls, all within the cache."""


@frozen(eq=False)
class DenseTables:
    """A count for every attribute, value, class and node, indexed in that order."""

    counts: Ints = field(converter=read_only)

    def sums(self, term: Floats) -> tuple[Floats, Floats]:
        """By attribute and node, Σ term[count] over the branches, and over the cells."""
        sizes = np.einsum("avcn->avn", self.counts)
        return np.einsum("avn->an", term[sizes]), np.einsum("avcn->an", term[self.counts])


@frozen(eq=False)
class SparseTables:
    """Only the counts above zero, each with its branch: (attribute·nodes + node)·width + value."""

    counts: Ints = field(converter=read_only)
    branches: Ints = field(converter=read_only)
    nodes: int
    width: int

    def sums(self, term: Floats) -> tuple[Floats, Floats]:
        """By attribute and node, Σ term[count] over the branches, and over the cells."""
        tables = self.branches // self.width
        starts = runs(self.branches)[:-1]
        sizes = np.add.reduceat(self.counts, starts)
        return (
            np.bincount(tables[starts], term[sizes]).reshape(-1, self.nodes),
            np.bincount(tables, term[self.counts]).reshape(-1, self.nodes),
        )


@frozen(eq=False)
class Census:
    """A frontier's count tables.

    They come a few attributes at a time and can be read once: together they might fill the memory.
    """

    frontier: Frontier
    tables: Iterator[DenseTables | SparseTables]


def count(frontier: Frontier) -> Census:
    """Count each attribute at each member of the frontier."""
    return Census(frontier, _tables(frontier))


def _tables(frontier: Frontier) -> Iterator[DenseTables | SparseTables]:
    problem, rows, nodes = frontier.problem, frontier.rows, frontier.places
    labels = problem.labels[rows]
    shape = len(problem.target.values), len(frontier)
    cells, cell_count = labels * len(frontier) + nodes, math.prod(shape)
    # Combining takes a quick look at every row of the table, so it pays only if many are in play.
    worth_combining = len(rows) > max(BATCH // 8, len(problem.labels) // 8)
    start = 0
    while start < len(problem.widths):
        widths = problem.widths[start : start + 8] if worth_combining else ()
        while widths and math.prod(widths) > min(256, len(rows) // (4 * cell_count)):
            widths = widths[:-1]
        if len(widths) > 1:
            yield _combined(problem.codes[start : start + len(widths)], widths, rows, cells, shape)
        else:
            widths = problem.widths[start : start + max(1, BATCH // len(rows))]
            values = problem.codes[start : start + len(widths)].take(rows, axis=1)
            if is_dense(max(widths) * cell_count, len(rows)):
                yield _dense(values, max(widths), cells, shape)
            else:
                yield _sparse(values, max(widths), labels, nodes, shape)
        start += len(widths)


def _combined(
    codes: Codes, widths: tuple[int, ...], rows: Ints, cells: Ints, shape: tuple[int, int]
) -> DenseTables:
    """Many rows for each counter: count combinations of values in one pass, then add them up."""
    combination = np.zeros_like(codes[0])
    for digits, width in zip(codes, widths, strict=True):
        combination *= width % 256  # a width of 256 meets only zeros, and would not fit in a byte
        combination += digits
    counts = _dense(combination[rows][None], math.prod(widths), cells, shape).counts
    # Floats multiply faster than integers, and hold every count exactly.
    tables = _membership(widths) @ counts.reshape(math.prod(widths), -1).astype(np.float64)
    return DenseTables(tables.astype(np.intp).reshape(len(widths), -1, *shape))


@lru_cache(maxsize=256)
def _membership(widths: tuple[int, ...]) -> Floats:
    """By attribute and value, and by combination: 1 if the combination has that value, else 0."""
    digits = np.indices(widths).reshape(len(widths), 1, -1)
    matches = digits == np.arange(max(widths))[:, None]
    return read_only(matches.reshape(-1, math.prod(widths)).astype(np.float64))


def _dense(values: Codes, width: int, cells: Ints, shape: tuple[int, int]) -> DenseTables:
    """A counter for everything, and a pass over the rows for each attribute."""
    size = width * shape[0] * shape[1]
    keys = values * np.intp(size // width)
    keys += cells
    if len(values) > 1:
        keys += np.arange(0, len(values) * size, size)[:, None]
    counts = np.bincount(keys.ravel(), minlength=len(values) * size)
    return DenseTables(counts.reshape(-1, width, *shape))


def _sparse(
    values: Codes, width: int, labels: Ints, nodes: Ints, shape: tuple[int, int]
) -> SparseTables:
    """Far more counters than rows: sort the rows instead."""
    class_count, node_count = shape
    tables = np.arange(len(values))[:, None] * node_count + nodes
    keys = (tables * width + values) * class_count + labels
    cells, counts = tally(keys.ravel(), len(values) * node_count * width * class_count)
    return SparseTables(counts, cells // class_count, node_count, width)
