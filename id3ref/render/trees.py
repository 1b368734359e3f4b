"""A tree in each output format."""

from collections.abc import Callable
from functools import cache

from id3ref.errors import require
from id3ref.formats import jsontext
from id3ref.formats.model import to_json
from id3ref.formats.nested import to_dict
from id3ref.measures import gain
from id3ref.render.safety import visible
from id3ref.tree import ClassCounts, Leaf, Node, Split, Tree


def to_text(tree: Tree) -> str:
    """One node to a line, with its class counts and each split's gain.

    >>> print(to_text(fit(loan, Rules(max_depth=1))))
    信用表现?  [拒绝 6, 通过 9]  gain 0.4067
    ├── 一般: 通过  [拒绝 2, 通过 3]
    ├── 优秀: 通过  [通过 5]
    └── 差: 拒绝  [拒绝 4, 通过 1]
    """
    require(tree, Tree)
    shown, counted = cache(name), cache(tally)
    scored = cache(lambda counts, branches: f"{gain(counts, branches):.4f}")

    def describe(node: Node) -> str:
        if isinstance(node, Leaf):
            return f"{shown(node.label)}  {counted(node.counts)}"
        branches = sorted(tuple(sorted(each.counts.values())) for each in node.branches.values())
        score = scored(tuple(node.counts.values()), tuple(branches))
        return f"{shown(node.attribute)}?  {counted(node.counts)}  gain {score}"

    lines, waiting = [], [("", "", tree.root)]
    while waiting:
        start, indent, node = waiting.pop()
        lines.append(start + describe(node))
        if isinstance(node, Split):
            for place, (value, child) in enumerate(reversed(node.branches.items())):
                joint, rail = ("├── ", "│   ") if place else ("└── ", "    ")
                waiting.append((f"{indent}{joint}{shown(value)}: ", indent + rail, child))
    return "\n".join(lines)


def name(text: str) -> str:
    """A name or a value, visible even if it is blank."""
    return visible(text) or '""'


def tally(counts: ClassCounts) -> str:
    """Class counts in brackets."""
    return f"[{', '.join(f'{name(label)} {count}' for label, count in counts.items())}]"


FORMATS: frozendict[str, Callable[[Tree], str]] = frozendict(
    text=to_text, json=to_json, dict=lambda tree: jsontext.dumps(to_dict(tree))
)
