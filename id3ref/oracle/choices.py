"""Judge each node's choice of a leaf or a split.

A choice that `fit` might have made needs no more thought. Any other goes to `splitting.rulings`.
"""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from id3ref.arrays import Flags, Ints
from id3ref.induction.deciding import situation
from id3ref.induction.frontier import NO_SPLIT, Level
from id3ref.induction.growing import assess
from id3ref.induction.splitting import LEAF, Ruling, Standing, rulings
from id3ref.induction.tabulating import tables_at
from id3ref.induction.ties import choose
from id3ref.oracle.conventions import attribute_ties
from id3ref.oracle.ledger import Ledger, Terms
from id3ref.oracle.report import Convention, Verdict
from id3ref.oracle.scene import Scene
from id3ref.rules import Rule

UNREADABLE = -2
"""In place of a choice: the node is null or absent, or does not name one attribute."""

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


def check_choices(scene: Scene, ledger: Ledger) -> tuple[Ints, Flags]:
    """For each node, the split to follow if any, and whether its choice is a preferred one."""
    terms, options = ledger.terms, assess(scene.frontier)
    theirs = _their_choices(scene, ledger)
    ours = np.full(len(theirs), NO_SPLIT)
    ours[options.frontier.members] = choose(options, terms.draw)
    preferred = np.zeros((len(options.preferred), len(theirs)), np.bool)
    preferred[:, options.frontier.members] = options.preferred

    splits = (theirs >= 0).nonzero()[0]
    best_splits = splits[preferred[theirs[splits], splits]]
    agreed = theirs == ours
    agreed[best_splits] = True
    ledger.conventions.update(attribute_ties(preferred[:, best_splits], theirs[best_splits]))
    if terms.strict:
        for node in (agreed & (theirs != ours)).nonzero()[0].tolist():
            ledger.other_tie(scene, node, scene.reader.names.texts[ours[node]])

    followed = np.where(theirs == UNREADABLE, NO_SPLIT, theirs)
    others = (~agreed & (theirs != UNREADABLE)).nonzero()[0]
    for node, ruling in _rulings(scene, terms, others, theirs[others], ours[others]):
        _enter(scene, ledger, node, ruling)
        if ledger.full:
            break
        if not ruling.admissible and ruling.gap is None:
            followed[node] = NO_SPLIT  # it should have stopped: each split below would repeat that
    return followed, agreed


def _their_choices(scene: Scene, ledger: Ledger) -> Ints:
    names = scene.reader.names

    def attribute(node: int, name: str) -> int:
        match names(name):
            case (place,):
                return place
            case () if name == scene.frontier.problem.target.name:
                ledger.fault(scene, node, Rule.NAMES, "it splits on the class column")
            case ():
                ledger.fault(scene, node, Rule.NAMES, f"the table has no attribute {name!r}")
            case _:
                ledger.ambiguity(scene, node, name, names.readings(name))
        return UNREADABLE

    return np.array(
        [
            attribute(node, said.attribute)
            if said.attribute is not None
            else (UNREADABLE if said.label is None else NO_SPLIT)
            for node, said in enumerate(scene.claims)
        ]
    )


def _rulings(
    scene: Scene, terms: Terms, nodes: Ints, theirs: Ints, ours: Ints
) -> Iterator[tuple[int, Ruling]]:
    """The ruling on their choice at each of these nodes.

    Two count tables will do, as our split shows the best gain. Where we have no split, leaving the
    other attributes out can only make theirs look worse, so all are counted if it looks forbidden.
    """
    if not len(nodes):
        return
    level, names = scene.frontier.level, scene.reader.names.texts
    wanted = np.zeros((len(names), len(level)), np.bool)
    for choices in theirs, ours:
        wanted[choices[choices != NO_SPLIT], nodes[choices != NO_SPLIT]] = True
    tables = tables_at(scene.frontier, wanted)
    rule = cache(partial(rulings, rules=terms.rules, tolerance=terms.tolerance))
    reused = _on_path(level, nodes, theirs)
    for node, their, our, again in zip(
        *(each.tolist() for each in (nodes, theirs, ours, reused)), strict=True
    ):
        choice = LEAF if their == NO_SPLIT else names[their]
        ruling = rule(situation(level, node, tables[node], [names[their]] if again else ()))[choice]
        if ruling.standing is Standing.FORBIDDEN and our == NO_SPLIT:
            ruling = rule(scene.situation(node))[choice]
        yield node, ruling


def _on_path(level: Level, nodes: Ints, attributes: Ints) -> Flags:
    """Whether each attribute is on the path to its node."""
    found = np.zeros(len(nodes), np.bool)
    while level.above is not None:
        found |= level.attributes[nodes] == attributes
        level, nodes = level.above, level.parents[nodes]
    return found


def _enter(scene: Scene, ledger: Ledger, node: int, ruling: Ruling) -> None:
    """Record a choice that `fit` would not make: a convention, or a fault."""
    if ruling.admissible:
        is_leaf = scene.claims[node].attribute is None
        seen = Convention.ZERO_GAIN_LEAF if is_leaf else Convention.CONSTANT_SPLIT
        ledger.conventions[seen] += 1
        if ledger.terms.strict:
            ledger.fault(scene, node, Rule.STRICT, f"some textbooks allow a {seen}; fit makes none")
    else:
        close = ruling.standing is Standing.CLOSE and not ledger.terms.strict
        verdict = Verdict.WITHIN_TOLERANCE if close else Verdict.INVALID
        ledger.fault(scene, node, ruling.rule, BROKEN[ruling.rule], verdict)
