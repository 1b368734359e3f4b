"""Decide: put the nodes that the screen left open to the exact rules."""

from collections.abc import Iterable, Mapping
from functools import cache, partial

from attrs import field, frozen

from id3ref.arrays import Flags, read_only
from id3ref.induction.frontier import Frontier, Level
from id3ref.induction.screening import Shortlist
from id3ref.induction.splitting import Situation, Standing, rulings
from id3ref.induction.tabulating import tables_at
from id3ref.measures import Branches


@frozen(eq=False)
class Options:
    """The preferred splits, by attribute and member. Where there is none, a leaf is preferred."""

    frontier: Frontier
    preferred: Flags = field(converter=read_only)


def decide(shortlist: Shortlist) -> Options:
    """Find the preferred splits of every member, ruling once on each distinct situation."""
    frontier, contenders = shortlist.frontier, shortlist.contenders
    if not shortlist.unsure.any():
        return Options(frontier, contenders)
    rule = cache(partial(rulings, rules=frontier.problem.rules))
    preferred = contenders.copy()
    for place, tables in tables_at(frontier, contenders & shortlist.unsure).items():
        answer = rule(situation(frontier.level, frontier.members.item(place), tables))
        preferred[contenders[:, place], place] = [
            answer[name].standing is Standing.PREFERRED for name in tables
        ]
    return Options(frontier, preferred)


def situation(
    level: Level, node: int, tables: Mapping[str, Branches], used: Iterable[str] = ()
) -> Situation:
    """A node in plain integers, with the count tables of some attributes."""
    counts = level.counts[level.edges.item(node) : level.edges.item(node + 1)].tolist()
    return Situation(tuple(sorted(counts)), frozendict(tables), level.depth, frozenset(used))
