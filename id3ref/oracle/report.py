"""What `verify` returns."""

from enum import StrEnum
from fractions import Fraction

from attrs import field, frozen

from id3ref.exact import Exact
from id3ref.rules import Rule, Rules
from id3ref.tree import ClassCounts, Path


class Verdict(StrEnum):
    """From best to worst. A tree's verdict is the worst among its findings."""

    VALID = "valid"
    WITHIN_TOLERANCE = "within-tolerance"
    UNDECIDED = "undecided"
    INVALID = "invalid"


class Convention(StrEnum):
    """A way with a case on which the textbooks differ."""

    FIRST_ATTRIBUTE = "first-tied-attribute"
    OTHER_ATTRIBUTE = "other-tied-attribute"
    FIRST_CLASS = "first-tied-class"
    OTHER_CLASS = "other-tied-class"
    ZERO_GAIN_LEAF = "zero-gain-leaf"
    ZERO_GAIN_SPLIT = "zero-gain-split"
    CONSTANT_SPLIT = "constant-split"
    EMPTY_LEFT_OUT = "empty-branch-left-out"
    EMPTY_NULL = "empty-branch-null"
    EMPTY_MAJORITY = "empty-branch-majority"


@frozen
class Option:
    """A split on `attribute`, with its gain, or else a leaf with `label`."""

    attribute: str | None = None
    gain: Exact | None = None
    label: str | None = None


@frozen(kw_only=True)
class Finding:
    """One fault, with all that it takes to check it by hand."""

    verdict: Verdict
    rule: Rule
    message: str
    path: Path
    rows: tuple[int, ...] = field(repr=False)  # from 1, not counting a header or blank lines
    counts: ClassCounts
    chosen: Option
    admissible: tuple[Option, ...]
    gap: Exact | None  # the bits by which a comparison went the other way
    only_a_tie: bool  # under `strict`: a tie went another way than in `fit`, and nothing worse


@frozen(kw_only=True)
class Report:
    """A verdict, its grounds, and the terms on which it was given."""

    findings: tuple[Finding, ...]  # the worst kind first, and within it from the root down
    complete: bool  # false if there were too many findings to list
    conventions: frozendict[Convention, int]  # how often each was seen
    target: str
    rules: Rules
    tolerance: Fraction
    strict: bool

    @property
    def verdict(self) -> Verdict:
        """The verdict on the whole tree."""
        return self.findings[0].verdict if self.findings else Verdict.VALID

    @property
    def ok(self) -> bool:
        """Whether the tree is valid, or within the tolerance."""
        return self.verdict in (Verdict.VALID, Verdict.WITHIN_TOLERANCE)

    def __bool__(self) -> bool:
        return self.ok
