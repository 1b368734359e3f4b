"""Decide: put the nodes that the screen left open to the exact rules."""

from collections.abc import Iterable

from attrs import field, frozen

from id3ref.arrays import Flags, Ints, read_only
from id3ref.induction.counting import branch_counts
from id3ref.induction.frontier import Frontier, rows_by_member
from id3ref.induction.screening import Shortlist
from id3ref.induction.splitting import Situation, Standing, rulings


@frozen(eq=False)
class Options:
    """The preferred splits, by attribute and member. Where there is none, a leaf is preferred."""

    frontier: Frontier
    preferred: Flags = field(converter=read_only)


def decide(shortlist: Shortlist) -> Options:
    """Find the preferred splits of every member."""
    frontier, contenders = shortlist.frontier, shortlist.contenders
    problem = frontier.problem
    preferred = contenders.copy()
    for place, rows in rows_by_member(frontier, shortlist.unsure):
        attributes = contenders[:, place].nonzero()[0].tolist()
        node = situation(frontier, frontier.members.item(place), rows, attributes)
        answer = rulings(node, problem.rules)
        preferred[attributes, place] = [
            answer[name].standing is Standing.PREFERRED for name in node.candidates
        ]
    return Options(frontier, preferred)


def situation(
    frontier: Frontier, node: int, rows: Ints, attributes: Iterable[int], used: Iterable[str] = ()
) -> Situation:
    """A node in plain integers, with the count tables of some attributes."""
    level, problem = frontier.level, frontier.problem
    columns = [problem.attributes[each] for each in attributes]
    return Situation(
        counts=tuple(level.counts[level.edges[node] : level.edges[node + 1]].tolist()),
        candidates=frozendict(
            {column.name: branch_counts(column, problem.target, rows) for column in columns}
        ),
        depth=level.depth,
        used=frozenset(used),
    )
