"""Exact real numbers of the form Σ q·log2(p), for rationals q and primes p.

Every entropy of whole counts has this form, and so has every rational, as log2(2) = 1. By unique
factorisation the logarithms of primes are linearly independent over the rationals. So a number has
one form, equality is equality of forms, and a form with an odd prime in it is irrational.

Order and rounding come from enclosing the number between two fractions, ever more tightly. No float
takes part (rule `exact`).
"""

import math
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from decimal import Context
from fractions import Fraction
from functools import lru_cache
from numbers import Number
from typing import Any

from attrs import frozen

from id3ref.errors import InputError

type Real = Exact | Fraction | float
"""Integers too. A float counts as the very fraction that it holds."""


@frozen(eq=False, repr=False)
class Exact:
    """A real number that adds, scales, compares and rounds without error.

    >>> entropy = log2(5) - log2(3) * Fraction(3, 5) - Fraction(2, 5)
    >>> print(entropy)
    log2(5) - 3/5·log2(3) - 2/5
    >>> f"{entropy:.20f}", float(entropy)
    ('0.97095059445466863900', 0.9709505944546687)
    >>> log2(6) - log2(3) == 1 > entropy
    True
    """

    numerators: frozendict[int, int]  # by prime; none is zero
    denominator: int  # positive, and in lowest terms with the numerators

    def __add__(self, other: Real) -> Exact:
        return weighted_sum([(1, self), (1, other)])

    __radd__ = __add__

    def __sub__(self, other: Real) -> Exact:
        return weighted_sum([(1, self), (-1, other)])

    def __rsub__(self, other: Real) -> Exact:
        return weighted_sum([(-1, self), (1, other)])

    def __neg__(self) -> Exact:
        return self * -1

    def __abs__(self) -> Exact:
        return -self if self < 0 else self

    def __mul__(self, factor: Fraction | int) -> Exact:
        if not isinstance(factor, Fraction | int):
            return NotImplemented
        return weighted_sum([(factor.numerator, self)], over=factor.denominator)

    __rmul__ = __mul__

    def __truediv__(self, divisor: Fraction | int) -> Exact:
        if not isinstance(divisor, Fraction | int):
            return NotImplemented
        return self * Fraction(1, divisor)

    def __bool__(self) -> bool:
        return bool(self.numerators)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Exact):
            return self.denominator == other.denominator and self.numerators == other.numerators
        if not isinstance(other, Number):
            return NotImplemented
        return self.is_rational and self._enclosure(1)[0] == other

    def __lt__(self, other: Real) -> bool:
        return self._compare(operator.lt, other)

    def __le__(self, other: Real) -> bool:
        return self._compare(operator.le, other)

    def __gt__(self, other: Real) -> bool:
        return self._compare(operator.gt, other)

    def __ge__(self, other: Real) -> bool:
        return self._compare(operator.ge, other)

    def __hash__(self) -> int:
        if self.is_rational:
            return hash(self._enclosure(1)[0])
        return hash((self.numerators, self.denominator))

    def __float__(self) -> float:
        return self._settle(float)

    def __round__(self, digits: int | None = None) -> Fraction | int:
        return self._settle(lambda x: round(x, digits))

    def __format__(self, spec: str) -> str:
        if not spec.endswith(tuple("eEfFgG%")):
            return format(str(self), spec)
        return self._settle(lambda x: format(x, spec))

    def __str__(self) -> str:
        terms = []
        for prime, numerator in sorted(self.numerators.items(), reverse=True):
            size = Fraction(abs(numerator), self.denominator)
            term = f"{size}" if prime == 2 else f"{size}·log2({prime})".removeprefix("1·")
            terms.append(f"- {term}" if numerator < 0 else f"+ {term}")
        text = " ".join(terms).removeprefix("+ ")
        return f"-{text[2:]}" if text.startswith("-") else text or "0"

    def __repr__(self) -> str:
        return f"<Exact {self} ≈ {self:.6g}>"

    @property
    def is_rational(self) -> bool:
        """Whether the number is a plain fraction."""
        return self.numerators.keys() <= {2}

    def _compare(self, order: Callable[[Fraction, Any], bool], other: Real) -> bool:
        if isinstance(other, Exact):
            return (self - other)._settle(lambda difference: order(difference, 0))
        return self._settle(lambda number: bool(order(number, other)))

    def _enclosure(self, digits: int) -> tuple[Fraction, Fraction]:
        """Fractions below and above the number. They are equal to it if it is rational."""
        middle = sum(n * _scaled_log2(prime, digits) for prime, n in self.numerators.items())
        error = sum(abs(n) for prime, n in self.numerators.items() if prime != 2)
        scale = self.denominator * 10**digits
        return Fraction(middle - error, scale), Fraction(middle + error, scale)

    def _settle[T](self, step: Callable[[Fraction], T]) -> T:
        """Apply a monotone step function, such as a rounding or a comparison, to the number.

        If it has one value at both ends of an enclosure, it has that value in between. The loop
        ends, because the steps lie at rationals and an irrational number is not on any of them.
        """
        digits = 24
        while True:
            low, high = map(step, self._enclosure(digits))
            if low == high:
                return low
            digits *= 2


def exact(number: Real) -> Exact:
    """The same number, as an `Exact`."""
    if isinstance(number, Exact):
        return number
    fraction = Fraction(number)
    return _lowest_terms({2: int(fraction.numerator)}, int(fraction.denominator))


def weighted_sum(terms: Iterable[tuple[int, Real]], *, over: int = 1) -> Exact:
    """Σ weight·number over the pairs, divided by the positive integer `over`."""
    pairs = [(operator.index(weight), exact(number)) for weight, number in terms]
    common = math.lcm(*[number.denominator for _, number in pairs])
    total: dict[int, int] = {}
    for weight, number in pairs:
        factor = weight * (common // number.denominator)
        for prime, numerator in number.numerators.items():
            total[prime] = total.get(prime, 0) + factor * numerator
    return _lowest_terms(total, common * operator.index(over))


@lru_cache(maxsize=1 << 14)
def log2(count: int) -> Exact:
    """The logarithm of a positive count, found by trial division.

    >>> print(log2(360))
    log2(5) + 2·log2(3) + 3
    """
    if count < 1 or count != int(count):
        raise InputError(f"log2 needs a positive whole number, not {count}")
    powers: Counter[int] = Counter()
    rest, divisor = int(count), 2
    while rest > 1:
        if rest % divisor == 0:
            powers[divisor] += 1
            rest //= divisor
        else:
            divisor = divisor + 1 if divisor * divisor < rest else rest
    return _lowest_terms(powers, 1)


def _lowest_terms(numerators: Mapping[int, int], denominator: int) -> Exact:
    common = math.gcd(denominator, *numerators.values())
    reduced = {prime: n // common for prime, n in numerators.items() if n}
    return Exact(frozendict(reduced), denominator // common)


@lru_cache(maxsize=1 << 14)
def _scaled_log2(prime: int, digits: int) -> int:
    """An integer less than 1 away from log2(prime)·10**digits, and equal to it for 2.

    `decimal` rounds `ln` and division correctly, so the three roundings give a relative error below
    2·10**(-digits - 9). That is below 1/2 after scaling, for any prime under a million bits long.
    Rounding to an integer adds at most 1/2.
    """
    context = Context(prec=digits + 10)
    quotient = context.divide(context.ln(prime), context.ln(2))
    return round(context.scaleb(quotient, digits))
