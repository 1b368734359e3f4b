"""A naive specification of ID3 and a brute-force judge, written from docs/spec.md alone.

It shares no code with the library, so that tests can hold one against the other. It recounts the
rows at every node and computes only with integers and fractions. Backticks cite rule ids.

Rows are a non-empty list of tuples of strings, with the class last. Names list the attributes.
A tree is a label or {attribute: {value: tree}}, and a null branch is None. A path is a tuple of
(attribute, value) pairs. The limits are the keywords max_depth, min_rows and min_gain.
"""

from collections import Counter
from fractions import Fraction
from hashlib import sha256
from itertools import product
from math import prod

# Measures


def partition(rows, names, attribute):
    """Map each value among the rows to the rows that have it (`branches`)."""
    column = names.index(attribute)
    values = sorted({row[column] for row in rows})
    return {value: [row for row in rows if row[column] == value] for value in values}


def class_counts(rows):
    """Count the rows of each class."""
    return Counter(row[-1] for row in rows)


def majority(rows):
    """List the classes with the most rows, by code point (`majority`)."""
    counts = class_counts(rows)
    return sorted(label for label in counts if counts[label] == max(counts.values()))


def entropy_power(rows):
    """Return 2**(n*H) for n rows: the product of 1/p over the rows (`entropy`, `exact`)."""
    counts = class_counts(rows)
    return prod(Fraction(len(rows), counts[row[-1]]) for row in rows)


def gain_power(rows, names, attribute):
    """Return 2**(n*gain) for n rows. It grows with the gain, and is 1 at zero gain (`gain`)."""
    parts = partition(rows, names, attribute).values()
    return entropy_power(rows) / prod(entropy_power(part) for part in parts)


def best_power(rows, names):
    """Return 2**(n*gain) for the best gain, which is zero if there is no attribute."""
    return max((gain_power(rows, names, name) for name in names), default=Fraction(1))


# Choices


def no_split_admissible(rows, names, path, *, max_depth=None, min_rows=0, min_gain=Fraction(0)):
    """Say whether `pure`, `max-depth`, `min-rows` or `min-gain` holds."""
    # A gain is below p/q exactly when (2**(n*gain))**q is below 2**(n*p).
    p, q = min_gain.numerator, min_gain.denominator
    return (
        len(class_counts(rows)) == 1
        or (max_depth is not None and len(path) >= max_depth)
        or len(rows) < min_rows
        or best_power(rows, names) ** q < Fraction(2) ** (len(rows) * p)
    )


def preferred_splits(rows, names, path, **limits):
    """List the `best-gain` attributes by column: none if a stop rule holds, `inseparable` too."""
    if no_split_admissible(rows, names, path, **limits):
        return []
    best = best_power(rows, names)
    separating = [name for name in names if len(partition(rows, names, name)) > 1]
    return [name for name in separating if gain_power(rows, names, name) == best]


def admissible_splits(rows, names, path, **limits):
    """List the unused attributes of the best gain (`best-gain`, `zero-gain`, `reuse`)."""
    if no_split_admissible(rows, names, path, **limits):
        return []
    best = best_power(rows, names)
    unused = [name for name in names if name not in dict(path)]
    return [name for name in unused if gain_power(rows, names, name) == best]


def leaf_admissible(rows, names, path, **limits):
    """Say whether a stop rule holds or the best gain is zero (`early-leaf`, `zero-gain`)."""
    return no_split_admissible(rows, names, path, **limits) or best_power(rows, names) == 1


# Learning


def break_tie(tied, declared, seed, path):
    """Pick from the tied names: declared ones first, then the rest as given (`ties`, `seed`)."""
    ordered = [name for name in dict.fromkeys([*declared, *tied]) if name in tied]
    if seed is None:
        return ordered[0]
    text = "\0".join([str(seed), *(word for step in path for word in step)])
    digest = sha256(text.encode("utf-8")).digest()
    return ordered[int.from_bytes(digest, "big") % len(ordered)]


def learn(rows, names, *, attribute_order=(), class_order=(), seed=None, **limits):
    """Return the tree that fit builds."""

    def grow(rows, path):
        splits = preferred_splits(rows, names, path, **limits)
        if not splits:
            return break_tie(majority(rows), class_order, seed, path)
        attribute = break_tie(splits, attribute_order, seed, path)
        parts = partition(rows, names, attribute)
        return {attribute: {v: grow(parts[v], (*path, (attribute, v))) for v in parts}}

    return grow(rows, ())


def all_trees(rows, names, **limits):
    """Iterate once over each tree that ties allow (`trees`). The trees share subtrees."""

    def grow(rows, path):
        splits = preferred_splits(rows, names, path, **limits)
        if not splits:
            yield from majority(rows)
        for attribute in splits:
            parts = partition(rows, names, attribute)
            options = [grow(parts[v], (*path, (attribute, v))) for v in parts]
            for subtrees in product(*options):
                yield {attribute: dict(zip(parts, subtrees, strict=True))}

    return grow(rows, ())


# Judging


def judge(rows, names, tree, **limits):
    """Say whether the tree is valid (`verdict`), with exact text and no tolerance.

    `names` needs no check of its own: admissible attributes and majority classes are the table's.
    """

    def valid(rows, path, tree):
        if isinstance(tree, str):
            return leaf_admissible(rows, names, path, **limits) and tree in majority(rows)
        if not isinstance(tree, dict) or len(tree) != 1:
            return False  # Neither a leaf nor a split, such as a null that rows reach.
        [(attribute, branches)] = tree.items()
        if attribute not in admissible_splits(rows, names, path, **limits):
            return False
        parts = partition(rows, names, attribute)
        if not isinstance(branches, dict) or any(v not in branches for v in parts):
            return False  # `branches`
        if any(branches[v] not in [None, *majority(rows)] for v in branches if v not in parts):
            return False  # `empty-branch`
        return all(valid(parts[v], (*path, (attribute, v)), branches[v]) for v in parts)

    return valid(rows, (), tree)
