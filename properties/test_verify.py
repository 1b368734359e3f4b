"""`verify` passes the right trees and no others."""

from itertools import islice

import pytest
import specification
from hypothesis import event, given
from hypothesis import strategies as st
from strategies import any_tables, damaged, limits, nested_trees, tables, tie_orders

from id3ref import InputError, Rules, fit, to_dict, trees, verify


def verdict(table, tree, rules, **options):
    try:
        return verify(table.data, tree, rules, **options).verdict
    except InputError as error:
        # Each way to no verdict needs a cause that can be seen without the package.
        message, columns = str(error), list(zip(*table.rows, strict=True))[:-1]
        has_index = any(len(set(column)) == len(column) >= 6 for column in columns)
        if (tree is None and "empty" in message) or (has_index and "--ignore" in message):
            return None
        raise


@pytest.mark.rule("verdict", "trees", "strict")
@given(any_tables(), limits())
def test_verify_accepts_every_listed_tree_and_strictly_only_the_first(table, limits):
    data, rules = table.data, Rules(**limits)
    for place, tree in enumerate(islice(trees(data, rules), 12)):
        assert verify(data, tree).verdict == "valid"
        assert verify(data, to_dict(tree), rules).verdict == "valid"
        assert (verdict(table, tree, rules, strict=True) == "valid") == (place == 0)


@pytest.mark.rule("verdict", "zero-gain", "empty-branch", "early-leaf", "majority", "names")
@given(st.data(), tables(), limits())
def test_verify_agrees_with_the_brute_force_judge_on_damaged_trees(data, table, limits):
    right = specification.learn(*table, **limits)
    for _ in range(5):
        tree = data.draw(damaged(table, right) | nested_trees(table))
        found = verdict(table, tree, Rules(**limits))
        event(f"verdict {found}")
        assert (found == "valid") == specification.judge(*table, tree, **limits)
        # In tables this small, only a gain that equals ε is a close call.
        assert found in ("valid", "invalid", None) or "min_gain" in limits


@pytest.mark.rule("verdict")
@given(any_tables(), limits(), limits())
def test_verify_agrees_with_the_judge_on_trees_built_under_other_limits(table, built, declared):
    tree = specification.learn(*table, **built)
    valid = specification.judge(*table, tree, **declared)
    assert (verdict(table, tree, Rules(**declared)) == "valid") == valid


@pytest.mark.rule("strict")
@given(st.data(), tables(), limits())
def test_strict_passes_the_tree_of_fit_and_no_other(data, table, limits):
    rules = Rules(**limits, **data.draw(tie_orders(table)))
    model = fit(table.data, rules)
    right = to_dict(model)
    assert verify(table.data, model, strict=True).verdict == "valid"
    for tree in right, to_dict(fit(table.data)), data.draw(damaged(table, right)):
        found = verdict(table, tree, rules, strict=True)
        assert found == "valid" if tree == right else found in ("invalid", None)


@pytest.mark.rule("tolerance")
@given(st.data(), tables(min_attributes=2), limits(), st.fractions(0, 1, max_denominator=10))
def test_the_tolerance_excuses_just_the_gaps_within_it(data, table, limits, tolerance):
    fewer = data.draw(st.sampled_from(table.names))
    other = table.data.from_columns(table.data.columns, ignore=fewer)
    tree, rules = (
        to_dict(fit(other, Rules(**data.draw(st.just(limits) | st.just({}))))),
        Rules(**limits),
    )
    if verdict(table, tree, rules, tolerance=0) is None:
        return
    gaps = [finding.gap for finding in verify(table.data, tree, rules, tolerance=0).findings]
    excused = all(gap is not None and gap <= tolerance != 0 for gap in gaps)
    expected = "valid" if not gaps else "within-tolerance" if excused else "invalid"
    assert verdict(table, tree, rules, tolerance=tolerance) == expected
