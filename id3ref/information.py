"""The measures of a whole dataset: count its rows, then apply `measures`."""

import numpy as np

from id3ref import measures
from id3ref.dataset import Column, Dataset, Selector, find
from id3ref.errors import require
from id3ref.exact import Exact
from id3ref.induction.tabulating import tabulate
from id3ref.measures import Branches


def entropy(data: Dataset, attribute: str | None = None) -> Exact:
    """H(D), the entropy of the class, or H(A), that of an attribute's values.

    >>> f"{entropy(loan):.4f}"
    '0.9710'
    """
    return measures.entropy(_counts(data, attribute))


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
    return measures.gain(_counts(data, None), _branches(data, attribute))


def _counts(data: Dataset, attribute: str | None) -> list[int]:
    return list(np.bincount(_column(data, -1 if attribute is None else attribute).codes).tolist())


def _column(data: Dataset, wanted: Selector) -> Column:
    require(data, Dataset)
    return data.columns[find([column.name for column in data.columns], wanted)]


def _branches(data: Dataset, attribute: str) -> Branches:
    values = _column(data, attribute).codes
    return tabulate(np.zeros(len(data), np.intp), values, data.target.codes)[0]
