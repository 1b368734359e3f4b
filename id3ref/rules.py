"""The settings that define a learner, and the ids of the rules in `docs/spec.md`."""

from collections.abc import Iterable
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from numbers import Integral
from typing import Any

from attrs import field, frozen

from id3ref.dataset import require_distinct
from id3ref.errors import InputError

type Bits = Fraction | Decimal | float | str


class Rule(StrEnum):
    """A rule that a ruling or a finding can cite."""

    PURE = "pure"
    MAX_DEPTH = "max-depth"
    MIN_ROWS = "min-rows"
    INSEPARABLE = "inseparable"
    MIN_GAIN = "min-gain"
    BEST_GAIN = "best-gain"
    EARLY_LEAF = "early-leaf"
    ZERO_GAIN = "zero-gain"
    REUSE = "reuse"
    BRANCHES = "branches"
    EMPTY_BRANCH = "empty-branch"
    MAJORITY = "majority"
    COUNTS = "counts"
    NAMES = "names"
    MATCHING = "matching"
    STRICT = "strict"


def bits(number: Bits) -> Fraction:
    """A number of bits, taken as it is written (rule `exact`).

    >>> bits(0.1), bits("1e-6"), bits("1/3")
    (Fraction(1, 10), Fraction(1, 1000000), Fraction(1, 3))
    """
    try:
        text = str(number)
        exponent = int(text.lower().partition("e")[2] or 0)
        if len(text) <= 1000 and abs(exponent) <= 400 and 0 <= (value := Fraction(text)) <= 1000:
            return value
    except ValueError, ZeroDivisionError:
        pass
    raise InputError(f"{number!r:.40} is not a number of bits from 0 to 1000, such as 0.01 or 1e-6")


def whole(number: object) -> int:
    """A count or a seed."""
    if isinstance(number, bool) or not isinstance(number, Integral) or not 0 <= int(number) < 2**63:
        raise InputError(f"{number!r:.40} is not a whole number from 0 to 2**63 - 1")
    return int(number)


def _whole_or_none(number: int | None) -> int | None:
    return None if number is None else whole(number)


def _order(names: str | Iterable[object]) -> tuple[str, ...]:
    order = (names,) if isinstance(names, str) else tuple(map(str, names))
    require_distinct(order, "the names of a tie order")
    return order


@frozen(kw_only=True)
class Rules:
    """ID3's optional limits and its way with ties.

    >>> Rules(max_depth=3, min_gain=0.01).min_gain
    Fraction(1, 100)
    """

    max_depth: int | None = field(default=None, converter=_whole_or_none)
    min_rows: int = field(default=0, converter=whole)
    min_gain: Fraction = field(default=Fraction(0), converter=bits)
    attribute_order: tuple[str, ...] = field(default=(), converter=_order)
    class_order: tuple[str, ...] = field(default=(), converter=_order)
    seed: int | None = field(default=None, converter=_whole_or_none)

    def too_deep(self, depth: int) -> bool:
        """Whether `max-depth` stops a node."""
        return self.max_depth is not None and depth >= self.max_depth

    def too_small(self, rows: Any) -> Any:
        """Whether `min-rows` stops a node of this size, or each in an array of sizes."""
        return rows < self.min_rows


ID3 = Rules()
PRESETS = frozendict(id3=ID3)
