"""Frozen trees. Nothing here recurses, so depth is no limit."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from attrs import field, frozen

from id3ref.dataset import Attribute
from id3ref.rules import Rules

type Node = Leaf | Split
type ClassCounts = frozendict[str, int]
"""The number of rows in each class that has any."""
type Path = tuple[tuple[str, str], ...]
"""The attribute and the value at each step from the root."""


def _freeze(mapping: Mapping[str, Any]) -> frozendict[str, Any]:
    return frozendict(mapping)


@frozen
class Leaf:
    """A node that answers with its label."""

    label: str
    counts: ClassCounts = field(converter=_freeze)


@frozen(eq=False, repr=False)
class Split:
    """A node that asks for an attribute's value. Its label answers for a value with no branch."""

    label: str
    counts: ClassCounts = field(converter=_freeze)
    attribute: str
    branches: frozendict[str, Node] = field(converter=_freeze)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Split):
            return NotImplemented
        return self._flattened() == other._flattened()

    def __hash__(self) -> int:
        return hash(self._flattened())

    def __repr__(self) -> str:
        branches = ", ".join(f"{value!r}: ..." for value in self.branches)
        return (
            f"Split(label={self.label!r}, counts={self.counts!r}, "
            f"attribute={self.attribute!r}, branches={{{branches}}})"
        )

    def _flattened(self) -> tuple[object, ...]:
        """All that the subtree holds, without nesting, whatever the order of its branches."""
        nodes: list[Node] = [self]
        flat: list[object] = []
        for node in nodes:
            if isinstance(node, Leaf):
                flat.append(node)
            else:
                values = sorted(node.branches)
                flat.append((node.label, node.counts, node.attribute, *values))
                nodes.extend(map(node.branches.__getitem__, values))
        return tuple(flat)


@frozen
class Tree:
    """A fitted model: its nodes, with the columns and the rules that they came from."""

    root: Node
    attributes: tuple[Attribute, ...]
    target: Attribute
    rules: Rules


def walk(top: Tree | Node) -> Iterator[Node]:
    """Every node, level by level from the root."""
    nodes = [top.root if isinstance(top, Tree) else top]
    for node in nodes:
        yield node
        if isinstance(node, Split):
            nodes.extend(node.branches.values())


def fold[T](
    top: Tree | Node, leaf: Callable[[Leaf], T], split: Callable[[Split, dict[str, T]], T]
) -> T:
    """Reduce a tree from the bottom up: `split` gets a node and the result for each branch.

    >>> fold(fit(loan), lambda _: 0, lambda _, depths: 1 + max(depths.values()))
    3
    """
    results: dict[int, T] = {}
    nodes = list(walk(top))
    for node in reversed(nodes):
        match node:
            case Leaf():
                results[id(node)] = leaf(node)
            case Split():
                below = {value: results[id(child)] for value, child in node.branches.items()}
                results[id(node)] = split(node, below)
    return results[id(nodes[0])]
