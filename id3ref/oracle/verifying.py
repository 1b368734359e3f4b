"""`verify`: judge a tree, unless it was plainly built from other columns than the table has."""

import os
from collections.abc import Collection, Iterator
from fractions import Fraction

from attrs import evolve

from id3ref.dataset import Dataset, index_columns
from id3ref.errors import InputError, listing
from id3ref.formats.model import load_any, recognise
from id3ref.formats.nested import claims
from id3ref.oracle.judging import judge
from id3ref.oracle.ledger import Terms
from id3ref.oracle.matching import Matcher
from id3ref.oracle.report import Report, Verdict
from id3ref.rules import ID3, Bits, Rule, Rules, bits
from id3ref.tree import Tree

TOLERANCE = Fraction(1, 10**12)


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
    tree = load_any(tree) if isinstance(tree, os.PathLike) else recognise(tree)
    if tree is None or (isinstance(tree, dict) and not tree):
        raise InputError("the tree is empty")
    model = tree if isinstance(tree, Tree) else None
    root = model.root if model else tree
    terms = Terms(rules or (model.rules if model else ID3), bits(tolerance), strict)
    report = judge(data, root, terms)
    if report.verdict is Verdict.INVALID:
        # Hold a tree that only `strict` fails to `strict` again, or any table would excuse it.
        again = strict and all(finding.rule is Rule.STRICT for finding in report.findings)
        for other, advice in _other_readings(data, root, model):
            order = [name for name in terms.rules.attribute_order if name in other.names]
            classes = [name for name in terms.rules.class_order if name in other.target.values]
            kept = evolve(terms.rules, attribute_order=order, class_order=classes)
            if judge(other, root, Terms(kept, terms.tolerance, again)).ok:
                raise InputError(f"no verdict: the tree is valid {advice}")
    return report


def _other_readings(
    data: Dataset, root: object, model: Tree | None
) -> Iterator[tuple[Dataset, str]]:
    """The tables that the tree's author may have meant, each with the option that gives it."""
    unused = [index_columns(data)]
    if len(unused[0]) > 1:
        unused += [(name,) for name in unused[0][:3]]
    if model:
        seen = {attribute.name for attribute in model.attributes}
        unused.append(tuple(name for name in data.names if name not in seen))
    columns = Matcher(tuple(column.name for column in data.columns))
    classes = Matcher(data.target.values)
    if not any(each.attribute and columns(each.attribute) for each in claims(root)):
        if names := {each.attribute: None for each in claims(root) if each.attribute}:
            raise InputError(
                f"no verdict: the tree splits on {listing(names)}, but the columns are "
                f"{listing(columns.texts)}: name them with --names"
            )
    elif not any(each.label and classes(each.label) for each in claims(root)):
        labels = {each.label for each in claims(root) if each.label}
        for column in data.attributes:
            if all(map(Matcher(column.values), labels)):
                other = Dataset.from_columns(data.columns, target=column.name)
                yield other, f"with {column.name!r} as the class: choose it with --target"
    for left_out in filter(None, unused):
        yield _without(data, left_out), f"without {listing(left_out)}: leave that out with --ignore"


def _without(data: Dataset, names: Collection[str]) -> Dataset:
    return Dataset([each for each in data.attributes if each.name not in names], data.target)
