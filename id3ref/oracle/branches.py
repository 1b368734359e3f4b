"""Judge each split's branches, and find the subtree that each child's rows reach."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from id3ref.arrays import runs
from id3ref.errors import listing
from id3ref.induction.frontier import Level
from id3ref.matching import Matcher
from id3ref.oracle.labels import majority_label
from id3ref.oracle.ledger import Ledger
from id3ref.oracle.report import Convention
from id3ref.oracle.scene import ABSENT, Scene
from id3ref.rules import Rule


def check_branches(scene: Scene, ledger: Ledger, below: Level) -> Sequence[object]:
    """Hold the splits to `branches` and `empty-branch`. The answer has a subtree for each child."""
    subtrees: list[object] = []
    values, left_out = below.values.tolist(), 0
    for start, end in pairwise(runs(below.parents).tolist()):
        node, matcher = below.parents.item(start), scene.reader.values[below.attributes.item(start)]
        branches = scene.claims[node].branches
        present = [matcher.texts[value] for value in values[start:end]]
        covered = set(present)
        if branches.keys() != covered:
            branches = _by_text(scene, ledger, node, matcher)
            if missing := [text for text in present if text not in branches]:
                ledger.fault(scene, node, Rule.BRANCHES, f"it has no branch for {listing(missing)}")
            for text in [text for text in branches if text not in covered]:
                _check_empty(scene, ledger, node, text, branches[text])
                covered |= {text} if matcher(text) else set()
        left_out += len(covered) < len(matcher.texts)
        subtrees += [branches.get(text, ABSENT) for text in present]
    ledger.conventions[Convention.EMPTY_LEFT_OUT] += left_out
    return subtrees


def _by_text(scene: Scene, ledger: Ledger, node: int, matcher: Matcher) -> Mapping[str, object]:
    """A split's branches under the table's texts, or their own if the table lacks the value."""
    found: dict[str, object] = {}
    for key, subtree in scene.claims[node].branches.items():
        texts = matcher.readings(key) or [str(key)]
        if len(texts) == 1 and texts[0] not in found:
            found[texts[0]] = subtree
        else:
            ledger.ambiguity(scene, node, key, texts)
            found |= dict.fromkeys(texts, ABSENT)
    return found


def _check_empty(scene: Scene, ledger: Ledger, node: int, value: str, subtree: object) -> None:
    if subtree is ABSENT:  # its key is ambiguous, and has had its finding
        return
    said, where = scene.reader.claim(subtree, scene.frontier, node), f"the empty branch {value!r}"
    if said.attribute is not None:
        ledger.fault(scene, node, Rule.EMPTY_BRANCH, f"{where} has no rows to split")
    elif said.label is None or majority_label(scene, ledger, node, said.label, value) is not None:
        seen = Convention.EMPTY_NULL if said.label is None else Convention.EMPTY_MAJORITY
        ledger.conventions[seen] += 1
        if ledger.terms.strict:
            ledger.fault(scene, node, Rule.STRICT, f"fit leaves out {where}")
