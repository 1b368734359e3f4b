"""Count tables in plain integers, for the few attributes and nodes that need exact arithmetic."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from id3ref.arrays import Codes, Flags, Ints, rank, runs, tally
from id3ref.induction.counting import BATCH
from id3ref.induction.frontier import Frontier
from id3ref.measures import Branches


def tables_at(frontier: Frontier, wanted: Flags) -> Mapping[int, Mapping[str, Branches]]:
    """The tables wanted, by attribute and member, under each member's place and each name."""
    problem = frontier.problem
    involved = wanted.any(axis=0)[frontier.places].nonzero()[0]
    rows, places = frontier.rows[involved], frontier.places[involved]
    found: dict[int, dict[str, Branches]] = {}
    attributes = wanted.any(axis=1).nonzero()[0]
    step = max(1, BATCH // max(1, len(rows)))
    for start in range(0, len(attributes), step):
        batch = attributes[start : start + step]
        asked, picked = wanted[batch].take(places, axis=1).nonzero()
        pairs, numbers = rank(asked * len(frontier) + places[picked], len(batch) * len(frontier))
        here = rows[picked]
        tables = tabulate(numbers, problem.codes[batch[asked], here], problem.labels[here])
        names = [problem.attributes[attribute].name for attribute in batch.tolist()]
        for pair, table in zip(pairs.tolist(), tables, strict=True):
            in_batch, place = divmod(pair, len(frontier))
            found.setdefault(place, {})[names[in_batch]] = table
    return found


def tabulate(tables: Ints, values: Codes, labels: Codes | Ints) -> Sequence[Branches]:
    """Count rows, each given by the number of its table, its value and its class.

    A table is sorted and has no zeros, so those that differ only in their names are equal.

    >>> import numpy as np
    >>> tabulate(np.array([0, 0, 0, 1]), np.array([0, 0, 1, 0]), np.array([0, 1, 1, 0]))
    [((1,), (1, 1)), ((1,),)]
    """
    width, class_count = int(values.max()) + 1, int(labels.max()) + 1
    present, owners = rank(tables * width + values, (int(tables.max()) + 1) * width)
    cells, counts = tally(owners * class_count + labels, len(present) * class_count)
    return _groups(_groups(counts.tolist(), cells // class_count), present // width)


def _groups[T: (int, tuple[int, ...])](items: list[T], keys: Ints) -> list[tuple[T, ...]]:
    """The items of each run of equal keys, sorted."""
    return [tuple(sorted(items[start:end])) for start, end in pairwise(runs(keys).tolist())]
