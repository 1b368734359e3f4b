"""`verify`: judge a tree, unless it was plainly built from other columns than the table has."""

import os
import re
from fractions import Fraction

from attrs import evolve

from id3ref.dataset import Dataset
from id3ref.errors import InputError, require
from id3ref.formats.model import load_any, recognise
from id3ref.oracle.judging import judge
from id3ref.oracle.ledger import Terms
from id3ref.oracle.mismatch import other_readings
from id3ref.oracle.report import Report, Verdict
from id3ref.rules import ID3, Bits, Rule, Rules, bits
from id3ref.tree import Tree

TOLERANCE = Fraction(1, 10**12)
_DOCUMENT = re.compile(r"\.json$|^\s*[{\[]|\n")


def verify(
    data: Dataset,
    tree: object,
    rules: Rules | None = None,
    *,
    tolerance: Bits = TOLERANCE,
    strict: bool = False,
) -> Report:
    """Whether ID3 could have built this tree from this table, and if not, why not.

    The tree is a nested dict, a model, or a `pathlib.Path` to either as JSON. Without `rules`, a
    model is held to those that it was fitted with, and any other tree to plain ID3.

    >>> verify(loan, to_dict(fit(loan))).ok
    True
    >>> finding = verify(loan, "通过").findings[0]
    >>> print(finding.rule, finding.admissible[0].attribute, f"{finding.gap:.4f}")
    early-leaf 信用表现 0.4067
    """
    require(data, Dataset)
    tree = load_any(tree) if isinstance(tree, os.PathLike) else recognise(tree)
    if tree is None or (isinstance(tree, dict) and not tree):
        raise InputError("the tree is empty")
    if isinstance(tree, str) and tree not in data.target.values and _DOCUMENT.search(tree):
        raise InputError(
            f"the tree is the text {tree!r:.40}, which would be a lone leaf: "
            "give a dict, or a pathlib.Path to its JSON"
        )
    model = tree if isinstance(tree, Tree) else None
    root = model.root if model else tree
    terms = Terms(rules or (model.rules if model else ID3), bits(tolerance), strict)
    report = judge(data, root, terms)
    if report.verdict is Verdict.INVALID:
        # Hold a tree that only `strict` fails to `strict` again, or any table would excuse it.
        again = strict and all(finding.rule is Rule.STRICT for finding in report.findings)
        for other, advice in other_readings(data, root, model):
            order = [name for name in terms.rules.attribute_order if name in other.names]
            classes = [name for name in terms.rules.class_order if name in other.target.values]
            kept = evolve(terms.rules, attribute_order=order, class_order=classes)
            if judge(other, root, Terms(kept, terms.tolerance, again)).ok:
                raise InputError(f"no verdict: the tree is valid {advice}")
    return report
