"""Screen: settle with floats what floats can prove, and leave the rest to `splitting`.

Write f(n) = n·log2(n). At a node of n rows, an attribute's *remainder* is n·H(D|A), which is
Σ f(branch size) - Σ f(cell count). The least remainder is the highest gain.

**The error bound.** Let u = 2**-53. Take each computed f to be within 64u of the truth, relatively,
which allows `numpy.log2` thirty units in the last place; a test checks that. Each sum has at most
n terms above zero and is at most f(n). In any order of adding, it is off by about (n + 64)·u·f(n)
at most, and a remainder by twice that. `error_bound` doubles this again.
"""

from collections.abc import Iterable

import numpy as np
from attrs import field, frozen

from id3ref.arrays import Flags, Floats, Ints, read_only
from id3ref.induction.counting import Census, DenseTables, SparseTables
from id3ref.induction.frontier import Frontier, narrow
from id3ref.induction.tabulating import tables_at
from id3ref.measures import Branches

SMALL = 32
"""Up to this many rows, unequal remainders are over 1e-6 apart, so closer ones are tied.

A test proves it by listing them all. The error bound there is below 1e-11.
"""


@frozen(eq=False)
class Shortlist:
    """What is known of the members' choices before any exact arithmetic.

    The contenders are by attribute and member. They are the preferred splits, except at an `unsure`
    member, where all that is known is that they include the separating attributes of highest gain.
    """

    frontier: Frontier
    contenders: Flags = field(converter=read_only)
    unsure: Flags = field(converter=read_only)


def sift(frontier: Frontier) -> Frontier:
    """Of a whole level, set aside the nodes that need no count: pure, or stopped by a limit."""
    level, rules = frontier.level, frontier.problem.rules
    wanted = level.edges[1:] - level.edges[:-1] > 1
    if rules.min_rows or rules.max_depth is not None:
        wanted &= ~(rules.too_small(level.sizes) | rules.too_deep(level.depth))
    return narrow(frontier, wanted)


def screen(census: Census) -> Shortlist:
    """Drop the attributes that certainly lose, and settle a sifted node where that is enough."""
    frontier = census.frontier
    if not len(frontier) or not frontier.problem.attributes:
        return pass_all(census)
    sizes = frontier.level.sizes[frontier.members]
    f = frontier.problem.n_log_n
    whole = f[sizes]
    error = error_bound(sizes, whole)
    remainders = np.concatenate([_remainders(tables, whole, f) for tables in census.tables])
    least = remainders.min(axis=0)
    contenders = (remainders <= least + 2 * error) & (least < np.inf)
    unsure = (sizes > SMALL) & (contenders.sum(axis=0) > 1)
    if unsure.any():
        for place, tables in tables_at(frontier, contenders & unsure).items():
            unsure[place] = not _plainly_tied(tables.values())
    if frontier.problem.rules.min_gain:  # every gain reaches an ε of zero
        margin = _margin(frontier, least)
        hopeful = margin >= -4 * error
        contenders, unsure = contenders & hopeful, (unsure | (margin <= 4 * error)) & hopeful
    return Shortlist(frontier, contenders, unsure)


def pass_all(census: Census) -> Shortlist:
    """No screen: every attribute at every member goes on to exact arithmetic."""
    frontier = census.frontier
    contenders = np.ones((len(frontier.problem.attributes), len(frontier)), np.bool)
    return Shortlist(frontier, contenders, np.ones(len(frontier), np.bool))


def error_bound(n: Ints, f_of_n: Floats) -> Floats:
    """More than the error of any remainder at a node of n rows."""
    return (n + 64) * 2.0**-51 * f_of_n


def _remainders(tables: DenseTables | SparseTables, whole: Floats, f: Floats) -> Floats:
    """By attribute and member; infinite where the attribute does not separate the rows.

    With one branch, the sum over branches is `whole`, the node's own f(n). Each further branch
    takes at least 2 bits from it, and adds far less than that to the error.
    """
    branches, cells = tables.sums(f)
    return np.where(branches < whole, branches - cells, np.inf)


def _plainly_tied(tables: Iterable[Branches]) -> bool:
    """Whether count tables are the same but for pure branches, which add nothing."""
    return len({tuple([each for each in table if len(each) > 1]) for table in tables}) == 1


def _margin(frontier: Frontier, least: Floats) -> Floats:
    """n·(best gain - ε) for each member.

    It has the errors of two remainders, and that of n·ε. The last is smaller than either, unless
    n·ε is so far above f(n) that the sign is in no doubt.
    """
    level, f = frontier.level, frontier.problem.n_log_n
    n_entropy = f[level.sizes] - np.add.reduceat(f[level.counts], level.edges[:-1])
    n_epsilon = level.sizes * float(frontier.problem.rules.min_gain)
    margin: Floats = (n_entropy - n_epsilon)[frontier.members] - least
    return margin
