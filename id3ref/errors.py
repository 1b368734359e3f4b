"""The one error that id3ref raises on purpose."""

from collections.abc import Collection
from itertools import islice


class InputError(ValueError):
    """A table, tree or option cannot be used. The message names the cause and the place."""


def listing(names: Collection[object], most: int = 12) -> str:
    """Quote names for a message, leaving out all but the first few.

    >>> listing(["a", "b", "c"], most=2)
    "'a', 'b', …"
    """
    return ", ".join(map(repr, islice(names, most))) + (", …" if len(names) > most else "")
