"""Follow someone's tree down a table, a level at a time, and hold each node to the rules.

The pipeline is `fit`'s, with the tree's own choice in place of `choose`. A choice that `fit` might
have made needs no more thought. Any other goes to `splitting.rulings`.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from id3ref.arrays import Flags, Ints, runs
from id3ref.dataset import Dataset
from id3ref.errors import InputError, listing
from id3ref.formats.nested import Claim, claim
from id3ref.induction.assembling import LeafMaker, drawn
from id3ref.induction.frontier import NO_SPLIT, partition, path_to, plant, rows_by_member
from id3ref.induction.growing import assess
from id3ref.induction.splitting import LEAF, Standing, majority
from id3ref.induction.ties import choose, draw_for
from id3ref.oracle.conventions import attribute_ties, zero_gain_splits
from id3ref.oracle.ledger import Ledger, Site, Terms
from id3ref.oracle.matching import Matcher
from id3ref.oracle.report import Convention, Report, Verdict
from id3ref.rules import Rule

UNKNOWN = -2
"""In place of a choice, at a node that has had its finding and cannot be followed."""
ABSENT = Claim()
"""In place of a subtree that rows should reach, where the tree has none."""

BROKEN = frozendict(
    {
        Rule.PURE: "it splits rows that all have one class",
        Rule.MAX_DEPTH: "it splits at the declared depth limit",
        Rule.MIN_ROWS: "it splits fewer rows than the declared minimum",
        Rule.MIN_GAIN: "it splits, though the best gain is below the declared minimum",
        Rule.BEST_GAIN: "it splits on an attribute that does not have the highest gain",
        Rule.EARLY_LEAF: "it stops, though there is gain to be had",
        Rule.REUSE: "it splits on an attribute that is already on the path",
    }
)


def judge(data: Dataset, root: object, terms: Terms) -> Report:
    """Judge the tree under `root` against exactly this table (rule `verdict`)."""
    walk = _Walk(data, terms)
    subtrees: Sequence[object] = [root]
    while subtrees and not walk.ledger.full:
        walk.read(subtrees)
        choices = walk.check_choices()
        walk.check_labels()
        subtrees = walk.descend(choices)
    return walk.ledger.report()


class _Walk:
    """The tree's nodes at one depth, beside the rows that reach them."""

    def __init__(self, data: Dataset, terms: Terms) -> None:
        self.frontier = plant(data, terms.rules)
        self.problem = self.frontier.problem
        self.ledger, self.strict, self.draw = Ledger(terms), terms.strict, draw_for(terms.rules)
        self.maker = LeafMaker(self.problem)
        self.names = Matcher(tuple(column.name for column in self.problem.attributes))
        self.classes = Matcher(self.problem.target.values)
        self.values = [Matcher(column.values) for column in self.problem.attributes]
        self.label_claim = cache(claim)  # most nodes are leaves, and share a few labels

    def read(self, subtrees: Sequence[object]) -> None:
        """Take the tree's nodes for the frontier, and the leaves that their rows would make."""
        self.leaves = self.maker.leaves(self.frontier.level)
        self.claims = [
            self.label_claim(each) if type(each) is str else self._claim(each, node)
            for node, each in enumerate(subtrees)
        ]

    def check_choices(self) -> Ints:
        """Judge each node's leaf or split. The answer has the splits that can be followed."""
        options = assess(self.frontier)
        members = options.frontier.members
        theirs = np.array([self._choice(node, each) for node, each in enumerate(self.claims)])
        ours = np.full(len(theirs), NO_SPLIT)
        ours[members] = choose(options, self.draw if self.strict else None)
        preferred = np.zeros((len(options.preferred), len(theirs)), np.bool)
        preferred[:, members] = options.preferred

        agreed = (theirs == NO_SPLIT) & (ours == NO_SPLIT)
        splits = (theirs >= 0).nonzero()[0]
        good = splits[preferred[theirs[splits], splits]]
        agreed[good] = True
        self.ledger.conventions.update(attribute_ties(preferred[:, good], theirs[good]))
        if self.strict:
            for node in good[theirs[good] != ours[good]].tolist():
                self._other_tie(node, self.names.texts[ours[node]])
        for node, rows in rows_by_member(self.frontier, ~agreed & (theirs != UNKNOWN)):
            if self.ledger.full:
                break
            if not self._check_choice(node, rows, theirs.item(node), preferred[:, node]):
                theirs[node] = UNKNOWN
        return np.maximum(theirs, NO_SPLIT)

    def check_labels(self) -> None:
        """Judge each node's label and, in a saved model, its counts."""
        level, conventions = self.frontier.level, self.ledger.conventions
        ours = drawn(self.leaves, self.problem, level, self.draw if self.strict else None)
        for node, (said, leaf) in enumerate(zip(self.claims, self.leaves, strict=True)):
            if said.counts is not None and said.counts != leaf.counts:
                self._fault(node, Rule.COUNTS, f"the model has the counts {dict(said.counts)}")
            if said.label is None:
                if said.attribute is None and said is not ABSENT:
                    self._fault(node, Rule.MAJORITY, "it is null, though rows reach it")
            elif said.label != leaf.label or len(leaf.counts) > 1:
                label = self._majority_label(node, said.label, Rule.MAJORITY, "")
                if label is not None and len(majority(leaf.counts)) > 1:
                    first = label == leaf.label
                    conventions[Convention.FIRST_CLASS if first else Convention.OTHER_CLASS] += 1
                    expected = (ours[node] if said.attribute is None else leaf).label
                    if self.strict and label != expected:
                        self._other_tie(node, expected)

    def descend(self, choices: Ints) -> Sequence[object]:
        """Judge the branches of the splits, move down a level, and give the subtrees there."""
        if choices.max() == NO_SPLIT or self.ledger.full:
            return ()
        below = partition(self.frontier, choices)
        level, subtrees = below.level, []
        edges, values = runs(level.parents), level.values.tolist()
        parents = level.parents[edges[:-1]].tolist()
        for node, (start, end) in zip(parents, pairwise(edges.tolist()), strict=True):
            subtrees += self._branches(node, choices.item(node), values[start:end])
        self.ledger.conventions.update(zero_gain_splits(self.frontier.level, below))
        self.frontier = below
        return subtrees

    def _claim(self, subtree: object, node: int) -> Claim:
        try:
            return ABSENT if subtree is ABSENT else claim(subtree)
        except InputError as error:
            path = path_to(self.problem, self.frontier.level, node)
            place = ", ".join(f"{name} = {value}" for name, value in path) or "the root"
            raise InputError(f"not a tree at {place}: {error}") from None

    def _choice(self, node: int, said: Claim) -> int:
        if said.attribute is None:
            return UNKNOWN if said.label is None else NO_SPLIT
        match self.names(said.attribute):
            case (attribute,):
                return attribute
            case () if said.attribute == self.problem.target.name:
                self._fault(node, Rule.NAMES, "it splits on the class column")
            case ():
                self._fault(node, Rule.NAMES, f"the table has no attribute {said.attribute!r}")
            case several:
                self._ambiguous(node, said.attribute, self.names, several)
        return UNKNOWN

    def _check_choice(self, node: int, rows: Ints, attribute: int, preferred: Flags) -> bool:
        """Judge a choice that `fit` would not make, and say whether to look below it."""
        choice = LEAF if attribute == NO_SPLIT else self.names.texts[attribute]
        # Any preferred split shows the best gain. Where there is none, leaving the other attributes
        # out can only make a choice look worse, so they are counted if it looks forbidden.
        few = {*preferred.nonzero()[0][:1].tolist(), attribute} - {NO_SPLIT}
        ruling = self.ledger.rule_on(self.frontier, node, rows, list(few))[choice]
        if ruling.standing is Standing.FORBIDDEN and not preferred.any():
            ruling = self.ledger.rule_on(self.frontier, node, rows)[choice]
        if ruling.admissible:
            seen = Convention.ZERO_GAIN_LEAF if choice is LEAF else Convention.CONSTANT_SPLIT
            self.ledger.conventions[seen] += 1
            if self.strict:
                self._fault(node, Rule.STRICT, f"some textbooks allow a {seen}, but fit makes none")
            return True
        close = ruling.standing is Standing.CLOSE and not self.strict
        verdict = Verdict.WITHIN_TOLERANCE if close else Verdict.INVALID
        self._fault(node, ruling.rule, BROKEN[ruling.rule], verdict)
        return ruling.gap is not None  # below any other fault, every split would repeat it

    def _branches(self, node: int, attribute: int, present: list[int]) -> list[object]:
        """The subtree for each value present, after judging the other branches."""
        matcher, branches = self.values[attribute], self.claims[node].branches
        texts = [matcher.texts[value] for value in present]
        if branches.keys() == set(texts):  # as in most trees
            found, unknown = dict(branches), list[tuple[str, object]]()
        else:
            found, unknown = self._matched(node, matcher)
            if missing := [text for text in texts if text not in found]:
                self._fault(node, Rule.BRANCHES, f"it has no branch for {listing(missing)}")
        subtrees = [found.pop(text, ABSENT) for text in texts]
        if len(texts) + len(found) < len(matcher.texts):
            self.ledger.conventions[Convention.EMPTY_LEFT_OUT] += 1
        for text, subtree in (*found.items(), *unknown):
            self._check_empty(node, text, subtree)
        return subtrees

    def _matched(
        self, node: int, matcher: Matcher
    ) -> tuple[dict[str, object], list[tuple[str, object]]]:
        """A split's branches by the table's text, and those for values that the table lacks."""
        found: dict[str, object] = {}
        unknown = []
        for key, subtree in self.claims[node].branches.items():
            match matcher(key):
                case ():
                    unknown.append((str(key), subtree))
                case (value,) if matcher.texts[value] not in found:
                    found[matcher.texts[value]] = subtree
                case several:
                    self._ambiguous(node, key, matcher, several)
                    found |= {matcher.texts[value]: ABSENT for value in several}
        return found, unknown

    def _check_empty(self, node: int, value: str, subtree: object) -> None:
        said, where = self._claim(subtree, node), f"no row reaches its branch {value!r}"
        if said is ABSENT:
            return
        if said.attribute is not None:
            self._fault(node, Rule.EMPTY_BRANCH, f"{where}, yet it splits there")
        elif said.label is None or (
            self._majority_label(node, said.label, Rule.EMPTY_BRANCH, f"{where}, and ") is not None
        ):
            seen = Convention.EMPTY_NULL if said.label is None else Convention.EMPTY_MAJORITY
            self.ledger.conventions[seen] += 1
            if self.strict:
                self._fault(node, Rule.STRICT, f"{where}, so fit leaves it out")

    def _majority_label(self, node: int, text: str, rule: Rule, preamble: str) -> str | None:
        """The majority class of the node that the text names, or `None` after a finding."""
        places = self.classes(text)
        labels = [self.classes.texts[place] for place in places]
        if not labels:
            known = listing(self.classes.texts)
            self._fault(node, Rule.NAMES, f"{preamble}{text!r} is none of the classes {known}")
        elif set(labels).isdisjoint(majority(self.leaves[node].counts)):
            self._fault(node, rule, f"{preamble}the label {text!r} is not a majority class")
        elif len(labels) > 1:
            self._ambiguous(node, text, self.classes, places)
        else:
            return labels[0]
        return None

    def _ambiguous(self, node: int, key: object, matcher: Matcher, places: Sequence[int]) -> None:
        texts = listing([matcher.texts[place] for place in places])
        doubt = f"could be any of {texts}" if len(places) > 1 else f"is a second key for {texts}"
        self._fault(node, Rule.MATCHING, f"{str(key)!r} {doubt}", Verdict.UNDECIDED)

    def _other_tie(self, node: int, ours: str) -> None:
        message = f"only a tie went the other way: fit takes {ours!r}"
        self.ledger.fault(self._site(node), Rule.STRICT, message, only_a_tie=True)

    def _fault(self, node: int, rule: Rule, text: str, verdict: Verdict = Verdict.INVALID) -> None:
        self.ledger.fault(self._site(node), rule, text, verdict)

    def _site(self, node: int) -> Site:
        said = self.claims[node]
        name = said.attribute
        if name is not None and len(places := self.names(name)) == 1:
            name = self.names.texts[places[0]]
        return Site(self.frontier, node, self.leaves[node].counts, name, said.label)
