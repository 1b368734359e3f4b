"""Send rows down a tree (rule `predict`)."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache

import numpy as np

from id3ref.arrays import Ints, rank, read_only
from id3ref.dataset import Attribute, Column, Dataset, stack
from id3ref.errors import InputError, listing
from id3ref.matching import Matcher
from id3ref.tree import ClassCounts, Node, Split, Tree

type Rows = Dataset | Iterable[Mapping[str, object]]
type Shares = frozendict[str, Fraction]


def predict(tree: Tree, rows: Rows) -> tuple[str, ...]:
    """The class of each row. Columns are matched by name.

    >>> row = {"年龄": "青年", "性别": "女", "收入": "高", "房产": "无", "信用表现": "unseen"}
    >>> predict(fit(loan), [row])
    ('通过',)
    """
    nodes, places = route(tree, *_table(tree, rows))
    return spread([node.label for node in nodes], places)


def class_shares(tree: Tree, rows: Rows) -> tuple[Shares, ...]:
    """For each row, the share of every class at the node that answers for it.

    >>> class_shares(fit(loan, Rules(max_depth=1)), loan)[1]
    frozendict({'拒绝': Fraction(2, 5), '通过': Fraction(3, 5)})
    """
    nodes, places = route(tree, *_table(tree, rows))
    return spread(shares_at(tree, nodes), places)


def shares_at(tree: Tree, nodes: Iterable[Node]) -> tuple[Shares, ...]:
    """The class shares of each node."""

    @cache
    def shares(counts: ClassCounts) -> Shares:
        total = sum(counts.values())
        return frozendict(
            {each: Fraction(counts.get(each, 0), total) for each in tree.target.values}
        )

    return tuple(shares(node.counts) for node in nodes)


def spread[T](answers: Sequence[T], places: Ints) -> tuple[T, ...]:
    """Give each row the answer of its node."""
    return tuple(np.fromiter(answers, object, len(answers))[places].tolist())


def route(tree: Tree, table: Sequence[Column], size: int) -> tuple[Sequence[Node], Ints]:
    """Some nodes of the tree, and for each row the place among them of the one that answers."""
    by_name = {column.name: column for column in table}
    if missing := [each.name for each in tree.attributes if each.name not in by_name]:
        raise InputError(f"the model needs {listing(missing)}: the columns are {listing(by_name)}")
    columns = [by_name[each.name] for each in tree.attributes]
    texts = [in_model_terms(each, by_name[each.name].values) for each in tree.attributes]
    numbers = {column.name: number for number, column in enumerate(columns)}
    codes = stack(columns, size)
    width = max((len(column.values) for column in columns), default=0)

    reached: list[Node] = []
    answers = np.empty(size, np.intp)
    level: list[Node | None] = [tree.root]
    rows, places = np.arange(size), np.zeros(size, np.intp)
    while len(rows):
        # A row stays with the last node that it reached. `None` is a value with no branch.
        arrived = np.array([node is not None for node in level])
        at_node = arrived[places]
        answers[rows[at_node]] = (len(reached) + arrived.cumsum() - 1)[places[at_node]]
        reached += filter(None, level)
        splits = {place: node for place, node in enumerate(level) if isinstance(node, Split)}
        asked = np.full(len(level), -1)
        asked[list(splits)] = [numbers[node.attribute] for node in splits.values()]
        going = (asked[places] >= 0).nonzero()[0]
        rows, places = rows[going], places[going]
        keys, places = rank(places * width + codes[asked[places], rows], len(level) * width)
        owners, values = np.divmod(keys, width)
        level = [
            splits[owner].branches.get(texts[number][value])
            for owner, number, value in zip(
                owners.tolist(), asked[owners].tolist(), values.tolist(), strict=True
            )
        ]
    return tuple(reached), read_only(answers)


def in_model_terms(attribute: Attribute, values: Sequence[str]) -> Sequence[str]:
    """Each value as the model spells it, if there is just one that it can be (rule `matching`)."""
    if values == attribute.values:
        return values
    matcher = Matcher(attribute.values)
    return [texts[0] if len(texts := matcher.readings(each)) == 1 else each for each in values]


def _table(tree: Tree, rows: Rows) -> tuple[Sequence[Column], int]:
    if not isinstance(tree, Tree):
        raise InputError("predicting needs a model from fit or load, which has class counts")
    if isinstance(rows, Dataset):
        return rows.columns, len(rows)
    records, names = list(rows), [attribute.name for attribute in tree.attributes]
    for number, record in enumerate(records, 1):
        if not isinstance(record, Mapping):
            raise InputError("give a Dataset, or a list of rows that each map names to values")
        if missing := [name for name in names if name not in record]:
            raise InputError(f"row {number} has no value for {listing(missing)}")
    return [Column.of(name, [each[name] for each in records]) for name in names], len(records)
