"""Frozen tables of categories: named columns, each value stored as a small code."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Self

import numpy as np
from attrs import cmp_using, field, frozen
from numpy.typing import ArrayLike

from id3ref.arrays import Codes, read_only
from id3ref.errors import InputError, listing

type Selector = str | int
"""A column's name, or its position: 1 is the first and -1 the last."""


def _texts(values: Iterable[object]) -> tuple[str, ...]:
    return tuple(map(str, values))


def _compact(codes: ArrayLike) -> Codes:
    """A private, read-only copy in the narrowest type."""
    array = np.asarray(codes)
    if array.ndim != 1 or array.dtype.kind not in "biu" or array.min(initial=0) < 0:
        raise InputError("a column's codes must be a flat array of whole numbers from 0")
    return read_only(array.astype(np.min_scalar_type(int(array.max(initial=0)))))


@frozen
class Attribute:
    """A column's name and the values that it may hold."""

    name: str
    values: tuple[str, ...] = field(converter=_texts)

    def __attrs_post_init__(self) -> None:
        require_distinct(self.values, f"the values of {self.name!r}")


@frozen
class Column(Attribute):
    """An attribute with its cells: row `i` holds `values[codes[i]]`.

    >>> Column.of("wind", ["weak", "strong", "weak"])
    Column(name='wind', values=('strong', 'weak'), codes=array([1, 0, 1], dtype=uint8))
    """

    codes: Codes = field(converter=_compact, eq=cmp_using(np.array_equal), hash=False)

    @codes.validator
    def _codes_have_values(self, _: object, codes: Codes) -> None:
        if len(codes) and int(codes.max()) >= len(self.values):
            raise InputError(f"column {self.name!r} has a code with no value")

    @classmethod
    def of(cls, name: str, cells: Iterable[object]) -> Self:
        """Code the cells by their text, with the values in sorted order."""
        texts = _texts(cells)
        codes = {value: code for code, value in enumerate(sorted(set(texts)))}
        return cls(name, codes, np.fromiter(map(codes.__getitem__, texts), np.intp, len(texts)))

    @property
    def cells(self) -> tuple[str, ...]:
        """The value in each row."""
        return tuple(map(self.values.__getitem__, self.codes.tolist()))


def _columns(columns: Iterable[Column]) -> tuple[Column, ...]:
    return tuple(columns)


@frozen(repr=False)
class Dataset:
    """Rows to learn from: a column for each attribute, and the `target` column of classes.

    >>> Dataset.from_rows([["sunny", "no"], ["rainy", "yes"]], ["outlook", "play"])
    <Dataset: 2 rows; attributes 'outlook'; class 'play'>
    """

    attributes: tuple[Column, ...] = field(converter=_columns)
    target: Column

    def __attrs_post_init__(self) -> None:
        require_distinct((*self.names, self.target.name), "the column names")
        if not len(self):
            raise InputError("the table has no rows")
        for column in self.attributes:
            if len(column.codes) != len(self):
                raise InputError(f"column {column.name!r} is not as long as the class column")
            if len(self) * len(column.values) * len(self.target.values) >= 2**62:
                raise InputError(f"column {column.name!r} and the class have too many values")

    @classmethod
    def from_columns(
        cls,
        columns: Sequence[Column],
        *,
        target: Selector = -1,
        ignore: Selector | Iterable[Selector] = (),
    ) -> Self:
        """Set one column apart as the class, and leave out the ignored ones."""
        chosen, attributes = select([column.name for column in columns], target, ignore)
        return cls([columns[place] for place in attributes], columns[chosen])

    @classmethod
    def from_rows(
        cls,
        rows: Iterable[Sequence[object]],
        names: Sequence[str],
        *,
        target: Selector = -1,
        ignore: Selector | Iterable[Selector] = (),
    ) -> Self:
        """Take rows with one cell for each name, the class included. Cells are read with `str`."""
        rows = list(rows)
        for number, row in enumerate(rows, 1):
            if isinstance(row, str | Mapping):
                raise InputError(f"row {number} is a {type(row).__name__}, not a list of cells")
            if len(row) != len(names):
                raise InputError(
                    f"row {number} has {len(row)} cells for {len(names)} names: "
                    "name every column, the class too"
                )
        columns = [Column.of(str(name), [row[i] for row in rows]) for i, name in enumerate(names)]
        return cls.from_columns(columns, target=target, ignore=ignore)

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the attributes."""
        return tuple(column.name for column in self.attributes)

    @property
    def columns(self) -> tuple[Column, ...]:
        """The attributes, then the class."""
        return (*self.attributes, self.target)

    def __len__(self) -> int:
        return len(self.target.codes)

    def __repr__(self) -> str:
        attributes = listing(self.names)
        return f"<Dataset: {len(self)} rows; attributes {attributes}; class {self.target.name!r}>"


def stack(columns: Sequence[Column], rows: int) -> Codes:
    """The codes as one matrix, indexed by column and then by row."""
    matrix = np.array([column.codes for column in columns] or np.empty((0, rows), np.uint8))
    return read_only(matrix)


def find(names: Sequence[str], wanted: Selector) -> int:
    """The index of a column. Text is a name if some column has it, and else may be a position.

    >>> [find(["a", "b", "c"], wanted) for wanted in ("b", 1, "3", -1)]
    [1, 0, 2, 2]
    """
    if isinstance(wanted, str) and wanted in names:
        return names.index(wanted)
    for index in range(len(names)):
        if str(wanted) in (str(index + 1), str(index - len(names))):
            return index
    raise InputError(
        f"no column {wanted!r}: the columns are {listing(names)}, or positions 1 to {len(names)}"
    )


def select(
    names: Sequence[str], target: Selector, ignore: Selector | Iterable[Selector]
) -> tuple[int, tuple[int, ...]]:
    """The index of the class column, and those of the attributes."""
    chosen = find(names, target)
    unwanted = [ignore] if isinstance(ignore, str | int) else ignore
    ignored = {find(names, each) for each in unwanted}
    if chosen in ignored:
        raise InputError(f"{names[chosen]!r} is both ignored and the class: choose with --target")
    return chosen, tuple(i for i in range(len(names)) if i != chosen and i not in ignored)


def index_columns(data: Dataset) -> tuple[str, ...]:
    """The attributes that seem only to number or name the rows.

    These differ in every row. In a tiny table any attribute may, so there the name has to say so.
    """
    usual = {"id", "index", "rid", "day", "序号", "编号"}
    return tuple(
        column.name
        for column in data.attributes
        if len(data.attributes) > 1
        and (len(data) >= 6 or column.name.lower() in usual)
        and len(column.values) >= len(data) == len(np.unique(column.codes))
    )


def require_distinct(names: Sequence[str], what: str) -> None:
    """Refuse a list of names that has one of them twice."""
    if len(set(names)) < len(names):
        raise InputError(f"{Counter(names).most_common(1)[0][0]!r} is twice among {what}")
