"""Which choices are admissible at a node: the one question, and all the rules that answer it.

`fit`, `trees` and `verify` all rest on it: `screening` skips it only where it can prove the answer.
Everything here is exact, and on counts.
"""

from collections.abc import Mapping
from enum import Enum, auto
from fractions import Fraction

from attrs import frozen

from id3ref.exact import Exact, exact
from id3ref.measures import Branches, Counts, gain
from id3ref.rules import Rule, Rules

type Choice = str | None
"""The attribute to split on, or `LEAF`."""
LEAF = None
ZERO = exact(0)


class Standing(Enum):
    """How the rules regard a choice."""

    PREFERRED = auto()  # tied for best: `fit` may make it
    TOLERATED = auto()  # another textbook's convention
    CLOSE = auto()  # wrong by no more than the tolerance
    FORBIDDEN = auto()


@frozen
class Situation:
    """All that the rules may know of a node."""

    counts: Counts
    candidates: frozendict[str, Branches]  # for each attribute, the branches that have rows
    depth: int
    used: frozenset[str] = frozenset()


@frozen
class Ruling:
    """The standing of one choice, and the rule that gives it."""

    standing: Standing
    rule: Rule
    gain: Exact | None = None  # of a split
    gap: Exact | None = None  # the bits by which a comparison went the other way

    @property
    def admissible(self) -> bool:
        """Whether some textbook allows the choice."""
        return self.standing in (Standing.PREFERRED, Standing.TOLERATED)


def rulings(
    node: Situation, rules: Rules, tolerance: Fraction = Fraction(0)
) -> frozendict[Choice, Ruling]:
    """Rule on the leaf and on each candidate split.

    >>> node = Situation([1, 1], frozendict(a=[[1], [1]], b=[[1, 1]]), depth=0)
    >>> for choice, ruling in rulings(node, Rules()).items():
    ...     print(choice, ruling.standing.name, ruling.rule)
    None FORBIDDEN early-leaf
    a PREFERRED best-gain
    b FORBIDDEN best-gain
    """
    gains = {name: gain(node.counts, branches) for name, branches in node.candidates.items()}
    separating = {name for name, branches in node.candidates.items() if len(branches) > 1}
    best = max(gains.values(), default=ZERO)
    too_little = best < rules.min_gain
    stop = _stop(node, rules)

    def missed(rule: Rule, gap: Exact, its_gain: Exact | None = None) -> Ruling:
        standing = Standing.CLOSE if tolerance and gap <= tolerance else Standing.FORBIDDEN
        return Ruling(standing, rule, its_gain, gap)

    def leaf() -> Ruling:
        if stop:
            return Ruling(Standing.PREFERRED, stop)
        if not separating:
            return Ruling(Standing.PREFERRED, Rule.INSEPARABLE)
        if too_little:
            return Ruling(Standing.PREFERRED, Rule.MIN_GAIN)
        if best == ZERO:
            return Ruling(Standing.TOLERATED, Rule.ZERO_GAIN)
        return missed(Rule.EARLY_LEAF, best - rules.min_gain)

    def split(name: str, its_gain: Exact) -> Ruling:
        if stop:
            return Ruling(Standing.FORBIDDEN, stop, its_gain)
        if name in node.used:
            return Ruling(Standing.FORBIDDEN, Rule.REUSE, its_gain)
        if too_little:
            return missed(Rule.MIN_GAIN, max(rules.min_gain - best, best - its_gain), its_gain)
        if its_gain != best:
            return missed(Rule.BEST_GAIN, best - its_gain, its_gain)
        if name not in separating:
            return Ruling(Standing.TOLERATED, Rule.ZERO_GAIN, its_gain)
        return Ruling(Standing.PREFERRED, Rule.BEST_GAIN, its_gain)

    return frozendict({LEAF: leaf()} | {name: split(name, gains[name]) for name in gains})


def _stop(node: Situation, rules: Rules) -> Rule | None:
    """The rule that forbids every split, whatever its gain, if there is one."""
    if max(node.counts) == sum(node.counts):
        return Rule.PURE
    if rules.too_deep(node.depth):
        return Rule.MAX_DEPTH
    if rules.too_small(sum(node.counts)):
        return Rule.MIN_ROWS
    return None


def majority(counts: Mapping[str, int]) -> tuple[str, ...]:
    """Every class with the most rows.

    >>> majority({"no": 2, "maybe": 1, "yes": 2})
    ('no', 'yes')
    """
    most = max(counts.values())
    return tuple([label for label, count in counts.items() if count == most])
