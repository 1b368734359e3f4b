"""Keep users' text as text in terminals and spreadsheets."""

import re

from id3ref.formats.jsontext import UNSAFE

_CONTROL = re.compile(rf"[\x00-\x1f{UNSAFE}]")
_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")  # full-width signs too
_HARMLESS = re.compile(r"[+-]((\d+\.?\d*|\.\d+)([eE][+-]?\d+)?)?")


def visible(text: str) -> str:
    r"""The text on one line, with its control characters spelled out.

    >>> print(visible("a\x1b[2J\n"))
    a\x1b[2J\n
    """
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def cell(text: str) -> str:
    """The text for a CSV cell, with an apostrophe before what a spreadsheet would run.

    >>> cell("=1+1"), cell("-1"), cell("+")
    ("'=1+1", '-1', '+')
    """
    text = visible(text)
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text
