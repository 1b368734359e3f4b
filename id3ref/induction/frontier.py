"""The state of a tree that grows a level at a time, and the step from one level to the next.

Nodes are numbered from 0 within their level. Attributes and classes are numbered in the order in
which they win ties, so the first of several is always the one with the lowest number.
"""

from collections.abc import Sequence

import numpy as np
from attrs import field, frozen

from id3ref.arrays import Codes, Flags, Floats, Ints, n_log_n, rank, read_only, runs, tally
from id3ref.dataset import Column, Dataset, stack
from id3ref.errors import InputError, listing, require
from id3ref.rules import Rules
from id3ref.tree import Path

NO_SPLIT = -1


@frozen(eq=False)
class Problem:
    """What stays the same while a tree grows."""

    rules: Rules
    attributes: tuple[Column, ...]
    target: Column
    codes: Codes  # by attribute, then by row
    labels: Ints  # the class of each row, as wide as the keys that it goes into
    widths: tuple[int, ...]  # the number of values of each attribute
    n_log_n: Floats  # for each count that can occur


@frozen(eq=False, repr=False)
class Level:
    """The nodes at one depth: where each hangs, and its class counts."""

    above: Level | None
    depth: int
    parents: Ints = field(converter=read_only)  # in rising order
    attributes: Ints = field(converter=read_only)  # what the parent asked
    values: Ints = field(converter=read_only)  # and the answer
    sizes: Ints = field(converter=read_only)
    # Node i has counts[j] rows of class classes[j], for j from edges[i] up to edges[i + 1].
    edges: Ints = field(converter=read_only)
    classes: Ints = field(converter=read_only)
    counts: Ints = field(converter=read_only)

    def __len__(self) -> int:
        return len(self.sizes)


@frozen(eq=False)
class Frontier:
    """Some nodes of the newest level, with their rows: `rows[i]` is at `members[places[i]]`."""

    problem: Problem
    level: Level
    members: Ints = field(converter=read_only)  # in rising order
    rows: Ints = field(converter=read_only)
    places: Ints = field(converter=read_only)

    def __len__(self) -> int:
        return len(self.members)


def plant(data: Dataset, rules: Rules) -> Frontier:
    """The root, which has every row."""
    require(data, Dataset)
    require(rules, Rules)
    columns = dict(zip(data.names, data.attributes, strict=True))
    attributes = tuple(columns[name] for name in _ordered(data.names, rules.attribute_order))
    target = data.target
    classes = _ordered(target.values, rules.class_order)
    if classes != target.values:
        places = {label: place for place, label in enumerate(classes)}
        recoding = np.array([places[label] for label in target.values])
        target = Column(target.name, classes, recoding[target.codes])
    widths = tuple(len(column.values) for column in attributes)
    codes, labels = stack(attributes, len(data)), read_only(target.codes.astype(np.intp))
    problem = Problem(rules, attributes, target, codes, labels, widths, n_log_n(len(data)))
    nothing = np.zeros(1, np.intp)
    return _new_level(
        problem, None, (nothing,) * 3, np.arange(len(data)), np.zeros(len(data), np.intp)
    )


def narrow(frontier: Frontier, wanted: Flags) -> Frontier:
    """The frontier with only the wanted members, and their rows."""
    chosen = wanted.nonzero()[0]
    if len(chosen) == len(wanted):
        return frontier
    renumbering = np.empty(len(wanted), np.intp)
    renumbering[chosen] = np.arange(len(chosen))
    kept = wanted[frontier.places].nonzero()[0]
    rows, places = frontier.rows[kept], renumbering[frontier.places[kept]]
    return Frontier(frontier.problem, frontier.level, frontier.members[chosen], rows, places)


def partition(frontier: Frontier, choices: Ints) -> Frontier:
    """Split each member on the attribute chosen for it, with a child for each value present."""
    problem, splits = frontier.problem, choices != NO_SPLIT
    parents, attributes = narrow(frontier, splits), choices[splits]
    offsets = attributes * len(problem.labels)
    values = problem.codes.ravel()[offsets[parents.places] + parents.rows]
    width = max(problem.widths)
    branches, children = rank(parents.places * width + values, len(parents) * width)
    owners, answers = np.divmod(branches, width)
    origins = parents.members[owners], attributes[owners], answers
    return _new_level(problem, frontier.level, origins, parents.rows, children)


def _new_level(
    problem: Problem, above: Level | None, origins: tuple[Ints, Ints, Ints], rows: Ints, nodes: Ints
) -> Frontier:
    """Count the classes of new nodes, given the parent, attribute and value of each."""
    width, node_count = len(problem.target.values), len(origins[0])
    cells, counts = tally(nodes * width + problem.labels[rows], node_count * width)
    owners, classes = np.divmod(cells, width)
    edges = runs(owners)
    sizes = np.add.reduceat(counts, edges[:-1])
    depth = 0 if above is None else above.depth + 1
    level = Level(above, depth, *origins, sizes, edges, classes, counts)
    return Frontier(problem, level, np.arange(node_count), rows, nodes)


def path_to(problem: Problem, level: Level, node: int) -> Path:
    """The steps from the root to a node."""
    steps = []
    while level.above is not None:
        column = problem.attributes[level.attributes.item(node)]
        steps.append((column.name, column.values[level.values.item(node)]))
        level, node = level.above, level.parents.item(node)
    return tuple(reversed(steps))


def _ordered(names: Sequence[str], first: Sequence[str]) -> tuple[str, ...]:
    """The names in the order in which they win ties (rule `ties`)."""
    if unknown := [name for name in first if name not in names]:
        raise InputError(f"the tie order has {listing(unknown)}: choose from {listing(names)}")
    return tuple(dict.fromkeys([*first, *names]))
