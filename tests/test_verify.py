"""Worked examples of `verify`: each fault, each convention, and each way to no verdict."""

from collections import defaultdict
from fractions import Fraction

import attrs
import numpy as np
import pytest

from id3ref import Dataset, InputError, Leaf, Rules, fit, read, report_text, to_dict, verify

XOR = "aaP abQ baQ bbP"
PQ = {"a": "P", "b": "Q"}


def fault(rule, rows, tree, **limits):
    return pytest.param(rule, rows, tree, Rules(**limits), marks=pytest.mark.rule(rule))


@pytest.mark.parametrize(
    ("rule", "rows", "tree", "rules"),
    [
        fault("pure", "aP bP", {"A": {"a": "P", "b": "P"}}),
        fault("max-depth", "aP bQ", {"A": PQ}, max_depth=0),
        fault("min-rows", "aP bQ", {"A": PQ}, min_rows=3),
        fault("min-gain", "aP bQ", {"A": PQ}, min_gain=1.1),
        fault("min-gain", "aP aQ", {"A": {"a": "P"}}, min_gain=0.1),
        fault("best-gain", "aaP abQ", {"A": {"a": {"B": PQ}}}),
        fault("early-leaf", "aP bQ", "P"),
        fault("early-leaf", "aP bQ", "P", min_gain=0.1),
        fault("reuse", "aP aQ", {"A": {"a": {"A": {"a": "P"}}}}),
        fault("branches", "aP bQ", {"A": {"a": "P"}}),
        fault("branches", "aP bQ", {"A": {}}),
        fault("empty-branch", "aP aP bQ", {"A": PQ | {"c": "Q"}}),
        fault("empty-branch", "aP bQ", {"A": PQ | {"c": {"A": PQ}}}),
        fault("majority", "bQ bP bP", "Q"),
        fault("majority", "cP bQ bR", {"A": {"c": "P", "b": "P"}}),
        fault("majority", "aP bQ", {"A": {"a": "P", "b": None}}),
        fault("names", "bP bQ", {"class": {"P": "P", "Q": "Q"}}),
        fault("names", "aP bQ", {"A": {"a": "P", "b": "unknown"}}),
        fault("names", "aP bQ bP", {"A": {"a": "P", "b": {"Z": PQ}}}),
    ],
)
def test_each_fault_is_found_alone(table, rule, rows, tree, rules):
    report = verify(table(rows), tree, rules)
    assert (report.verdict, report.ok, bool(report)) == ("invalid", False, False)
    assert [finding.rule for finding in report.findings] == [rule]


@pytest.mark.rule("zero-gain", "empty-branch", "ties", "strict")
@pytest.mark.parametrize(
    ("rows", "tree", "conventions", "strictly"),
    [
        ("aP bQ", {"A": PQ}, [], True),
        ("aaP bbQ", {"A": PQ}, ["first-tied-attribute"], True),
        ("aaP bbQ", {"B": PQ}, ["other-tied-attribute"], False),
        ("aP aQ", "P", ["first-tied-class"], True),
        ("aP aQ", "Q", ["other-tied-class"], False),
        (XOR, "P", ["first-tied-class", "zero-gain-leaf"], False),
        ("aP aP aQ bP bP bQ", {"A": {"a": "P", "b": "P"}}, ["zero-gain-split"], True),
        ("aP aP aQ", {"A": {"a": "P"}}, ["constant-split"], False),
        ("aP bQ", {"A": PQ | {"c": None}}, ["empty-branch-null"], False),
        ("aP bQ", {"A": PQ | {"c": "Q"}}, ["empty-branch-majority"], False),
        (
            "aaP abQ baR bbR bcR bcR",
            {"A": {"a": {"B": PQ}, "b": "R"}},
            ["empty-branch-left-out"],
            True,
        ),
    ],
)
def test_each_convention_is_accepted_and_named(table, rows, tree, conventions, strictly):
    report = verify(table(rows), tree)
    assert (report.verdict, list(report.conventions)) == ("valid", conventions)
    assert verify(table(rows), tree, strict=True).ok == strictly


@pytest.mark.rule("strict")
def test_strict_says_when_only_a_tie_differs(table):
    report = verify(table("aaP bbQ"), {"B": PQ}, strict=True)
    assert [(each.rule, each.only_a_tie) for each in report.findings] == [("strict", True)]
    assert report_text(report).startswith("invalid: only ties went another way")
    assert not verify(table(XOR), "P", strict=True).findings[0].only_a_tie


@pytest.mark.rule("best-gain")
def test_a_finding_can_be_checked_by_hand(loan):
    tree = to_dict(fit(loan))
    tree["信用表现"]["一般"] = {"收入": {"中": "通过", "高": "拒绝", "低": "通过"}}
    first, second = verify(loan, tree).findings
    assert (first.rule, first.path) == ("best-gain", (("信用表现", "一般"),))
    assert (first.rows, first.counts) == ((2, 5, 6, 10, 14), {"通过": 3, "拒绝": 2})
    assert (first.chosen.attribute, f"{first.chosen.gain:.4f}") == ("收入", "0.5710")
    assert [(o.attribute, f"{o.gain:.4f}") for o in first.admissible] == [("年龄", "0.9710")]
    assert first.gap == Fraction(2, 5)
    assert (second.rule, second.path[-1]) == ("early-leaf", ("收入", "低"))


@pytest.mark.rule("tolerance")
def test_a_gap_equal_to_the_tolerance_is_within_it(table):
    data = table("aP bQ")
    assert verify(data, "P", tolerance=1).verdict == "within-tolerance"
    assert verify(data, "P", tolerance=0.999).verdict == "invalid"
    assert verify(data, "P", tolerance=1, strict=True).verdict == "invalid"
    assert verify(data, "P", Rules(min_gain=1)).verdict == "within-tolerance"
    assert verify(data, "P", Rules(min_gain=1), tolerance=0).verdict == "invalid"


@pytest.mark.rule("tolerance", "min-gain")
def test_the_gap_below_epsilon_is_measured_from_the_best_gain(table):
    data, tree = table("xuP xuP xvQ xvP"), {"A": {"x": "P"}}
    (finding,) = verify(data, tree, Rules(min_gain=0.6), tolerance=0.4).findings
    assert (finding.verdict, f"{finding.gap:.4f}") == ("within-tolerance", "0.3113")


@pytest.mark.rule("strict")
def test_many_ties_do_not_hide_a_fault():
    rows = [(group, f"{group}{x}") for group in range(30) for x in "ab"]
    data, labels = Dataset.from_rows(rows, ["A", "class"]), {n: f"{n}b" for n in range(30)}
    assert report_text(verify(data, {"A": labels}, strict=True)).startswith("invalid: only ties")
    report = verify(data, {"A": labels | {9: "0a"}}, strict=True)
    assert (report.findings[0].rule, report.complete) == ("majority", False)


@pytest.mark.rule("matching")
def test_a_model_is_matched_by_its_exact_text():
    one, other = (Dataset.from_rows(zip(x, "PQ", strict=True), "AC") for x in ([1, 2], [1.0, 2.0]))
    assert verify(one, to_dict(fit(other))).ok
    assert not verify(one, fit(other)).ok


def test_a_wrong_split_of_no_gain_is_no_convention(table):
    report = verify(table("aaP abQ baP bbQ"), {"A": {"a": {"B": PQ}, "b": {"B": PQ}}})
    assert (report.verdict, report.conventions) == ("invalid", {})


@pytest.mark.rule("tolerance")
def test_many_close_calls_do_not_hide_a_fault():
    rows = [(group, x, f"{group}{x}") for group in range(30) for x in "ab"]
    tree = {"A": {group: f"{group}a" for group in range(29)} | {29: "0a"}}
    report = verify(Dataset.from_rows(rows, ["A", "B", "class"]), tree, tolerance=1)
    assert (report.verdict, report.findings[0].rule, report.complete) == (
        "invalid",
        "majority",
        False,
    )


@pytest.mark.rule("matching")
@pytest.mark.parametrize(
    ("values", "keys", "verdict"),
    [
        (["FALSE", "TRUE"], [False, True], "valid"),
        (["FALSE", "TRUE"], ["false", "true"], "valid"),
        (["1", "2.50"], [np.int64(1), 2.5], "valid"),
        (["1", "2"], ["1.0", " 2"], "valid"),
        (["1", "1.0"], ["1", "1.0"], "valid"),
        (["None", "null"], [None, "null"], "valid"),
        (["", "a"], [float("nan"), "\ufeffa"], "valid"),
        (["9007199254740993", "2"], [9007199254740992, 2], "invalid"),
        (["1_2", "2"], [12, 2], "invalid"),
        (["", "NA"], [float("nan")], "undecided"),
        (["1", "1.0"], ["1.0", "1"], "invalid"),
        (["a", "b"], ["A", "B"], "invalid"),
        (["01", "1.0"], [1], "undecided"),
        (["1", "2"], ["1", "2", "1.0"], "undecided"),
    ],
)
def test_keys_are_matched_to_values(values, keys, verdict):
    data = Dataset.from_rows(zip(values, "01", strict=True), ["A", "class"])
    assert verify(data, {"A": dict(zip(keys, [0, 1.0, 1], strict=False))}).verdict == verdict


@pytest.mark.rule("counts")
def test_a_model_is_held_to_its_own_rules_and_to_the_tables_counts(table):
    model = fit(table("aP bQ"), Rules(max_depth=0))
    assert verify(table("aP bQ"), model).ok
    assert not verify(table("aP bQ"), model, Rules()).ok
    assert verify(table("aP aP bQ"), model).findings[0].rule == "counts"
    assert not verify(table("aP bQ"), attrs.evolve(model, root=Leaf("R", model.root.counts))).ok


@pytest.mark.rule("mismatch")
def test_a_tree_of_other_columns_gets_no_verdict(loan):
    tree = to_dict(fit(loan))
    rows = list(zip(*(column.cells for column in loan.columns), strict=True))
    names = [column.name for column in loan.columns]
    numbered = Dataset.from_rows([(n, *row) for n, row in enumerate(rows)], ["序号", *names])
    for data, theirs, option in [
        (numbered, tree, "--ignore"),
        (loan, fit(read("example:loan", ignore="信用表现")), "--ignore"),
        (Dataset.from_rows(rows, "ABCDEF"), tree, "--names"),
        (read("example:loan", target="性别"), tree, "--target"),
    ]:
        for strict in (False, True):
            with pytest.raises(InputError, match=f"no verdict.*{option}"):
                verify(data, theirs, strict=strict)
    assert verify(numbered, fit(numbered)).ok
    assert verify(numbered, "拒绝").verdict == "invalid"


@pytest.mark.rule("mismatch")
def test_a_forgotten_target_is_noticed_when_the_columns_share_their_values(table):
    with pytest.raises(InputError, match="with 'B' as the class"):
        verify(table("aPQ aPQ aPP bQP bQP bQQ " * 4), {"A": PQ})
    assert verify(table("aPQ bQP"), {"A": PQ}).verdict == "invalid"


@pytest.mark.rule("mismatch", "strict")
def test_only_the_index_that_the_tree_leaves_out_excuses_it():
    data = Dataset.from_rows([(1, *"xxP"), (2, *"yyQ")], ["id", "A", "B", "class"])
    assert verify(data, {"B": {"x": "P", "y": "Q"}}, strict=True).verdict == "invalid"
    data = Dataset.from_rows([(1, 1, "P"), (2, 2, "Q")], ["id", "day", "class"])
    with pytest.raises(InputError, match="without 'id':"):
        verify(data, {"day": {1: "P", 2: "Q"}}, strict=True)


@pytest.mark.rule("mismatch")
def test_an_attribute_of_a_tiny_table_is_not_taken_for_an_index(table):
    assert verify(table("aaP baQ"), "P").verdict == "invalid"


def test_a_tree_that_contains_itself_is_invalid_and_left_unchanged(table):
    tree = {"A": defaultdict(dict)}
    tree["A"]["a"] = tree
    assert [each.rule for each in verify(table("aP aQ bP"), tree).findings] == ["branches", "reuse"]
    assert list(tree["A"]) == ["a"]


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ({}, "empty"),
        ("tree.json", "give a dict, or a pathlib.Path"),
        ('{"A": {"a": "P", "b": "Q"}}', "would be a lone leaf"),
        ([1], "at the root: a node is a dict or a label, not a list"),
        ({"A": "P"}, "'A' must map to a dict of branches"),
        ({"A": {"a": "P", "b": PQ}}, "at A = b: a split is a dict with one attribute"),
    ],
)
def test_what_is_no_tree_is_refused(table, tree, message):
    with pytest.raises(InputError, match=message):
        verify(table("aP bQ"), tree)
