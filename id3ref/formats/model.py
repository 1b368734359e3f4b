"""The `json` format: a saved model, with its schema, its rules and a flat list of nodes."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import attrs
lazy import msgspec

from id3ref.dataset import Attribute, require_distinct
from id3ref.errors import InputError, require
from id3ref.formats import jsontext
from id3ref.formats.files import Source, blaming, read_text, write_text
from id3ref.rules import Rules
from id3ref.tree import Leaf, Node, Split, Tree, walk

FORMAT = "id3ref"
VERSION = 1


@attrs.frozen
class _Node:
    label: str
    counts: dict[str, int]
    attribute: str | None = None
    branches: dict[str, int] = attrs.Factory(dict)


@attrs.frozen
class _Rules:
    max_depth: int | None
    min_rows: int
    min_gain: str
    attribute_order: list[str]
    class_order: list[str]
    seed: int | None


@attrs.frozen
class _Model:
    attributes: tuple[Attribute, ...]
    target: Attribute
    rules: _Rules
    nodes: list[_Node]


def save(tree: Tree, destination: Source) -> None:
    """Write a model to a file, atomically."""
    require(tree, Tree)
    write_text(destination, to_json(tree) + "\n")


def load(source: Source) -> Tree:
    """Read a model that `save` or `id3ref fit --format json` wrote."""
    tree = load_any(source)
    if not isinstance(tree, Tree):
        with blaming(source):
            raise InputError("not a saved model: write one with `id3ref fit DATA -o model.json`")
    return tree


def load_any(source: Source) -> object:
    """Read a saved model, or else any JSON, such as a `dict` tree."""
    with blaming(source):
        return recognise(jsontext.loads(read_text(source)))


def recognise(document: object) -> object:
    """The model that parsed JSON holds, or the document itself if it is not meant as one."""
    if isinstance(document, dict) and (
        document.get("format") == FORMAT or isinstance(document.get("nodes"), list)
    ):
        return _from_document(document)
    return document


def rules_document(rules: Rules) -> Mapping[str, object]:
    """The rules as JSON values."""
    return attrs.asdict(rules) | {"min_gain": str(rules.min_gain)}


def to_json(tree: Tree) -> str:
    """The model as JSON, with a node on each line, level by level from the root."""
    head = {
        "format": FORMAT,
        "version": VERSION,
        "attributes": [attrs.asdict(attribute) for attribute in tree.attributes],
        "target": attrs.asdict(tree.target),
        "rules": rules_document(tree.rules),
    }
    leaf_line = cache(lambda leaf: jsontext.dumps({"label": leaf.label, "counts": leaf.counts}))
    nodes, free = [], 1
    for node in walk(tree.root):
        if isinstance(node, Leaf):
            nodes.append(leaf_line(node))
        else:
            places = {value: place for place, value in enumerate(node.branches, free)}
            free += len(places)
            nodes.append(jsontext.dumps(attrs.asdict(node, recurse=False) | {"branches": places}))
    fields = "".join(f' "{key}": {jsontext.dumps(value)},\n' for key, value in head.items())
    return f'{{\n{fields} "nodes": [\n  {",\n  ".join(nodes)}\n ]\n}}'


def _from_document(document: dict[str, Any]) -> Tree:
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise InputError(
            f"the model has format version {version}, and this id3ref reads up to {VERSION}: "
            "upgrade id3ref"
        )
    try:
        if document.get("format") != FORMAT or type(version) is not int or version != VERSION:
            raise InputError(f'it lacks "format": "{FORMAT}", "version": {VERSION}')
        model = msgspec.convert(document, _Model)
        columns = (*model.attributes, model.target)
        require_distinct([column.name for column in columns], "the column names")
        rules = Rules(**attrs.asdict(model.rules))
        return Tree(_root(model), model.attributes, model.target, rules)
    except (msgspec.ValidationError, InputError, UnicodeError) as error:
        raise InputError(f"damaged model: {error}") from None


def _root(model: _Model) -> Node:
    """Build the nodes from last to first. Each is taken by one parent, which precedes it."""
    values = {attribute.name: set(attribute.values) for attribute in model.attributes}
    classes = set(model.target.values)
    built: dict[int, Node] = {}
    leaf = cache(lambda label, *counts: Leaf(label, dict(counts)))
    for place in reversed(range(len(model.nodes))):
        node = model.nodes[place]
        try:
            if node.label not in classes or not node.counts.keys() <= classes:
                raise InputError("has a class that the target lacks")
            if min(node.counts.values(), default=0) < 1:
                raise InputError("needs counts above zero")
            if node.attribute is None and not node.branches:
                built[place] = leaf(node.label, *node.counts.items())
            else:
                built[place] = _split(node, values, [built.pop(i) for i in node.branches.values()])
        except KeyError as error:
            raise InputError(
                f"node {place} leads to {error}, not a later node of its own"
            ) from None
        except InputError as error:
            raise InputError(f"node {place} {error}") from None
    if built.keys() != {0}:
        raise InputError(f"no branch leads to node {max(built)}" if built else "it has no nodes")
    return built[0]


def _split(node: _Node, values: Mapping[str, set[str]], children: Sequence[Node]) -> Split:
    attribute = node.attribute
    if attribute is None or not set() < node.branches.keys() <= values.get(attribute, set()):
        raise InputError("needs an attribute and branches that the model lists")
    total: dict[str, int] = {}
    for child in children:
        for label, count in child.counts.items():
            total[label] = total.get(label, 0) + count
    if total != node.counts:
        raise InputError("has counts that are not the sum of its branches' counts")
    return Split(
        node.label, node.counts, attribute, dict(zip(node.branches, children, strict=True))
    )
