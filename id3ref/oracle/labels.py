"""Judge each node's label and, in a saved model, its counts."""

from id3ref.errors import listing
from id3ref.induction.assembling import drawn
from id3ref.induction.splitting import majority
from id3ref.oracle.ledger import Ledger
from id3ref.oracle.report import Convention
from id3ref.oracle.scene import ABSENT, Scene
from id3ref.rules import Rule


def check_labels(scene: Scene, ledger: Ledger) -> None:
    """Hold every node of the level to `majority` and `counts`."""
    frontier, strict = scene.frontier, ledger.terms.strict
    ours = drawn(scene.leaves, frontier.problem, frontier.level, ledger.terms.draw)
    for node, (said, leaf) in enumerate(zip(scene.claims, scene.leaves, strict=True)):
        if said.counts is not None and said.counts != leaf.counts:
            ledger.fault(scene, node, Rule.COUNTS, f"the model has the counts {dict(said.counts)}")
        if said.label is None:
            if said.attribute is None and said is not ABSENT:
                ledger.fault(scene, node, Rule.MAJORITY, "it is null, though rows reach it")
        elif said.label != leaf.label or len(leaf.counts) > 1:
            label = majority_label(scene, ledger, node, said.label)
            if label is not None and len(majority(leaf.counts)) > 1:
                first = label == leaf.label
                ledger.conventions[Convention.FIRST_CLASS if first else Convention.OTHER_CLASS] += 1
                expected = (ours[node] if said.attribute is None else leaf).label
                if strict and label != expected:
                    ledger.other_tie(scene, node, expected)


def majority_label(
    scene: Scene, ledger: Ledger, node: int, text: str, empty_branch: str | None = None
) -> str | None:
    """The node's majority class that a label names, or `None` after a finding."""
    classes, tied = scene.reader.classes, majority(scene.leaves[node].counts)
    labels = classes.readings(text)
    if len(labels) == 1 and labels[0] in tied:
        return labels[0]
    rule, subject = Rule.MAJORITY, f"the label {text!r}"
    if empty_branch is not None:
        rule, subject = Rule.EMPTY_BRANCH, f"{subject} on the empty branch {empty_branch!r}"
    if not labels:
        known = listing(classes.texts)
        ledger.fault(scene, node, Rule.NAMES, f"{subject} is none of the classes {known}")
    elif set(labels).isdisjoint(tied):
        ledger.fault(scene, node, rule, f"{subject} is not a majority class here: {listing(tied)}")
    else:
        ledger.ambiguity(scene, node, text, labels)
    return None
