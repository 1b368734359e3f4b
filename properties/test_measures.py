"""Laws of the exact numbers and of the measures."""

from decimal import Decimal, localcontext
from fractions import Fraction
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import Table, any_tables, tables

from id3ref import Dataset, conditional_entropy, entropy, gain, joint_entropy, log2, read
from id3ref.exact import exact

LOAN = read("example:loan")
powers = st.lists(st.tuples(st.integers(1, 60), st.integers(-40, 40)), max_size=5)


def logarithm(factors):
    return sum((power * log2(base) for base, power in factors), exact(0))


@pytest.mark.rule("entropy", "gain")
@given(st.data(), st.integers(1, 5))
def test_the_hand_computed_figures_survive_shuffling_renaming_and_replication(data, copies):
    columns = data.draw(st.permutations(LOAN.columns))
    words = sorted({word for column in columns for word in (column.name, *column.values)})
    new = st.lists(st.text(max_size=4), min_size=len(words), max_size=len(words), unique=True)
    renamed = dict(zip(words, data.draw(new), strict=True))
    rows = list(zip(*(map(renamed.get, column.cells) for column in columns), strict=True))
    table = Dataset.from_rows(
        data.draw(st.permutations(rows * copies)),
        [renamed[column.name] for column in columns],
        target=renamed["审批结果"],
    )
    assert f"{entropy(table):.4f}" == "0.9710"
    assert f"{gain(table, renamed['信用表现']):.4f}" == "0.4067"
    assert gain(table, renamed["年龄"]) == gain(table, renamed["收入"])


@pytest.mark.rule("entropy", "gain")
@given(any_tables())
def test_gain_lies_between_zero_and_the_entropy(table):
    data = table.data
    assert 0 <= entropy(data) <= log2(len(data.target.values))
    for name in table.names:
        assert 0 <= gain(data, name) <= entropy(data)


weights = st.lists(st.integers(1, 4), min_size=1, max_size=3)
independent_tables = st.builds(
    lambda left, right: Table(
        [*[(f"v{i}", f"c{j}")] * (m * n) for i, m in enumerate(left) for j, n in enumerate(right)],
        ["A"],
    ),
    weights,
    weights,
)


@pytest.mark.rule("gain", "exact")
@given(tables(min_attributes=1, max_attributes=1) | independent_tables)
def test_gain_is_zero_exactly_when_attribute_and_class_are_independent(table):
    values, labels = zip(*table.rows, strict=True)
    independent = all(
        table.rows.count((value, label)) * len(values) == values.count(value) * labels.count(label)
        for value in values
        for label in labels
    )
    assert (gain(table.data, "A") == 0) == independent


@pytest.mark.rule("gain")
@given(any_tables())
def test_the_chain_rule(table):
    data = table.data
    for name in table.names:
        assert joint_entropy(data, name) == entropy(data, name) + conditional_entropy(data, name)


@pytest.mark.rule("gain")
@given(tables(min_attributes=2, max_attributes=2))
def test_refining_a_split_never_lowers_its_gain(table):
    data = Table([(a, a + b, label) for a, b, label in table.rows], ["coarse", "fine"]).data
    assert gain(data, "fine") >= gain(data, "coarse")


@pytest.mark.rule("exact")
@given(powers, powers)
def test_logarithms_are_ordered_as_their_arguments(left, right):
    x, y = logarithm(left), logarithm(right)
    a, b = (prod(Fraction(base) ** power for base, power in each) for each in (left, right))
    assert (x < y, x == y, x > y) == (a < b, a == b, a > b)
    assert (x + y) - y == x
    assert hash((x + y) - y) == hash(x)


@pytest.mark.rule("exact")
@given(powers, st.integers(0, 60))
def test_rounding_is_correct(factors, digits):
    with localcontext(prec=120):
        truth = sum((n * Decimal(base).ln() for base, n in factors), Decimal(0)) / Decimal(2).ln()
    number = logarithm(factors)
    assert round(number, digits) == round(Fraction(truth), digits)
    assert float(number) == float(round(Fraction(truth), 90))
