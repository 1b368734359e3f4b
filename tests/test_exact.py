"""Exact numbers, where floats fail."""

from fractions import Fraction

import numpy as np
import pytest

from id3ref import InputError, log2
from id3ref.measures import conditional_entropy, entropy, gain

pytestmark = pytest.mark.rule("exact")


def test_a_gain_that_floats_make_negative_is_zero():
    assert gain([6, 18], [[1, 3], [5, 15]]) == 0


def test_zeros_and_empty_branches_add_nothing():
    assert entropy([4, 0, 4]) == 1
    assert conditional_entropy([[1, 1], [0, 0], [2, 0]]) == Fraction(1, 2)


def test_precision_rises_until_it_separates():
    below = round(log2(3), 200) - Fraction(1, 10**200)
    assert below < log2(3) < below + Fraction(2, 10**200)


def test_a_rational_is_equal_to_its_fraction_and_hashes_like_it():
    assert {log2(8) / 6, Fraction(1, 2), 0.5} == {0.5}
    assert log2(3) != float(log2(3))
    assert log2(3) != "log2(3)"


def test_a_float_can_be_checked_against_it():
    assert 0 < abs(0.9709505944546686 - entropy([9, 6])) < 1e-15


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (log2(1), "0"),
        (log2(2), "1"),
        (-log2(3), "-log2(3)"),
        (11 * log2(3) - 1, "11·log2(3) - 1"),
        (log2(49 * 97) / 2, "1/2·log2(97) + log2(7)"),
    ],
)
def test_the_exact_form(number, text):
    assert str(number) == f"{number}" == text


def test_halves_round_to_even():
    assert [f"{log2(2) * n / 8:.2f}" for n in (1, 3)] == ["0.12", "0.38"]


def test_what_has_no_exact_form_is_refused():
    with pytest.raises(TypeError):
        log2(3) * log2(5)
    for number in 0, 2.5, Fraction(3, 2):
        with pytest.raises(InputError, match="positive whole number"):
            log2(number)


def test_nothing_is_above_or_below_nan():
    nan = float("nan")
    assert not any([log2(3) < nan, log2(3) <= nan, log2(3) > nan, log2(3) >= nan])


def test_numpy_counts_do_not_overflow():
    assert float(entropy(np.array([9, 6]))) == float(entropy([9, 6]))
