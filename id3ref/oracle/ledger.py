"""The record of one judging: the conventions seen, and each fault written up as a finding."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from attrs import Factory, define, frozen

from id3ref.dataset import Dataset
from id3ref.errors import listing
from id3ref.induction.splitting import LEAF, majority, rulings
from id3ref.induction.ties import Draw, draw_for
from id3ref.oracle.report import Convention, Finding, Option, Report, Verdict
from id3ref.oracle.scene import Scene
from id3ref.rules import Rule, Rules

MOST_FINDINGS = 20
"""So many findings of each kind are kept: of each verdict, and apart from those, of ties."""


@frozen
class Terms:
    """What a tree is held to."""

    rules: Rules
    tolerance: Fraction
    strict: bool

    @property
    def draw(self) -> Draw:
        """How `fit` takes ties, which matters only under `strict`."""
        return draw_for(self.rules) if self.strict else None


@define
class Ledger:
    """Grows while a tree is judged, and ends as a `Report`."""

    terms: Terms
    conventions: Counter[Convention] = Factory(Counter)
    faults: Counter[tuple[Verdict, bool]] = Factory(Counter)
    findings: list[Finding] = Factory(list)

    @property
    def full(self) -> bool:
        """Whether the tree is invalid with more faults than are kept, so that judging can stop."""
        return self.faults[Verdict.INVALID, False] > MOST_FINDINGS

    def fault(
        self, scene: Scene, node: int, rule: Rule, message: str, verdict: Verdict = Verdict.INVALID
    ) -> None:
        """Record that a node breaks a rule."""
        self._record(scene, node, rule, message, (verdict, False))

    def other_tie(self, scene: Scene, node: int, ours: str) -> None:
        """Record that a tie went another way than `strict` demands."""
        message = f"only a tie went the other way: fit takes {ours!r}"
        self._record(scene, node, Rule.STRICT, message, (Verdict.INVALID, True))

    def ambiguity(self, scene: Scene, node: int, key: object, texts: Sequence[str]) -> None:
        """Record that a key could be several texts, or one that another key is too."""
        doubt = "could be any of" if len(texts) > 1 else "is a second key for"
        message = f"{str(key)!r} {doubt} {listing(texts)}"
        self.fault(scene, node, Rule.MATCHING, message, Verdict.UNDECIDED)

    def _record(
        self, scene: Scene, node: int, rule: Rule, message: str, kind: tuple[Verdict, bool]
    ) -> None:
        """Count a fault and, if it is among the first of its kind, work out the evidence."""
        self.faults[kind] += 1
        if self.faults[kind] > MOST_FINDINGS:
            return
        said, counts, names = scene.claims[node], scene.leaves[node].counts, scene.reader.names
        choice = said.attribute
        if choice is not LEAF and len(texts := names.readings(choice)) == 1:
            choice = texts[0]
        answer = rulings(scene.situation(node), self.terms.rules, self.terms.tolerance)
        theirs = answer.get(choice)
        admissible = [
            Option(name, each.gain)
            for name, each in answer.items()
            if name is not LEAF and each.admissible
        ]
        if answer[LEAF].admissible:
            admissible += [Option(label=label) for label in majority(counts)]
        finding = Finding(
            verdict=kind[0],
            rule=rule,
            message=message,
            path=scene.path(node),
            rows=tuple((scene.frontier.rows[scene.frontier.places == node] + 1).tolist()),
            counts=counts,
            chosen=Option(choice, theirs.gain if theirs else None, said.label),
            admissible=tuple(admissible),
            gap=theirs.gap if theirs and theirs.rule is rule else None,
            only_a_tie=kind[1],
        )
        self.findings.append(finding)

    def report(self, data: Dataset) -> Report:
        """All that was found."""
        worst_first = list(reversed(Verdict))
        findings = sorted(self.findings, key=lambda f: (worst_first.index(f.verdict), f.only_a_tie))
        seen = {each: count for each in Convention if (count := self.conventions[each])}
        return Report(
            findings=tuple(findings),
            complete=len(findings) == self.faults.total(),
            conventions=frozendict(seen),
            target=data.target.name,
            rules=self.terms.rules,
            tolerance=self.terms.tolerance,
            strict=self.terms.strict,
        )
