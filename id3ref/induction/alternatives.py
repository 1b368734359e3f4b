"""All the trees that ties allow (rule `trees`): how many there are, and each in turn."""

import math
from collections.abc import Iterator, Sequence
from decimal import ROUND_DOWN, Context
from itertools import pairwise

import numpy as np
from attrs import frozen

from id3ref.arrays import Ints, runs
from id3ref.dataset import Dataset
from id3ref.induction.assembling import LeafMaker
from id3ref.induction.frontier import Frontier, Level, partition, plant
from id3ref.induction.growing import assess, build
from id3ref.induction.splitting import majority
from id3ref.rules import ID3, Rules, whole
from id3ref.tree import Path, Tree

BUDGET = 10_000_000
"""The cells (rows times attributes) that counting may spend on splits other than `fit`'s."""


@frozen(eq=False, repr=False)
class TreeCount:
    """A number of trees. Unless it is `exact`, there are more. An exact one equals its `count`."""

    count: int
    exact: bool

    def __eq__(self, other: object) -> bool:
        if isinstance(other, TreeCount):
            return (self.count, self.exact) == (other.count, other.exact)
        return self.exact and self.count == other

    def __hash__(self) -> int:
        return hash(self.count)

    def __str__(self) -> str:
        digits = self.count.bit_length() if self.exact else 15
        number = Context(prec=digits, rounding=ROUND_DOWN, Emax=10**9).create_decimal(self.count)
        return f"{number}" if self.exact else f"at least {number:g}"

    def __repr__(self) -> str:
        return f"<TreeCount: {self}>"


def trees(data: Dataset, rules: Rules = ID3) -> Iterator[Tree]:
    """Each tree in turn, at the cost of one `fit`. The first takes the first of every tie.

    The ties that a tree meets are the wheels of an odometer. Turning one resets those after it,
    which may then be other ties altogether.

    >>> [tree.root.branches["差"].branches["有"].attribute for tree in trees(loan)]
    ['性别', '收入']
    """
    planted = plant(data, rules)
    picks: list[int] = []
    sizes: list[int] = []

    def draw(_: Path, tied: int) -> int:
        sizes.append(tied)
        if len(picks) < len(sizes):
            picks.append(0)
        return picks[len(sizes) - 1]

    while True:
        sizes.clear()
        yield build(data, planted, draw)
        while picks and picks[-1] + 1 == sizes[len(picks) - 1]:
            picks.pop()
        if not picks:
            return
        picks[-1] += 1


def count_trees(data: Dataset, rules: Rules = ID3, *, budget: int = BUDGET) -> TreeCount:
    """Count the trees without building them, by growing every tied split side by side.

    A tie that the budget cannot pay for is followed down its first split alone.

    >>> count_trees(loan)
    <TreeCount: 2>
    """
    frontier, exact, budget = plant(data, rules), True, whole(budget)
    while (options := assess(frontier)).preferred.any():
        frontier, preferred = options.frontier, options.preferred
        extra = np.maximum(preferred.sum(axis=0) - 1, 0)
        costs = extra * frontier.level.sizes[frontier.members] * len(preferred)
        affordable = costs.cumsum() <= budget
        budget -= int(costs[affordable].sum())
        exact &= bool(affordable.all())
        followed = preferred & (affordable | (preferred.cumsum(axis=0) == 1))
        frontier = partition(_repeated(frontier, followed.sum(axis=0)), followed.T.nonzero()[1])
    return TreeCount(_total(frontier), exact)


def _repeated(frontier: Frontier, times: Ints) -> Frontier:
    """The frontier with each member there so many times, each with its own copy of the rows."""
    each = times[frontier.places]
    first_places = (times.cumsum() - times)[frontier.places]
    places = (first_places - (each.cumsum() - each)).repeat(each) + np.arange(each.sum())
    members, rows = frontier.members.repeat(times), frontier.rows.repeat(each)
    return Frontier(frontier.problem, frontier.level, members, rows, places)


def _total(frontier: Frontier) -> int:
    """A leaf has a tree for each majority class; a split, for each way to fill its branches."""
    maker = LeafMaker(frontier.problem)

    def labellings(level: Level) -> Sequence[int]:
        return [len(majority(leaf.counts)) for leaf in maker.leaves(level)]

    level = frontier.level
    ways = labellings(level)
    while level.above is not None:
        splits = runs(level.parents * len(frontier.problem.attributes) + level.attributes)
        totals = [0] * len(level.above)
        for start, end in pairwise(splits.tolist()):
            totals[level.parents.item(start)] += math.prod(ways[start:end])
        level = level.above
        ways = [total or labels for total, labels in zip(totals, labellings(level), strict=True)]
    return ways[0]
