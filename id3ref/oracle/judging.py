"""Follow someone's tree down a table, a level at a time, and hold each node to the rules.

The pipeline is `fit`'s, with the tree's own choices in place of `choose`.
"""

from collections.abc import Sequence

from id3ref.dataset import Dataset
from id3ref.induction.frontier import NO_SPLIT, partition, plant
from id3ref.oracle.branches import check_branches
from id3ref.oracle.choices import check_choices
from id3ref.oracle.conventions import zero_gain_splits
from id3ref.oracle.labels import check_labels
from id3ref.oracle.ledger import Ledger, Terms
from id3ref.oracle.report import Report
from id3ref.oracle.scene import Reader
from id3ref.tree import Leaf, Split


def judge(data: Dataset, root: object, terms: Terms) -> Report:
    """Judge the tree under `root` against exactly this table (rule `verdict`)."""
    frontier, ledger = plant(data, terms.rules), Ledger(terms)
    reader = Reader(frontier.problem, loose=not isinstance(root, Leaf | Split))
    subtrees: Sequence[object] = [root]
    while True:
        scene = reader.scene(frontier, subtrees)
        choices, preferred = check_choices(scene, ledger)
        check_labels(scene, ledger)
        if ledger.full or choices.max() == NO_SPLIT:
            return ledger.report(data)
        frontier = partition(frontier, choices)
        subtrees = check_branches(scene, ledger, frontier.level)
        ledger.conventions.update(zero_gain_splits(scene.frontier.level, frontier, preferred))
