"""The record of one judging: the conventions seen, and each fault written up as a finding."""

from collections import Counter
from fractions import Fraction

from attrs import Factory, define, frozen

from id3ref.arrays import Ints
from id3ref.induction.deciding import situation
from id3ref.induction.frontier import Frontier, path_to
from id3ref.induction.splitting import LEAF, Choice, Ruling, majority, rulings
from id3ref.oracle.report import Convention, Finding, Option, Report, Verdict
from id3ref.rules import Rule, Rules
from id3ref.tree import ClassCounts

MOST_FINDINGS = 20
"""So many findings of each verdict are kept."""


@frozen
class Terms:
    """What a tree is held to."""

    rules: Rules
    tolerance: Fraction
    strict: bool


@frozen(eq=False)
class Site:
    """A node of the tree under test."""

    frontier: Frontier
    node: int
    counts: ClassCounts
    attribute: str | None
    label: str | None

    def rows(self) -> Ints:
        """The rows that reach it."""
        return self.frontier.rows[self.frontier.places == self.node]


@define
class Ledger:
    """Grows while a tree is judged, and ends as a `Report`."""

    terms: Terms
    conventions: Counter[Convention] = Factory(Counter)
    faults: Counter[Verdict] = Factory(Counter)
    findings: list[Finding] = Factory(list)

    @property
    def full(self) -> bool:
        """Whether further faults could change nothing in the report's findings or verdict."""
        return self.faults[Verdict.INVALID] > MOST_FINDINGS

    def rule_on(
        self, frontier: Frontier, node: int, rows: Ints, attributes: list[int] | None = None
    ) -> frozendict[Choice, Ruling]:
        """The exact rulings at a node: on the leaf, and on these attributes or else all."""
        problem = frontier.problem
        used = [name for name, _ in path_to(problem, frontier.level, node)]
        among = range(len(problem.attributes)) if attributes is None else attributes
        facts = situation(frontier, node, rows, among, used)
        return rulings(facts, problem.rules, self.terms.tolerance)

    def fault(
        self,
        site: Site,
        rule: Rule,
        message: str,
        verdict: Verdict = Verdict.INVALID,
        *,
        only_a_tie: bool = False,
    ) -> None:
        """Count a fault and, if it is among the first of its kind, work out the evidence."""
        self.faults[verdict] += 1
        if self.faults[verdict] > MOST_FINDINGS:
            return
        rows = site.rows()
        answer = self.rule_on(site.frontier, site.node, rows)
        theirs = answer.get(site.attribute)
        admissible = [
            Option(name, each.gain)
            for name, each in answer.items()
            if name is not LEAF and each.admissible
        ]
        if answer[LEAF].admissible:
            admissible += [Option(label=label) for label in majority(site.counts)]
        finding = Finding(
            verdict=verdict,
            rule=rule,
            message=message,
            path=path_to(site.frontier.problem, site.frontier.level, site.node),
            rows=tuple((rows + 1).tolist()),
            counts=site.counts,
            chosen=Option(site.attribute, theirs.gain if theirs else None, site.label),
            admissible=tuple(admissible),
            gap=theirs.gap if theirs and theirs.rule is rule else None,
            only_a_tie=only_a_tie,
        )
        self.findings.append(finding)

    def report(self) -> Report:
        """All that was found."""
        worst_first = list(reversed(Verdict))
        findings = sorted(self.findings, key=lambda finding: worst_first.index(finding.verdict))
        return Report(
            findings=tuple(findings),
            complete=len(findings) == self.faults.total(),
            conventions=frozendict(
                {each: n for each in Convention if (n := self.conventions[each])}
            ),
            rules=self.terms.rules,
            tolerance=self.terms.tolerance,
            strict=self.terms.strict,
        )
