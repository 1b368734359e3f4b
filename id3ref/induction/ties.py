"""Choose: take one of the preferred choices at each node."""

from collections.abc import Callable
from functools import partial
lazy from hashlib import sha256

import numpy as np

from id3ref.arrays import Ints
from id3ref.induction.deciding import Options
from id3ref.induction.frontier import NO_SPLIT, path_to
from id3ref.rules import Rules
from id3ref.tree import Path

type Draw = Callable[[Path, int], int] | None
"""Which of so many tied choices the node at a path takes. `None` always takes the first."""


def draw_for(rules: Rules) -> Draw:
    """The way with ties that the rules ask for."""
    return None if rules.seed is None else partial(_seeded, rules.seed)


def _seeded(seed: int, path: Path, tied: int) -> int:
    """Rule `seed`: a draw that is the same on every machine, and in any order of rows."""
    text = "\0".join([str(seed), *[*step for step in path]])
    return int.from_bytes(sha256(text.encode(errors="surrogatepass")).digest()) % tied


def choose(options: Options, draw: Draw) -> Ints:
    """For each member of the frontier, the attribute to split on, or `NO_SPLIT`."""
    frontier, preferred = options.frontier, options.preferred
    if not preferred.size:
        return np.full(len(frontier), NO_SPLIT)
    choices = np.where(preferred.any(axis=0), preferred.argmax(axis=0), NO_SPLIT)
    if draw:
        for place in (preferred.sum(axis=0) > 1).nonzero()[0].tolist():
            tied = preferred[:, place].nonzero()[0]
            path = path_to(frontier.problem, frontier.level, frontier.members.item(place))
            choices[place] = tied[draw(path, len(tied))]
    return choices
