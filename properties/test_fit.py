"""What holds of every tree that `fit` builds."""

import copy
from collections import Counter
from itertools import islice

import pytest
import specification
from hypothesis import given
from hypothesis import strategies as st
from strategies import Table, any_tables, limits, tables, tie_orders

from id3ref import (
    Leaf,
    Rules,
    Split,
    class_shares,
    count_trees,
    fit,
    fold,
    predict,
    to_dict,
    trees,
    verify,
    walk,
)


@pytest.mark.rule("best-gain", "ties", "seed", "max-depth", "min-rows", "min-gain", "inseparable")
@given(st.data(), any_tables(), limits())
def test_fit_equals_the_specification_with_the_screen_on_and_off(data, table, limits):
    settings = limits | data.draw(tie_orders(table))
    tree = fit(table.data, Rules(**settings))
    assert to_dict(tree) == specification.learn(*table, **settings)
    assert tree == fit(table.data, Rules(**settings), screen=False)


@pytest.mark.rule("pure", "predict")
@given(any_tables())
def test_without_contradictions_leaves_are_pure_and_every_row_is_predicted_right(table):
    labels = {row[:-1]: row[-1] for row in table.rows}
    data = Table([(*row[:-1], labels[row[:-1]]) for row in table.rows], table.names).data
    tree = fit(data)
    assert all(len(node.counts) == 1 for node in walk(tree.root) if isinstance(node, Leaf))
    assert predict(tree, data) == data.target.cells


@pytest.mark.rule("counts", "branches")
@given(any_tables(), limits())
def test_the_counts_of_children_sum_to_their_parents(table, limits):
    root = fit(table.data, Rules(**limits)).root
    assert root.counts == Counter(row[-1] for row in table.rows)
    for node in walk(root):
        if isinstance(node, Split):
            children = [Counter(dict(child.counts)) for child in node.branches.values()]
            assert node.counts == sum(children, Counter())


@pytest.mark.rule("reuse")
@given(any_tables())
def test_no_attribute_repeats_on_a_path(table):
    def extended(node, below):
        return [(node.attribute, *path) for paths in below.values() for path in paths]

    for path in fold(fit(table.data), lambda _: [()], extended):
        assert len(set(path)) == len(path)


@pytest.mark.rule("ties", "seed")
@given(st.data(), any_tables(), limits())
def test_shuffling_rows_changes_nothing(data, table, limits):
    rules = Rules(**limits, **data.draw(tie_orders(table)))
    shuffled = Table(data.draw(st.permutations(table.rows)), table.names)
    assert fit(shuffled.data, rules) == fit(table.data, rules)
    assert hash(fit(shuffled.data, rules)) == hash(fit(table.data, rules))


@pytest.mark.rule("exact")
@given(any_tables(), st.sampled_from([2, 3, 7, 200]))
def test_duplicating_every_row_keeps_the_splits_and_labels(table, copies):
    copied = Table(table.rows * min(copies, 3000 // len(table.rows)), table.names)
    assert to_dict(fit(copied.data)) == to_dict(fit(table.data))


@pytest.mark.rule("verdict")
@given(st.data(), tables())
def test_renaming_values_and_reordering_columns_keeps_the_tree_valid(data, table):
    new = dict(zip("abcPQRS", data.draw(st.permutations("tuvwxyz")), strict=True))
    order = data.draw(st.permutations(range(len(table.names))))
    rows = [tuple(new[row[i]] for i in [*order, -1]) for row in table.rows]
    renamed = fold(
        fit(table.data).root,
        lambda leaf: new[leaf.label],
        lambda node, below: {node.attribute: {new[value]: below[value] for value in below}},
    )
    assert verify(Table(rows, [table.names[i] for i in order]).data, renamed).verdict == "valid"


@given(tables())
def test_inputs_are_never_changed(table):
    rows, names = [list(row) for row in table.rows], list(table.names)
    data = Table(rows, names).data
    tree = fit(data)
    nested = to_dict(tree)
    before = copy.deepcopy((rows, names, data, tree, nested))
    predict(tree, data), verify(data, nested), verify(data, tree), count_trees(data)
    assert (rows, names, data, tree, nested) == before
    assert data == table.data
    assert not any(column.codes.flags.writeable for column in data.columns)


@pytest.mark.rule("predict")
@given(st.data(), tables(), limits())
def test_a_prediction_is_that_of_the_last_node_that_the_row_reaches(data, table, limits):
    tree = fit(table.data, Rules(**limits))
    row = st.fixed_dictionaries(dict.fromkeys(table.names, st.sampled_from("abcd")))
    queries = data.draw(st.lists(row, max_size=8))
    answers = zip(queries, predict(tree, queries), class_shares(tree, queries), strict=True)
    for query, label, shares in answers:
        node = tree.root
        while isinstance(node, Split) and query[node.attribute] in node.branches:
            node = node.branches[query[node.attribute]]
        assert label == node.label
        total = sum(node.counts.values())
        assert {each: share * total for each, share in shares.items() if share} == node.counts


@pytest.mark.rule("trees")
@given(tables(max_rows=9), limits(), st.integers(0, 60))
def test_trees_lists_and_counts_what_the_specification_does(table, limits, budget):
    data, rules = table.data, Rules(**limits)
    expected = sorted(map(repr, specification.all_trees(*table, **limits)))
    assert count_trees(data, rules).count == len(expected)
    listed = list(islice(trees(data, rules), 100))
    assert listed[0] == fit(data, rules)
    assert len(set(listed)) == min(len(expected), 100)
    assert {repr(to_dict(tree)) for tree in listed} <= set(expected)
    bound = count_trees(data, rules, budget=budget)
    assert bound.count == len(expected) if bound.exact else 1 <= bound.count < len(expected)
