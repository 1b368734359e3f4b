"""The `dict` format, `{attribute: {value: subtree or label}}`, and what a node claims."""

from collections.abc import Iterator, Mapping
from numbers import Number
from typing import Any

import numpy as np
from attrs import frozen

from id3ref.errors import InputError, listing
from id3ref.tree import ClassCounts, Leaf, Split, Tree, fold

type Nested = str | dict[str, dict[str, Nested]]


def to_dict(tree: Tree) -> Nested:
    """The tree in the shape that most hand-written learners return. A lone leaf is its label.

    >>> to_dict(fit(loan, Rules(max_depth=1)))
    {'信用表现': {'一般': '通过', '优秀': '通过', '差': '拒绝'}}
    """

    def split(node: Split, branches: dict[str, Nested]) -> Nested:
        return {node.attribute: branches}

    return fold(tree, lambda leaf: leaf.label, split)


@frozen(eq=False)
class Claim:
    """What one node of someone's tree says. A null has neither a label nor an attribute."""

    label: str | None = None
    counts: ClassCounts | None = None
    attribute: str | None = None
    branches: Mapping[Any, object] = frozendict()  # subtrees as they came, to be read in turn


def claim(node: object) -> Claim:
    """Read the top node of a subtree, whether it is id3ref's own or a nested dict."""
    match node:
        case Leaf():
            return Claim(node.label, node.counts)
        case Split():
            return Claim(node.label, node.counts, node.attribute, node.branches)
        case {} if len(node) == 1:
            ((attribute, branches),) = node.items()
            if not isinstance(branches, dict | Mapping):
                raise InputError(f"{attribute!r} must map to a dict of branches")
            return Claim(None, None, str(attribute), branches)
        case {} if node:
            raise InputError(f"a split is a dict with one attribute, not {listing(node, 4)}")
        case {} | None:
            return Claim()
        case str() | Number() | np.generic():
            return Claim(str(node))
    raise InputError(f"a node is a dict or a label, not a {type(node).__name__}")


def claims(root: object) -> Iterator[Claim]:
    """Every node that can be read, once, even if subtrees are shared or contain themselves."""
    seen, nodes = set(), [root]
    for node in nodes:
        if id(node) not in seen:
            seen.add(id(node))
            try:
                read = claim(node)
            except InputError:
                continue
            yield read
            nodes.extend(read.branches.values())
