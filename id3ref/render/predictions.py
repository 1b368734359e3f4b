"""Predictions, as CSV and as JSON."""

import csv
import io
from collections.abc import Iterable, Sequence
from functools import cache

from id3ref.arrays import Ints
from id3ref.formats import jsontext
from id3ref.prediction import shares_at, spread
from id3ref.render.safety import cell
from id3ref.tree import Node, Tree


def predictions_csv(tree: Tree, nodes: Sequence[Node], places: Ints, *, shares: bool) -> str:
    """A header, then each row's class and, on request, the share of every class."""
    classes = tree.target.values if shares else ()
    each_share = _floats(tree, nodes) if shares else [()] * len(nodes)
    line = cache(lambda label, numbers: _line([cell(label), *numbers]))
    lines = [line(node.label, numbers) for node, numbers in zip(nodes, each_share, strict=True)]
    header = _line(map(cell, [tree.target.name, *(f"P({label})" for label in classes)]))
    return "\n".join([header, *spread(lines, places)])


def predictions_json(tree: Tree, nodes: Sequence[Node], places: Ints, *, shares: bool) -> str:
    """The classes exactly as the model has them."""
    document: dict[str, object] = {"predictions": spread([node.label for node in nodes], places)}
    if shares:
        by_class = [
            dict(zip(tree.target.values, each, strict=True)) for each in _floats(tree, nodes)
        ]
        document["shares"] = spread(by_class, places)
    return jsontext.dumps(document)


def _floats(tree: Tree, nodes: Sequence[Node]) -> list[tuple[float, ...]]:
    return [tuple(map(float, shares.values())) for shares in shares_at(tree, nodes)]


def _line(cells: Iterable[object]) -> str:
    stream = io.StringIO()
    # Quote every delimiter that a spreadsheet might split on, or a formula could start after one.
    cells = list(cells)
    risky = any(isinstance(each, str) and ";" in each for each in cells)
    csv.writer(stream, quoting=csv.QUOTE_STRINGS if risky else csv.QUOTE_MINIMAL).writerow(cells)
    return stream.getvalue().removesuffix("\r\n")
