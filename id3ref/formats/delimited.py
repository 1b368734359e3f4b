"""Delimited text as a grid of cells, before anything is known of headers or classes."""

import csv
import io
from array import array
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count, islice

import numpy as np
from attrs import field, frozen

from id3ref.arrays import Codes, Ints, rank, read_only
from id3ref.dataset import Column
from id3ref.errors import InputError


@frozen(eq=False)
class Grid:
    """Cells without padding, and no row that is wholly blank."""

    texts: tuple[str, ...]  # sorted, so the first is the blank
    cells: Codes = field(converter=read_only)  # places in `texts`, by column and then by row
    lines: Ints = field(converter=read_only)  # where each row starts in the file

    @property
    def first_row(self) -> tuple[str, ...]:
        """The text of the first row."""
        return tuple(self.texts[cell] for cell in self.cells[:, 0].tolist())

    def compact(self) -> Grid:
        """The grid without its wholly blank columns."""
        filled = self.cells.any(axis=1)
        return self if filled.all() else Grid(self.texts, self.cells[filled], self.lines)

    def column(self, index: int, name: str, *, header: bool) -> Column:
        """One column, with its values in sorted order."""
        present, codes = rank(self.cells[index, int(header) :].astype(np.intp), len(self.texts))
        return Column(name, [self.texts[cell] for cell in present.tolist()], codes)


def parse(text: str) -> Grid:
    """Read cells that are separated by commas, semicolons or tabs.

    >>> parse(' a; "b;c"; ').compact().first_row
    ('a', 'b;c')
    """
    if text.startswith("sep=") and text[5:6] in "\r\n":  # a spreadsheet's hint
        text = text[5:]
    stream, lines = io.StringIO(text, newline=""), array("q")
    delimiter = max("\t;,", key=lambda each: _fit(stream, each))
    seen: defaultdict[str, int] = defaultdict(count().__next__)
    rows = _rows(stream, delimiter, lines)
    cells = np.fromiter(map(seen.__getitem__, chain.from_iterable(rows)), np.uint32)
    texts = Column.of("", [*map(str.strip, seen), ""])
    if len(texts.values) == 1:
        raise InputError("every cell is blank")
    grid = texts.codes[cells].reshape(len(lines), -1)
    filled = grid.any(axis=1)
    return Grid(texts.values, grid[filled].T.copy(), np.array(lines)[filled])


def _fit(stream: io.StringIO, delimiter: str) -> tuple[int, int]:
    """How well a delimiter suits the first rows: their least number of cells, and their total."""
    stream.seek(0)
    widths: list[int] = []
    with suppress(csv.Error):  # reported by `_rows`, if this delimiter is chosen
        rows = csv.reader(stream, delimiter=delimiter, skipinitialspace=True)
        widths += map(len, islice(filter(any, rows), 20))
    return min(widths, default=2), sum(widths)  # one that leaves only blanks beats a misfit


def _rows(stream: io.StringIO, delimiter: str, lines: array[int]) -> Iterator[list[str]]:
    """The rows, all of one length. The number of each one's first line is added to `lines`."""
    stream.seek(0)
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=True)
    line, width = 1, -1
    try:
        for row in reader:
            if len(row) != width and any(map(str.strip, row)):
                if lines:
                    title = " (remove any title above the table)" if width == 1 else ""
                    raise InputError(
                        f"line {line} has {len(row)} cell{'s' * (len(row) > 1)}, "
                        f"but line {lines[0]} has {width}{title}"
                    )
                width = len(row)
            if len(row) == width:
                lines.append(line)
                yield row
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line} has a stray quote or an overlong cell: {error}") from None
