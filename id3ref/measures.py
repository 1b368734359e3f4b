"""The measures of information, on counts, in bits.

`counts` has the number of rows in each class. `branches` has the counts of each branch of a split.
The order of the classes does not matter, and zeros may be left out.
"""

from collections.abc import Collection

from id3ref.exact import Exact, log2, weighted_sum

type Counts = Collection[int]
type Branches = Collection[Counts]


def entropy(counts: Counts) -> Exact:
    """H(D) = -Σ p·log2(p), where p = count/n. That is (-Σ count·log2(count) + n·log2(n))/n.

    >>> f"{entropy([9, 6]):.4f}"
    '0.9710'
    """
    n = sum(counts)
    terms = [(-count, log2(count)) for count in counts if count]
    return weighted_sum([*terms, (n, log2(n))], over=n)


def conditional_entropy(branches: Branches) -> Exact:
    """H(D|A) = Σ |Dv|/|D|·H(Dv): the entropy of the branches, weighted by their sizes.

    >>> f"{conditional_entropy([[5, 0], [3, 2], [1, 4]]):.4f}"
    '0.5643'
    """
    n = sum(map(sum, branches))
    return weighted_sum(((sum(each), entropy(each)) for each in branches if any(each)), over=n)


def joint_entropy(branches: Branches) -> Exact:
    """H(D, A): the entropy of the pairs of branch and class.

    >>> print(joint_entropy([[1, 1], [1, 1]]))
    2
    """
    return entropy([*counts for counts in branches])


def gain(counts: Counts, branches: Branches) -> Exact:
    """Gain(D, A) = H(D) - H(D|A).

    >>> f"{gain([9, 6], [[5, 0], [3, 2], [1, 4]]):.4f}"
    '0.4067'
    """
    return entropy(counts) - conditional_entropy(branches)
