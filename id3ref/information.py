"""The measures of a whole dataset: count its rows, then apply `measures`."""

import numpy as np

from id3ref import measures
from id3ref.dataset import Column, Dataset, Selector, find
from id3ref.exact import Exact
from id3ref.induction.counting import branch_counts
from id3ref.measures import Branches


def entropy(data: Dataset, attribute: str | None = None) -> Exact:
    """H(D), the entropy of the class, or H(A), that of an attribute's values.

    >>> f"{entropy(loan):.4f}"
    '0.9710'
    """
    column = data.target if attribute is None else _column(data, attribute)
    return measures.entropy(np.bincount(column.codes).tolist())


def conditional_entropy(data: Dataset, attribute: str) -> Exact:
    """H(D|A), the entropy of the class that is left once the attribute is known."""
    return measures.conditional_entropy(_branches(data, attribute))


def joint_entropy(data: Dataset, attribute: str) -> Exact:
    """H(D, A), the entropy of the class and the attribute together."""
    return measures.joint_entropy(_branches(data, attribute))


def gain(data: Dataset, attribute: str) -> Exact:
    """Gain(D, A), the information that the attribute gives about the class.

    >>> f"{gain(loan, '信用表现'):.4f}", gain(loan, "年龄") == gain(loan, "收入")
    ('0.4067', True)
    """
    return measures.gain(np.bincount(data.target.codes).tolist(), _branches(data, attribute))


def _column(data: Dataset, wanted: Selector) -> Column:
    return data.columns[find([column.name for column in data.columns], wanted)]


def _branches(data: Dataset, attribute: str) -> Branches:
    return branch_counts(_column(data, attribute), data.target, np.arange(len(data)))
