"""ID3, a level at a time: count, screen, decide, choose, partition."""

from functools import partial

from toolz import pipe

from id3ref.dataset import Attribute, Dataset
from id3ref.induction import screening
from id3ref.induction.assembling import assemble
from id3ref.induction.counting import count
from id3ref.induction.deciding import Options, decide
from id3ref.induction.frontier import Frontier, partition, plant
from id3ref.induction.ties import Draw, choose, draw_for
from id3ref.rules import ID3, Rules
from id3ref.tree import Tree


def fit(data: Dataset, rules: Rules = ID3, *, screen: bool = True) -> Tree:
    """The ID3 tree of the data. Turning the screen off changes nothing but the time.

    >>> root = fit(loan).root
    >>> root.attribute, root.branches["优秀"]
    ('信用表现', Leaf(label='通过', counts=frozendict({'通过': 5})))
    """
    return build(data, plant(data, rules), draw_for(rules), screen=screen)


def build(data: Dataset, planted: Frontier, draw: Draw, *, screen: bool = True) -> Tree:
    """The tree that grows from the planted root when ties go as `draw` says."""
    root = pipe(
        planted,
        partial(grow, draw=draw, screen=screen),
        partial(assemble, draw=draw),
    )
    *attributes, target = (Attribute(column.name, column.values) for column in data.columns)
    return Tree(root, tuple(attributes), target, planted.problem.rules)


def grow(frontier: Frontier, *, draw: Draw, screen: bool) -> Frontier:
    """Split the frontier's nodes, then their children, until every node is a leaf."""
    while True:
        options = assess(frontier, screen=screen)
        if not options.preferred.any():
            return frontier
        frontier = partition(options.frontier, choose(options, draw))


def assess(frontier: Frontier, *, screen: bool = True) -> Options:
    """The preferred choices at the nodes of the frontier that may have more than a leaf."""
    if screen:
        return pipe(frontier, screening.sift, count, screening.screen, decide)
    return pipe(frontier, count, screening.pass_all, decide)
