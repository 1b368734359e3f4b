"""Tables from files: which row is the header, what the columns are called, which is the class."""

import os
from collections.abc import Iterable, Sequence

import numpy as np
from attrs import frozen

from id3ref.arrays import Flags
from id3ref.dataset import Column, Dataset, Selector, find, require_distinct, select
from id3ref.errors import InputError, listing
from id3ref.formats.delimited import Grid, parse
from id3ref.formats.examples import EXAMPLES
from id3ref.formats.files import Source, blaming, read_text


@frozen(kw_only=True)
class Layout:
    """What the caller knows of a file. With `header` left as `None`, the first row is examined."""

    header: bool | None = None
    names: Sequence[str] | None = None
    encoding: str = "utf-8"


def read(  # noqa: PLR0913 (each is an option of the command line too)
    source: Source,
    *,
    target: Selector = -1,
    ignore: Selector | Iterable[Selector] = (),
    header: bool | None = None,
    names: Sequence[str] | None = None,
    encoding: str = "utf-8",
) -> Dataset:
    """Read a CSV file, `-` for standard input, or a built-in table.

    >>> read("example:weather", ignore=["temperature", 4])
    <Dataset: 14 rows; attributes 'outlook', 'humidity'; class 'play'>
    """
    if header is not None and not isinstance(header, bool):
        raise InputError(f"header is True, False or None, not {header!r}")
    if isinstance(names, str):
        raise InputError("names is a list, with a name for each column")
    layout = Layout(header=header, names=names, encoding=encoding)
    return read_dataset(source, layout, target, ignore)[0]


def read_dataset(
    source: Source, layout: Layout, target: Selector, ignore: Selector | Iterable[Selector]
) -> tuple[Dataset, bool]:
    """A table to learn from, and whether it had a header."""
    with blaming(source):
        grid = load_grid(source, layout).compact()
        if len(grid.cells) == 1:
            raise InputError("it has one column: separate cells with commas, semicolons or tabs")
        header = has_header(grid, layout, target)
        columns = named_columns(grid, layout, header=header)
        chosen, attributes = select([column.name for column in columns], target, ignore)
        if len(blanks := (grid.cells[chosen, int(header) :] == 0).nonzero()[0]):
            line = grid.lines[blanks[0] + header]
            raise InputError(f"line {line} has a blank class, in column {columns[chosen].name!r}")
        return Dataset([columns[each] for each in attributes], columns[chosen]), header


def load_grid(source: Source, layout: Layout) -> Grid:
    """The cells of a file or a built-in table."""
    if isinstance(source, str) and source.startswith("example:"):
        if source not in EXAMPLES:
            raise InputError(f"no such table: there are {listing(EXAMPLES)}")
        return parse(EXAMPLES[source].text)
    if os.fspath(source).lower().endswith((".arff", ".xls", ".xlsx", ".ods")):
        raise InputError("ARFF files and workbooks cannot be read: save the table as CSV")
    advice = " CSV, or give its --encoding, such as gbk or utf-16"
    return parse(read_text(source, layout.encoding, advice=advice))


def has_header(grid: Grid, layout: Layout, target: Selector) -> bool:
    """Whether the first row is a header. Where the signs disagree, the caller has to say."""
    first, names = grid.first_row, layout.names
    if names is not None and len(names) != len(first):
        raise InputError(f"it has {len(first)} columns, but --names has {len(names)}")
    if layout.header is not None:
        return layout.header
    if names is not None:
        if [*map(str.casefold, names)] == [*map(str.casefold, first)]:
            return True
        # Names suggest that there is no header, unless the first row alone is unlike the rest.
        if _recurs(grid, 0).any() or _recurs(grid, 1).mean() <= 1 / 2:
            return False
    else:
        try:
            chosen = find(numbered(grid), target)
        except InputError:  # the class has a name that only a header can give
            return True
        # A row of data has a class that comes again below it, as do most of its cells.
        recurs = _recurs(grid, 0)
        signs_of_data = [recurs[chosen], recurs.mean() > 1 / 2]
        if not any(signs_of_data):
            return True
        if all(signs_of_data) and not _mimics_data(grid):
            return False
    raise InputError(
        f"cannot tell whether line {grid.lines[0]} ({listing(first, 4)}) is a header: "
        "give --header or --no-header"
    )


def _recurs(grid: Grid, row: int) -> Flags:
    """For each cell of a row, whether it comes again further down its column."""
    cells = grid.cells[:, row : row + 1]
    return ((grid.cells[:, row + 1 :] == cells) & (cells != 0)).any(axis=1)


def _mimics_data(grid: Grid) -> bool:
    """Whether the first row may be a header that recurs: in joined files, or as 0, 1, 2, …."""
    again = grid.cells == grid.cells[:, :1]
    only_whole = np.array_equal(again.any(axis=0), again.all(axis=0))
    return only_whole or grid.first_row == tuple(map(str, range(len(again))))


def numbered(grid: Grid) -> tuple[str, ...]:
    """The names of columns that have none."""
    return tuple(f"column{number}" for number in range(1, len(grid.cells) + 1))


def named_columns(grid: Grid, layout: Layout, *, header: bool) -> tuple[Column, ...]:
    """The columns, under the names given, else the header's, else numbered ones."""
    if len(grid.lines) == header:
        raise InputError("it has a header but no rows (if that line is data, give --no-header)")
    names = layout.names or numbered(grid)
    if header and layout.names is None:
        if "" in grid.first_row[1:]:  # the first may be the unnamed index of a data frame
            raise InputError(
                f"line {grid.lines[0]} has no name for column {grid.first_row.index('', 1) + 1}: "
                "remove any title above the table, or give --names or --no-header"
            )
        names = [grid.first_row[0] or names[0], *grid.first_row[1:]]
    require_distinct(names, "the column names")
    return tuple(grid.column(index, name, header=header) for index, name in enumerate(names))
