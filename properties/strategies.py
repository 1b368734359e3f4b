"""Tables, limits and damaged trees for the properties."""

import copy
import random
from fractions import Fraction
from typing import NamedTuple

from hypothesis import strategies as st

from id3ref import Dataset


class Table(NamedTuple):
    """Rows with the class last, and the names of the attributes."""

    rows: list
    names: list

    @property
    def data(self):
        return Dataset.from_rows(self.rows, [*self.names, "class"])


@st.composite
def tables(draw, min_attributes=0, max_attributes=4, max_rows=14):
    """Small tables of few values, where ties and contradictions are common."""
    names = list("ABCDEF"[: draw(st.integers(min_attributes, max_attributes))])
    cells = [st.sampled_from("abc"[: draw(st.sampled_from([2, 3, 1]))]) for _ in names]
    label = st.sampled_from("PQRS"[: draw(st.integers(2, 4))])
    size = draw(st.integers(1, max_rows))
    return Table(draw(st.lists(st.tuples(*cells, label), min_size=size, max_size=size)), names)


@st.composite
def large_tables(draw):
    """Tables past the screen's small-node shortcut, some with many values or a repeated column."""
    source = random.Random(draw(st.integers(0, 2**32)))
    widths = draw(st.lists(st.sampled_from([1, 2, 3, 5, 40]), min_size=1, max_size=4))
    classes, copies = draw(st.sampled_from([2, 3, 30])), draw(st.sampled_from([1, 1, 9]))
    twin = draw(st.booleans())
    rows = []
    for _ in range(draw(st.integers(33, 120)) // copies + 1):
        cells = [f"v{source.randrange(width)}" for width in widths]
        rows += [(*cells, *cells[:twin], f"c{source.randrange(classes)}")] * copies
    return Table(rows, list("ABCDE"[: len(widths) + twin]))


def any_tables():
    return tables() | large_tables()


def limits():
    """Keywords that both `Rules` and the specification take."""
    some = st.fixed_dictionaries(
        {},
        optional={
            "max_depth": st.integers(0, 3),
            "min_rows": st.integers(0, 6),
            "min_gain": st.sampled_from([Fraction(n, 20) for n in (1, 2, 5, 10, 20)]),
        },
    )
    return st.just({}) | some


def tie_orders(table):
    """Keywords for the ties of a table: partial orders, and a seed."""
    classes = sorted({row[-1] for row in table.rows})
    prefixes = {
        key: st.tuples(st.permutations(names), st.integers(0, 4)).map(lambda x: x[0][: x[1]])
        for key, names in (("attribute_order", table.names), ("class_order", classes))
    }
    return st.fixed_dictionaries({}, optional=prefixes | {"seed": st.integers(0, 2**63 - 1)})


def nested_trees(table):
    """Any small tree over a table's words, right or wrong."""
    labels = st.sampled_from(sorted({row[-1] for row in table.rows}))
    attributes = st.sampled_from([*table.names, "class"])

    def splits(below):
        branches = st.fixed_dictionaries({"a": below, "b": below}, optional={"c": below})
        return st.builds(lambda name, each: {name: each}, attributes, branches)

    return st.recursive(labels | labels | st.sampled_from([None, "Z"]), splits, max_leaves=6)


@st.composite
def damaged(draw, table, tree):
    """A copy of a tree with a node or two replaced, renamed, dropped or added."""
    holder = {"root": copy.deepcopy(tree)}
    for _ in range(draw(st.integers(1, 2))):
        slots = [(holder, "root")]
        for owner, key in slots:
            if isinstance(owner[key], dict):
                (branches,) = owner[key].values()
                slots += [(branches, value) for value in branches]
        owner, key = draw(st.sampled_from(slots))
        name = draw(st.sampled_from([*table.names, "class"]))
        match draw(st.sampled_from(["replace", "wrap", "rename", "drop", "add"])):
            case "wrap":
                values = draw(st.sampled_from(["a", "b", "ab", "abc"]))
                owner[key] = {name: {value: copy.deepcopy(owner[key]) for value in values}}
            case "rename" if isinstance(owner[key], dict):
                owner[key] = {name: next(iter(owner[key].values()))}
            case "drop" if owner is not holder:
                del owner[key]
            case "add" if owner is not holder:
                owner[draw(st.sampled_from("abcd"))] = draw(nested_trees(table))
            case _:
                owner[key] = draw(nested_trees(table))
    return holder["root"]
