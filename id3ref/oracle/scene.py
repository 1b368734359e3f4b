"""One level of someone's tree, laid over the rows that reach it."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from attrs import frozen

from id3ref.errors import InputError
from id3ref.formats.nested import Claim, claim
from id3ref.induction.assembling import LeafMaker
from id3ref.induction.deciding import situation
from id3ref.induction.frontier import Frontier, Problem, path_to
from id3ref.induction.splitting import Situation
from id3ref.induction.tabulating import tables_at
from id3ref.matching import Matcher
from id3ref.tree import Leaf, Path

ABSENT = Claim()
"""In place of a subtree that rows should reach, where the tree has none."""


class Reader:
    """Reads a tree's nodes in the words of one table."""

    def __init__(self, problem: Problem, *, loose: bool) -> None:
        self.names = Matcher(tuple(column.name for column in problem.attributes), loose=loose)
        self.classes = Matcher(problem.target.values, loose=loose)
        self.values = [Matcher(column.values, loose=loose) for column in problem.attributes]
        self._maker = LeafMaker(problem)
        # Most nodes are leaves, which share a few labels or are the very same objects.
        self._label = cache(claim)
        self._leaves: dict[int, Claim] = {id(ABSENT): ABSENT}

    def scene(self, frontier: Frontier, subtrees: Sequence[object]) -> Scene:
        """Pair each node of a whole level with the top of its subtree."""
        claims = [
            self._label(each)
            if type(each) is str
            else self._leaves.get(id(each)) or self.claim(each, frontier, node)
            for node, each in enumerate(subtrees)
        ]
        return Scene(self, frontier, claims, self._maker.leaves(frontier.level))

    def claim(self, subtree: object, frontier: Frontier, node: int) -> Claim:
        """The top of a subtree. An error names the place of the node."""
        try:
            said = claim(subtree)
        except InputError as error:
            path = path_to(frontier.problem, frontier.level, node)
            place = ", ".join(f"{name} = {value}" for name, value in path) or "the root"
            raise InputError(f"not a tree at {place}: {error}") from None
        if isinstance(subtree, Leaf):
            self._leaves[id(subtree)] = said
        return said


@frozen(eq=False)
class Scene:
    """For each node of a level, what the tree says there, and the leaf that its rows would make."""

    reader: Reader
    frontier: Frontier
    claims: Sequence[Claim]
    leaves: Sequence[Leaf]

    def path(self, node: int) -> Path:
        """The steps from the root to a node."""
        return path_to(self.frontier.problem, self.frontier.level, node)

    def situation(self, node: int) -> Situation:
        """All that the rules may know of a node, with every attribute's count table."""
        wanted = np.zeros((len(self.reader.values), len(self.claims)), np.bool)
        wanted[:, node] = True
        tables = tables_at(self.frontier, wanted).get(node, {})
        return situation(self.frontier.level, node, tables, dict(self.path(node)))
