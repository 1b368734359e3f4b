"""Which of a column's values a key, a label or a query stands for (rule `matching`)."""

import re
from functools import cached_property

from attrs import field, frozen
from toolz import groupby

_INTEGER = re.compile(r"[+-]?[0-9]{1,1000}")
_DECIMAL = re.compile(r"[+-]?([0-9]{1,300}(\.[0-9]*)?|\.[0-9]+)(e[+-]?[0-9]{1,2})?")
_MISSING = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "none", "null"})
"""What data-frame libraries read as a missing cell, and then write as NaN or null."""


@frozen
class Matcher:
    """Looks up keys among some texts: by their text, and failing that, if `loose`, by meaning.

    >>> matcher = Matcher(("FALSE", "1", "1.0"))
    >>> matcher(False), matcher(1), matcher("1.00"), matcher("x")
    ((0,), (1,), (1, 2), ())
    """

    texts: tuple[str, ...]
    loose: bool = field(default=True, kw_only=True)

    def __call__(self, key: object) -> tuple[int, ...]:
        """The places of the texts that the key could stand for."""
        text = str(key)
        return self._by_text.get(text) or self._like(text)

    def readings(self, key: object) -> list[str]:
        """The texts that the key could stand for."""
        return [self.texts[place] for place in self(key)]

    def _like(self, text: str) -> tuple[int, ...]:
        if not self.loose:
            return ()
        if text.lower() in ("nan", "null"):
            return tuple(i for i, each in enumerate(self.texts) if each.lower() in _MISSING)
        return tuple(self._by_meaning.get(_meaning(text), ()))

    @cached_property
    def _by_text(self) -> dict[str, tuple[int]]:
        return {text: (place,) for place, text in enumerate(self.texts)}

    @cached_property
    def _by_meaning(self) -> dict[str | float, list[int]]:
        return groupby(lambda place: _meaning(self.texts[place]), range(len(self.texts)))


def _meaning(text: str) -> str | float:
    """The text as a program that trims cells and guesses their types would hold it."""
    text = text.removeprefix("\ufeff").strip()
    if text.lower() in ("false", "true"):
        return text.lower() == "true"
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text) if _DECIMAL.fullmatch(text.lower()) else text
