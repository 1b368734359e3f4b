"""The one error that id3ref raises on purpose."""

from collections.abc import Collection
from itertools import islice


class InputError(ValueError):
    """A table, tree or option cannot be used. The message names the cause and the place."""


def require(value: object, kind: type) -> None:
    """Refuse an argument of another type, as happens when two are swapped."""
    if not isinstance(value, kind):
        raise InputError(f"expected a {kind.__name__}, not {type(value).__name__} {value!r:.40}")


def listing(names: Collection[object], most: int = 12) -> str:
    """Quote names for a message, leaving out all but the first few.

    >>> listing(["a", "b", "c"], most=2)
    "'a', 'b', …"
    """
    return ", ".join(map(repr, islice(names, most))) + (", …" if len(names) > most else "")
