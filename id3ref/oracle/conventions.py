"""Spot the conventions that show only in a whole level of admissible splits."""

import numpy as np

from id3ref.arrays import Flags, Ints, runs
from id3ref.induction.frontier import Frontier, Level
from id3ref.oracle.report import Convention

type Seen = frozendict[Convention, int]


def attribute_ties(preferred: Flags, choices: Ints) -> Seen:
    """Where attributes tie, how often these preferred choices are the first, or another."""
    tied = preferred.sum(axis=0) > 1
    if not tied.any():
        return frozendict()
    first = int((preferred[:, tied].argmax(axis=0) == choices[tied]).sum())
    other = int(tied.sum()) - first
    return frozendict({Convention.FIRST_ATTRIBUTE: first, Convention.OTHER_ATTRIBUTE: other})


def zero_gain_splits(above: Level, below: Frontier, preferred: Flags) -> Seen:
    """How many preferred splits have just their parent's class shares in every branch."""
    level, width = below.level, len(below.problem.target.values)
    owners = _owners(level)
    parents = level.parents[owners]
    cells = _owners(above) * width + above.classes
    in_parent = above.counts[cells.searchsorted(parents * width + level.classes)]
    same_share = level.counts * above.sizes[parents] == in_parent * level.sizes[owners]
    splits = runs(level.parents)
    independent = np.logical_and.reduceat(same_share, level.edges[splits[:-1]])
    count = int((independent & preferred[level.parents[splits[:-1]]]).sum())
    return frozendict({Convention.ZERO_GAIN_SPLIT: count})


def _owners(level: Level) -> Ints:
    """The node of each of the level's class counts."""
    return np.arange(len(level)).repeat(level.edges[1:] - level.edges[:-1])
