"""Worked examples of `fit`, `predict` and `trees`."""

import sys
from fractions import Fraction
from functools import partial
from itertools import islice, product

import attrs
import numpy as np
import pytest

import id3ref
from id3ref import Column, Dataset, InputError, Leaf, Rules, Split, count_trees, fit, to_dict

XOR = "aaP abQ baQ bbP"


@pytest.mark.rule("entropy", "gain", "trees")
def test_the_loan_table(loan):
    assert f"{id3ref.entropy(loan):.4f}" == "0.9710"
    assert f"{id3ref.gain(loan, '信用表现'):.4f}" == "0.4067"
    assert id3ref.gain(loan, "年龄") == id3ref.gain(loan, "收入")
    assert (
        count_trees(loan)
        == id3ref.TreeCount(2, exact=True)
        == 2
        != id3ref.TreeCount(2, exact=False)
    )
    last = [tree.root.branches["差"].branches["有"].attribute for tree in id3ref.trees(loan)]
    assert last == ["性别", "收入"]


def case(rule, rows, expected, **settings):
    return pytest.param(rows, Rules(**settings), expected, marks=pytest.mark.rule(rule))


@pytest.mark.parametrize(
    ("rows", "rules", "expected"),
    [
        case("pure", "aP bP", "P"),
        case("inseparable", "bQ bP", "P"),
        case("inseparable", "Q Q P", "Q"),
        case("majority", "bQ bQ bP", "Q"),
        case("best-gain", "acP aaQ", {"B": {"c": "P", "a": "Q"}}),
        case("best-gain", "aaP aaQ abP abQ", {"B": {"a": "P", "b": "P"}}),
        case(
            "best-gain",
            XOR,
            {"A": {"a": {"B": {"a": "P", "b": "Q"}}, "b": {"B": {"a": "Q", "b": "P"}}}},
        ),
        case("max-depth", XOR, "P", max_depth=0),
        case("max-depth", XOR, {"A": {"a": "P", "b": "P"}}, max_depth=1),
        case("min-rows", XOR, {"A": {"a": "P", "b": "P"}}, min_rows=4),
        case("min-rows", XOR, "P", min_rows=5),
        case("min-gain", XOR, "P", min_gain="1e-300"),
        case("min-gain", "aP bQ", {"A": {"a": "P", "b": "Q"}}, min_gain=1),
        case("ties", "aaP bbQ", {"B": {"a": "P", "b": "Q"}}, attribute_order=["B"]),
        case("ties", "aP aQ aR", "R", class_order=["R", "P"]),
    ],
)
def test_each_rule(table, rows, rules, expected):
    assert to_dict(fit(table(rows), rules)) == expected


@pytest.mark.rule("ties")
def test_the_declared_order_of_a_columns_values_settles_class_ties():
    assert fit(Dataset([], Column("class", ["yes", "no"], [1, 0]))).root.label == "yes"


@pytest.mark.rule("seed")
def test_seeds_reach_every_tree(table):
    data = table("aaP bbQ ccP ccQ")
    drawn = {fit(data, Rules(seed=seed)).root for seed in range(40)}
    assert drawn == {tree.root for tree in id3ref.trees(data)}
    assert len(drawn) == 4


@pytest.mark.rule("predict")
def test_a_value_with_no_branch_gets_the_majority_of_that_node(loan):
    tree = fit(loan)
    row = {"房产": "?", "信用表现": "差", "extra": "", "年龄": "", "性别": "", "收入": ""}
    assert id3ref.predict(tree, [row]) == ("拒绝",)
    assert id3ref.class_shares(tree, [row]) == ({"拒绝": Fraction(4, 5), "通过": Fraction(1, 5)},)
    with pytest.raises(InputError, match="row 1 has no value for '年龄'"):
        id3ref.predict(tree, [{"信用表现": "差"}])


@pytest.mark.rule("predict", "matching")
def test_a_query_need_not_be_typed_as_the_table_was():
    tree = fit(id3ref.read("example:weather", ignore=["temperature", "humidity"]))
    rows = [{"outlook": "rainy", "windy": windy} for windy in (True, "false", "TRUE", 1.0)]
    assert id3ref.predict(tree, rows) == ("no", "yes", "no", "no")


def parity(bits):
    rows = [(*row, sum(row) % 2) for row in product((0, 1), repeat=bits)]
    return Dataset.from_rows(rows, [*map("x{}".format, range(bits)), "class"])


@pytest.mark.rule("trees")
def test_an_exponential_count_is_exact_until_the_budget_ends():
    assert str(count_trees(parity(6))) == str(6 * 5**2 * 4**4 * 3**8 * 2**16)
    assert str(count_trees(parity(6), budget=0)) == "at least 1"
    assert str(count_trees(parity(12))).startswith("at least ")
    assert len(set(islice(id3ref.trees(parity(6)), 5))) == 5


def test_a_count_of_thousands_of_digits_can_be_printed():
    assert str(id3ref.TreeCount(10**5000 - 1, exact=True)) == "9" * 5000
    assert str(id3ref.TreeCount(10**5000 - 1, exact=False)) == "at least 9.99999999999999e+4999"


def test_trees_compare_and_hash_by_value_and_are_frozen():
    p, q = Leaf("P", {"P": 1}), Leaf("Q", {"Q": 1})
    one, same, other = (
        Split("P", {"P": 1, "Q": 1}, "A", branches)
        for branches in ({"a": p, "b": q}, {"b": q, "a": p}, {"a": q, "b": p})
    )
    assert one == same != other != p
    assert len({one, same, other}) == 2
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        one.label = "Q"
    with pytest.raises(TypeError):
        one.branches["a"] = q


def test_depth_is_no_limit(tmp_path, request):
    request.addfinalizer(partial(sys.setrecursionlimit, sys.getrecursionlimit()))
    depth = 300
    sys.setrecursionlimit(depth)
    columns = [Column(f"x{i}", "01", np.arange(depth + 1) == i) for i in range(depth)]
    data = Dataset(columns, Column("class", "PQ", np.arange(depth + 1) == depth))
    tree = fit(data)
    id3ref.save(tree, tmp_path / "deep.json")
    loaded = id3ref.load(tmp_path / "deep.json")
    assert id3ref.fold(tree.root, lambda _: 0, lambda _, below: 1 + max(below.values())) == depth
    assert (loaded, hash(loaded), repr(loaded)) == (tree, hash(tree), repr(tree))
    assert id3ref.predict(tree, data) == data.target.cells
    assert id3ref.verify(data, to_dict(tree)).verdict == "valid"
    assert id3ref.to_text(tree).count("\n") == 2 * depth


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Rules(max_depth=-1), "-1 is not a whole number"),
        (lambda: Rules(min_rows=2.5), "2.5 is not a whole number"),
        (lambda: Rules(min_gain=float("nan")), "nan is not a number of bits"),
        (lambda: Rules(min_gain="1e-999999999"), "is not a number of bits"),
        (lambda: Rules(class_order=["P", "P"]), "'P' is twice"),
        (lambda: fit(parity(1), Rules(attribute_order=["y"])), "the tie order has 'y'"),
        (lambda: Dataset.from_rows([["a", "P"]], ["A"]), "row 1 has 2 cells for 1 names"),
        (lambda: Dataset.from_rows([], ["A", "class"]), "no rows"),
        (lambda: Dataset.from_rows([["a", "P"]], ["A", "A"]), "'A' is twice"),
        (lambda: Dataset.from_rows(["a,P"], ["A", "B", "C"]), "row 1 is a str"),
        (lambda: id3ref.read("example:loan", header=0), "header is True, False or None"),
        (lambda: id3ref.read("example:loan", names="abcdef"), "names is a list"),
        (lambda: fit("example:loan"), "expected a Dataset, not str"),
        (lambda: fit(parity(1), 2), "expected a Rules"),
        (lambda: id3ref.entropy([9, 5]), "expected a Dataset, not list"),
        (lambda: id3ref.verify({"A": {}}, parity(1)), "expected a Dataset"),
        (lambda: Column("A", "ab", [2]), "a code with no value"),
        (lambda: Column("A", "ab", [0.5]), "whole numbers"),
        (lambda: Dataset([Column.of("A", "ab")], Column.of("B", "P")), "not as long"),
        (lambda: id3ref.gain(parity(1), "y"), "no column 'y'"),
        (lambda: id3ref.predict({"A": {}}, []), "needs a model"),
        (lambda: id3ref.predict(fit(parity(1)), [["0"]]), "map names to values"),
    ],
)
def test_bad_arguments_are_named(build, message):
    with pytest.raises(InputError, match=message):
        build()
