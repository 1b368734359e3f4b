"""The facts that the screen rests on, and each way of counting."""

import math
from fractions import Fraction
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from id3ref import Column, Dataset, Leaf, Rules, fit, gain, log2, verify
from id3ref.arrays import n_log_n
from id3ref.induction.counting import count
from id3ref.induction.frontier import partition, plant
from id3ref.induction.screening import SMALL, error_bound
from id3ref.measures import conditional_entropy

pytestmark = pytest.mark.rule("exact")


def test_each_term_is_within_the_assumed_error():
    f = n_log_n(2_000_000)
    for n in [*range(1, 2000), *range(2000, len(f), 997)]:
        assert abs(f[n] - n * log2(n)) <= n * log2(n) * Fraction(64, 2**53)


def test_unequal_remainders_of_small_nodes_are_far_apart():
    """Every remainder is a sum over branches, so list them all, keyed by their exact form."""
    primes = [n for n in range(2, SMALL + 1) if all(n % d for d in range(2, n))]

    @cache
    def f(n):  # the form has 12 bits for each prime's coefficient, which stays within ±2·32·5
        form = sum(n * power << 12 * primes.index(p) for p, power in log2(n).numerators.items())
        return form, n * math.log2(n)

    @cache
    def class_sums(n, largest):
        if n == 0:
            return {0: 0.0}
        return {
            f(k)[0] + form: f(k)[1] + value
            for k in range(1, min(n, largest) + 1)
            for form, value in class_sums(n - k, k).items()
        }

    branch, remainders = {}, {}
    for n in range(1, SMALL + 1):
        branch[n] = {f(n)[0] - form: f(n)[1] - value for form, value in class_sums(n, n).items()}
        remainders[n] = branch[n] | {
            a + b: x + y
            for smallest in range(1, n // 2 + 1)
            for a, x in branch[smallest].items()
            for b, y in remainders[n - smallest].items()
        }
        assert all(b - a > 1e-6 for a, b in pairwise(sorted(remainders[n].values())))
    assert len(remainders[SMALL]) > 200_000
    assert error_bound(SMALL, f(SMALL)[1]) < 1e-11


@pytest.mark.parametrize(
    ("rows", "widths", "classes"),
    [
        (300, [3, 2, 4], 2),  # side by side
        (9000, [2, 3, 1, 5, 2, 2, 2, 2, 2, 4], 3),  # combined
        (9000, [1, 256, 1, 16, 16, 300, 2], 2),  # combinations that just fill a byte
        (3000, [40, 2000, 3], 50),  # sorted
        (70_000, [4, 70_000, 4], 40_000),  # keys past 32 bits
    ],
)
def test_every_way_of_counting_gives_remainders_within_the_bound(rows, widths, classes):
    random = np.random.default_rng(0)
    *columns, target = [
        Column(f"c{i}", range(width), random.integers(0, width, rows))
        for i, width in enumerate([*widths, classes])
    ]
    root = plant(Dataset(columns, target), Rules())
    for frontier in root, partition(root, np.array([len(widths) - 1])):
        f = frontier.problem.n_log_n
        found = np.concatenate([np.subtract(*each.sums(f)) for each in count(frontier).tables])
        assert found.shape == (len(widths), len(frontier))
        for (attribute, node), remainder in np.ndenumerate(found):
            here = frontier.rows[frontier.places == node]
            branches = {}
            for value, label in zip(
                columns[attribute].codes[here], target.codes[here], strict=True
            ):
                branch = branches.setdefault(value, {})
                branch[label] = branch.get(label, 0) + 1
            truth = conditional_entropy([each.values() for each in branches.values()]) * len(here)
            assert abs(remainder - truth) <= error_bound(len(here), f[len(here)])


@pytest.mark.rule("min-gain")
@pytest.mark.parametrize("copies", [1, 1000])
def test_epsilon_is_compared_beyond_the_reach_of_floats(from_counts, copies):
    data = from_counts(A=[[3 * copies, copies], [copies, 4 * copies]])
    nearly = round(gain(data, "A"), 40)
    below, above = (Rules(min_gain=nearly + Fraction(sign, 10**40)) for sign in (-1, 1))
    assert not isinstance(fit(data, below).root, Leaf)
    assert isinstance(fit(data, above).root, Leaf)
    assert verify(data, fit(data, below), above).verdict == "within-tolerance"
    assert verify(data, fit(data, above), below, tolerance=0).verdict == "invalid"
