"""Assemble: turn grown levels into frozen nodes, from the bottom up."""

from collections.abc import Sequence
from itertools import pairwise

from id3ref.arrays import runs
from id3ref.induction.frontier import Frontier, Level, Problem, path_to
from id3ref.induction.splitting import majority
from id3ref.induction.ties import Draw
from id3ref.tree import Leaf, Node, Split


def assemble(frontier: Frontier, draw: Draw) -> Node:
    """The root of the tree whose deepest level is the frontier's."""
    problem, level = frontier.problem, frontier.level
    maker = LeafMaker(problem)
    nodes = drawn(maker.leaves(level), problem, level, draw)
    while level.above is not None:
        parents = _joined(maker.leaves(level.above), nodes, problem, level)
        level = level.above
        nodes = drawn(parents, problem, level, draw)
    return nodes[0]


class LeafMaker(dict[tuple[int, ...], Leaf]):
    """Makes the leaf for some class counts once, as most small nodes have the same few counts."""

    def __init__(self, problem: Problem) -> None:
        self.classes = problem.target.values

    def leaves(self, level: Level) -> Sequence[Leaf]:
        """Each node as a leaf, with the first of its majority classes."""
        cells = tuple((level.counts * len(self.classes) + level.classes).tolist())
        return [self[cells[start:end]] for start, end in pairwise(level.edges.tolist())]

    def __missing__(self, cells: tuple[int, ...]) -> Leaf:
        classes, width = self.classes, len(self.classes)
        counts = {classes[cell % width]: cell // width for cell in cells}
        leaf = self[cells] = Leaf(majority(counts)[0], counts)
        return leaf


def _joined(
    parents: Sequence[Leaf], children: Sequence[Node], problem: Problem, level: Level
) -> Sequence[Node]:
    """The level above `level`, with a split in place of each leaf that has children."""
    nodes: list[Node] = list(parents)
    edges = runs(level.parents)
    firsts, values = edges[:-1], level.values.tolist()
    for parent, attribute, (start, end) in zip(
        level.parents[firsts].tolist(),
        level.attributes[firsts].tolist(),
        pairwise(edges.tolist()),
        strict=True,
    ):
        leaf, column = parents[parent], problem.attributes[attribute]
        branches = {column.values[values[i]]: children[i] for i in range(start, end)}
        nodes[parent] = Split(leaf.label, leaf.counts, column.name, branches)
    return nodes


def drawn(nodes: Sequence[Node], problem: Problem, level: Level, draw: Draw) -> Sequence[Node]:
    """The same nodes, with a label drawn for each leaf where classes tie."""
    if draw is None:
        return nodes
    return [
        Leaf(tied[draw(path_to(problem, level, place), len(tied))], node.counts)
        if isinstance(node, Leaf)
        and len(node.counts) > 1
        and len(tied := majority(node.counts)) > 1
        else node
        for place, node in enumerate(nodes)
    ]
