"""Which of a table's texts a tree's key or label stands for (rule `matching`)."""

import math
from functools import cached_property

from attrs import frozen
from toolz import groupby


@frozen
class Matcher:
    """Looks up keys among some texts, such as the values of one column.

    >>> matcher = Matcher(("FALSE", "1", "1.0"))
    >>> matcher(False), matcher(1), matcher("1.00"), matcher("x")
    ((0,), (1,), (1, 2), ())
    """

    texts: tuple[str, ...]

    def __call__(self, key: object) -> tuple[int, ...]:
        """The places of the texts that the key could stand for."""
        text = str(key)
        return self._by_text.get(text) or tuple(self._by_meaning.get(_meaning(text), ()))

    @cached_property
    def _by_text(self) -> dict[str, tuple[int]]:
        return {text: (place,) for place, text in enumerate(self.texts)}

    @cached_property
    def _by_meaning(self) -> dict[str | float, list[int]]:
        return groupby(lambda place: _meaning(self.texts[place]), range(len(self.texts)))


def _meaning(text: str) -> str | float:
    """The text as a program that guesses types would hold it."""
    text = text.strip()
    if text.lower() in ("false", "true"):
        return text.lower() == "true"
    try:
        number = float(text)
    except ValueError:
        return text
    return number if math.isfinite(number) else text
